"""The Spark builder (pp. 10, 29). Breaking a rule of creation is a warning, and the Spark can still be saved."""

from collections.abc import Iterable
from contextlib import suppress
from typing import ClassVar

from textual.content import Content
from textual.widget import Widget

from nova_tui.core.content import Table
from nova_tui.core.errors import Refusal
from nova_tui.core.handles import free_handle
from nova_tui.core.text import plural
from nova_tui.systems.nova.blocks import ATTRIBUTES
from nova_tui.systems.nova.prep import builds
from nova_tui.systems.nova.prep.builds import Build, assemble, read_build
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.prep.tables import build_table, plain_keys
from nova_tui.systems.nova.state import Unit
from nova_tui.ui.forms import text
from nova_tui.ui.forms.choices import ChoiceField
from nova_tui.ui.forms.dialog import Item
from nova_tui.ui.forms.entry_form import EntryForm
from nova_tui.ui.forms.fields import Field, Heading, NumberField, TextField, typed
from nova_tui.ui.nova.prep import cards
from nova_tui.ui.nova.prep.mods_field import ModsField

_START = Build("", "Pyre")
_ATTRIBUTE_HINT = (
    f"Each starts at 1. Add {builds.ATTRIBUTE_POINTS} points in all, with none above {builds.ATTRIBUTE_CAP}."
)
_RESOURCE_HINT = f"Both start at 2. Add {builds.RESOURCE_POINTS} points in all."


class SparkForm(EntryForm[Build]):
    kind, noun = "spark", "Spark"
    roomy = False
    required: ClassVar[Table] = {"name": "Unnamed", "class": _START.class_name}
    blank: ClassVar[Table] = build_table(_START)

    def fields(self) -> Iterable[Widget]:
        self._rack = ModsField()
        self._headings = Heading("Attributes"), Heading("Health and Fuel"), Heading("Mods")
        hints = dict.fromkeys(ATTRIBUTES, _ATTRIBUTE_HINT) | dict.fromkeys(("health", "fuel"), _RESOURCE_HINT)
        self._figures = {
            key: NumberField(key, key.title(), hint, str(getattr(_START, key)), low=int(key != "fuel"))
            for key, hint in hints.items()
        }
        classes = [Item(e.name, e.name, typed(plain_keys(e.table).get("text"))) for e in self.library.entries("class")]
        figures = list(self._figures.values())
        yield TextField("name", "Callsign", "Also what you call it in commands. Enter goes on to the next field.")
        yield ChoiceField("class", "Class", classes, "Homebrew classes in your content folder are listed too.")
        yield from (TextField("pilot", "Pilot", "Who is inside the Spark."), TextField("pronouns", "Pronouns"))
        yield from (self._headings[0], *figures[:3], self._headings[1], *figures[3:], self._headings[2], self._rack)

    def loaded(self) -> None:
        self._fit_rack()
        self._rack.load(self.start)

    def respond(self, field: Field) -> None:
        if field.key == "class":
            self._fit_rack()

    def read(self, table: Table) -> Build:
        self.check(table)
        build = self.read_with(read_build, table)
        free_handle(build.name, ())
        return build

    def card(self, value: Build) -> Content:
        self._annotate(value)
        return cards.spark_card(self.lookup, value)

    def hint(self) -> Content:
        """On a small screen the preview may not reach down to the Power that is being changed."""
        if self.field is self._rack and self._rack.power and self.meaning:
            spark = self._assembled(self.meaning)
            if power := spark.sheet.ability(self._rack.power):
                return text.joined(*cards.ability_rows(spark, power), between="  ")
        return super().hint()

    def _assembled(self, build: Build) -> Unit:
        return assemble(build, load_class(self.lookup, build.class_name))

    def _fit_rack(self) -> None:
        with suppress(Refusal):
            self._rack.change_class(load_class(self.lookup, str(self.named["class"].value)))

    def _annotate(self, build: Build) -> None:
        self._headings[0].note(_points(build.attribute_points_left, builds.ATTRIBUTE_POINTS))
        self._headings[1].note(_points(build.resource_points_left, builds.RESOURCE_POINTS))
        self._headings[2].note(text.muted(f"{len(build.owned or build.mods)} owned; a new Spark has 2"))
        spark = self._assembled(build)
        for key, field in self._figures.items():
            own, final = getattr(build, key), getattr(spark, key)
            pips = text.plain("●" * min(own, 12)).stylize("$primary")
            field.note(text.joined(pips, text.muted(f"{final} with mods" if final != own else ""), between=" "))


def _points(left: int, of: int) -> Content:
    if left < 0:
        return text.warning(f"{plural(-left, 'point')} too many")
    return text.strong(f"{left} of {of} points left") if left else text.good(f"✓ all {of} points spent")
