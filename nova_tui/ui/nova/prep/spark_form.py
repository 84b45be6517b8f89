"""The Spark builder (pp. 10, 29). Breaking a rule of creation is a warning, and the Spark can still be saved."""

from contextlib import suppress
from functools import cached_property

from textual.content import Content

from nova_tui.core.content import Entry, Table
from nova_tui.core.content_kinds import FieldSpec
from nova_tui.core.errors import Refusal
from nova_tui.core.handles import free_handle
from nova_tui.core.immutable import evolve
from nova_tui.core.text import plural
from nova_tui.systems.nova.prep import builds
from nova_tui.systems.nova.prep.builds import Build, assemble
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.prep.kinds import SPARK
from nova_tui.systems.nova.state import Unit
from nova_tui.systems.nova.system import SYSTEM
from nova_tui.systems.nova.views.view import fresh_sheet
from nova_tui.ui.forms import text
from nova_tui.ui.forms.entry_form import EntryForm
from nova_tui.ui.forms.fields import Field, NumberField
from nova_tui.ui.nova.prep import cards
from nova_tui.ui.nova.prep.mods_field import ModsField
from nova_tui.ui.play.views.sheet import ability_lines


class SparkForm(EntryForm[Build]):
    roomy = False

    def __init__(self, entry: Entry | None = None, table: Table | None = None, store: bool = True) -> None:
        super().__init__(SYSTEM.id, SPARK, entry, table, store)
        self._mods = ModsField()

    @cached_property
    def _own_copies(self) -> list[Content]:
        return cards.own_copies(self.tracker.folders, self.entry.name) if self.entry else []

    def field_for(self, spec: FieldSpec) -> Field | None:
        if spec.key in self._mods.covers:
            return self._mods if spec.key == self._mods.key else None
        return super().field_for(spec)

    def loaded(self) -> None:
        self._offer_mods()
        self._mods.load(self.start)

    def respond(self, field: Field) -> None:
        if field.key == "class":
            self._offer_mods()

    def read(self, table: Table) -> Build:
        build = super().read(table)
        free_handle(build.name, ())
        return build

    def card(self, value: Build) -> Content:
        self._annotate(value)
        return text.lines([*self._own_copies, cards.spark_card(self.lookup, value)])

    def hint(self) -> Content:
        """The hint, or the text of the Power being changed, which the preview may not reach on a small screen."""
        if self.field is self._mods and self._mods.power and self.meaning:
            for ability in fresh_sheet(self._assembled(self.meaning)).abilities:
                if ability.id == self._mods.power:
                    head, *words = text.of_lines(ability_lines(evolve(ability, mods=()))).split()
                    return text.joined(head, *(f"+{mod.name}" for mod in ability.mods), *words, between="  ")
        return super().hint()

    def _assembled(self, build: Build) -> Unit:
        return assemble(build, load_class(self.lookup, build.class_name))

    def _offer_mods(self) -> None:
        with suppress(Refusal):
            self._mods.change_class(load_class(self.lookup, str(self.named["class"].value)))

    def _annotate(self, build: Build) -> None:
        self.headings["sun"].note(_points(build.attribute_points_left, builds.ATTRIBUTE_POINTS))
        self.headings["health"].note(_points(build.resource_points_left, builds.RESOURCE_POINTS))
        self.headings["mods"].note(_mods_left(len(build.owned or build.mods)))
        spark = self._assembled(build)
        for field in (field for field in self.named.values() if isinstance(field, NumberField)):
            own, final = getattr(build, field.key), getattr(spark, field.key)
            pips = text.plain("●" * min(own, 12)).stylize("$primary")
            field.note(text.joined(pips, text.muted(f"{final} with mods" if final != own else ""), between=" "))


def _mods_left(owned: int) -> Content:
    if owned < builds.STARTING_MODS:
        return text.strong(f"{builds.STARTING_MODS - owned} of {builds.STARTING_MODS} left to choose")
    return text.good(f"✓ {owned} owned")


def _points(left: int, of: int) -> Content:
    if left < 0:
        return text.warning(f"{plural(-left, 'point')} too many")
    return text.strong(f"{left} of {of} points left") if left else text.good(f"✓ all {of} points spent")
