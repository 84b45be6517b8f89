"""Sets up a combat: its name, rule system, squad, encounter and house rules."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from textual.content import Content
from textual.widget import Widget

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.core.content import Entry, Table
from nova_tui.core.display import Row
from nova_tui.core.syntax import Command
from nova_tui.core.text import slug
from nova_tui.storage.content.library import Library
from nova_tui.storage.content.writing import is_built_in, save_entry
from nova_tui.systems.nova.prep.tables import plain_keys
from nova_tui.systems.nova.state import HOUSE_RULES
from nova_tui.ui.forms import text
from nova_tui.ui.forms.choices import ChoiceField, OptionField
from nova_tui.ui.forms.dialog import Item
from nova_tui.ui.forms.fields import Field, Heading, TextField, typed
from nova_tui.ui.forms.form import Form, Submit
from nova_tui.ui.forms.saving import open_to_write
from nova_tui.ui.nova.prep.encounter_form import EncounterForm
from nova_tui.ui.nova.prep.generator_form import GeneratorForm
from nova_tui.ui.nova.prep.squad_form import SparksField, SquadForm
from nova_tui.ui.prep.setup import Setup, rehearse

_RULES = {
    "friendly-fire": ("Friendly fire", "Whether Erupt and Wall of Fire hit allies unless you untick them."),
    "lethal": ("Lethal", "Whether Lethal and Overclock raise all of a Power's Harm figures, or only the first."),
    "current-fuel": ("Current Fuel", "Whether 'current Fuel' is counted after paying for the Power, or before."),
    "backlash": ("Backlash", "What Damnation doubles: the attack, the Harm taken, or only its +1 bonus."),
    "judge-elites": ("Judge Elites", "Whether Final Judgement kills Elites."),
}


class NewCombatScreen(Form[Setup]):
    """It opens on the GM's latest squad and encounter, or on the built-in ones."""

    DEFAULT_CSS = "NewCombatScreen Field { grid-columns: 15 1fr; } NewCombatScreen Submit { margin: 1 0 0 15; }"
    verb = "Start"

    def __init__(self, squad: str = "", encounter: str = "") -> None:
        super().__init__("New combat", {})
        self._wanted = {"squad": squad, "encounter": encounter}
        self._played = False

    @property
    def system(self) -> str:
        return str(self.named["system"].value)

    def fields(self) -> Iterable[Widget]:
        self._naming = TextField("name", "Name", "Enter, and Enter again, starts the fight as it is shown.")
        self._choices = {
            "squad": ChoiceField("squad", "Squad", [], "A saved squad, a new one, or Sparks picked one by one."),
            "encounter": ChoiceField("encounter", "Encounter", [], "Prepared, generated or none."),
        }
        self._nova_only: list[Widget] = [SparksField(self), Heading("House rules"), *_rule_fields()]
        yield self._naming
        yield ChoiceField("system", "Rule system", [Item(*pair) for pair in systems.NAMES.items()])
        yield from (self._choices["squad"], self._nova_only[0], self._choices["encounter"], *self._nova_only[1:])

    def loaded(self) -> None:
        self._offer_all()
        self.start = {kind: field.value for kind, field in self._choices.items()}
        for field in self._choices.values():
            field.load(self.start)

    def respond(self, field: Field) -> None:
        if field.key == "system":
            self.library = Library(self.system, self.tracker.folders.content)
            self._wanted = dict.fromkeys(self._wanted, "")
            self._offer_all()
        elif field.key == "sparks" and "squad" not in self.changes and field.value:
            # Whoever picks Sparks without having chosen a squad means them instead of the default one.
            self._choices["squad"].put("")

    def read(self, table: Table) -> Setup:
        combat = Combat(systems.load(self.system), seed=0)
        combat.library = self.library
        commands = list(self._commands(table))
        verbs = {command.verb for command in commands}
        return rehearse(combat, commands, start="encounter" in verbs and bool(verbs & {"squad", "spark"}))

    def card(self, value: Setup) -> Content:
        self._naming.line.placeholder = self._title({})
        rows = [text.title(value.board.title), *map(text.warning, value.warnings)]
        for group in filter(lambda group: group.rows, value.board.groups):
            rows += (Content(), text.strong(group.title), *_unit_lines(group.rows))
        if "start" not in value.commands:
            rows += (Content(), text.muted("It opens before round 1, for you to add to and start."))
        return text.lines(rows)

    def submit(self, table: Table) -> None:
        folders, commands = self.tracker.folders, self.read(table).commands
        self.tracker.play(folders.new_save(self._title(table)), self.system, commands)
        self._played = True

    def on_screen_resume(self) -> None:
        if self._played:
            self.close()

    def action_next(self) -> None:
        if self.field is self._naming:
            self.go_to(self.query_one(Submit))
        else:
            super().action_next()

    def _title(self, table: Table) -> str:
        return str(table.get("name") or self._choices["encounter"].value or "Combat")

    def _commands(self, table: Table) -> Iterator[Command]:
        nova = self.system == systems.DEFAULT
        yield Command("title", (self._title(table),))
        yield from (Command("rule", (name, table[name])) for name in HOUSE_RULES if nova and name in table)
        if squad := table.get("squad"):
            yield Command("squad", (slug(squad),))
        yield from (Command("spark", (slug(name),)) for name in table.get("sparks", ()) if nova)
        if encounter := table.get("encounter"):
            yield Command("encounter", (slug(encounter),))

    def _offer_all(self) -> None:
        for widget in self._nova_only:
            widget.display = self.system == systems.DEFAULT
        for kind, name in self._wanted.items():
            self._offer(kind, name)

    def _offer(self, kind: str, name: str) -> None:
        entries = sorted(self.library.entries(kind), key=_age)
        none = "Sparks picked below, or added in the fight" if kind == "squad" else "Add enemies in the fight"
        items = [*(Item(entry.name, entry.name, _about(entry)) for entry in entries), Item("", "None", none)]
        self._choices[kind].offer(items, name or items[0].value)
        self._choices[kind].extras = self._makers(kind) if self.system == systems.DEFAULT else []

    def _makers(self, kind: str) -> list[Item[Callable[[], None]]]:
        def made(table: Table) -> None:
            self._offer(kind, str(table["name"]))
            self.review()

        def generate() -> None:
            open_to_write(self, GeneratorForm(), lambda table, _: save_entry(self.library, kind, table).table, made)

        if kind == "squad":
            return [Item(lambda: self.open(SquadForm(), made), "A new squad…", "Build your table's Sparks")]
        return [
            Item(generate, "Generate one…", "For a faction and a Health budget"),
            Item(lambda: self.open(EncounterForm(), made), "A new encounter…", "Place the enemies yourself"),
        ]


def _rule_fields() -> Iterator[Field]:
    for name, values in HOUSE_RULES.items():
        label, hint = _RULES[name]
        yield OptionField(name, label, [Item(value, value) for value in values], hint)


def _age(entry: Entry) -> float:
    """The GM's own come first, the last saved at their head."""
    with suppress(OSError):
        return 0 if is_built_in(entry) else -os.path.getmtime(entry.source)
    return 0


def _about(entry: Entry) -> str:
    table = plain_keys(entry.table)
    return typed(table.get("faction") or table.get("sparks")).replace(";", ",")


def _unit_lines(rows: Iterable[Row]) -> Iterator[Content]:
    for (name, facts), count in Counter((row.name, _facts(row)) for row in rows).items():
        yield text.joined(f"{count} {name}" if count > 1 else name, text.muted(facts), between="  ")


def _facts(row: Row) -> str:
    meters = (f"{meter.label} {meter.value}" for meter in row.meters[:1])
    return " · ".join(filter(None, (row.subtitle, *meters, "hidden" if "Hidden" in row.badges else "")))
