"""Sets up a combat: its name, rule system, squad, encounter and house rules."""

from collections.abc import Callable, Iterable, Iterator

from textual.content import Content
from textual.widget import Widget

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.combat.rehearsal import Lineup, Setup, rehearse
from nova_tui.core.content import Table
from nova_tui.core.content_kinds import ContentKind, FieldSpec
from nova_tui.core.syntax import Command
from nova_tui.core.text import listed, slug
from nova_tui.storage.content.writing import latest_first, save_entry
from nova_tui.ui.forms import cards, text
from nova_tui.ui.forms.choices import ChoiceField
from nova_tui.ui.forms.dialog import Item
from nova_tui.ui.forms.entry_form import form_for
from nova_tui.ui.forms.fields import Field, Heading, TextField
from nova_tui.ui.forms.form import Form, Submit
from nova_tui.ui.forms.rating_view import MEND_FIRST, RatingView
from nova_tui.ui.forms.saving import open_to_write
from nova_tui.ui.forms.spec_fields import EntryPicker, ReferencesField, plain_field
from nova_tui.ui.system_screens import screens_for

#: The key of the characters who are picked one by one.
_PICKED = "picked"


class NewCombatScreen(Form[Setup]):
    """The form for a new combat. It opens on the GM's latest squad and encounter, or on the built-in ones."""

    DEFAULT_CSS = """
    NewCombatScreen {
        & Field { grid-columns: 15 1fr; }
        & Submit { margin: 0 0 0 15; }
        &.-tall Submit { margin: 1 0 0 15; }
    }
    """
    verb = "Start"

    def __init__(self, squad: str = "", encounter: str = "", system_id: str = systems.DEFAULT) -> None:
        super().__init__("New combat", {}, system_id)
        self.resumes = not (squad or encounter)
        self._wanted = {"squad": squad, "encounter": encounter}
        self._picker = EntryPicker(self, lambda kind, entry: form_for(self.system_id, kind, entry))
        self._played = False
        # Only the default system has a bot.
        if make_rating := screens_for(systems.DEFAULT).preparation().rating:
            self.rating = make_rating()
            self.rating.offer(system_id == systems.DEFAULT)

    def fields(self) -> Iterable[Widget]:
        self._naming = TextField("name", "Name", "Enter, and Enter again, starts the fight as it is shown.")
        self._choices = {
            "squad": ChoiceField("squad", "Squad", [], "A saved squad or a new one. Or pick its members below."),
            "encounter": ChoiceField("encounter", "Encounter", [], "A prepared one, a new one or none."),
        }
        self._picked = ReferencesField(self._picked_spec(), self._picker)
        self._rule_widgets = {system_id: list(self._house_rules(system_id)) for system_id in systems.NAMES}
        yield self._naming
        yield ChoiceField(
            "system", "Rule system", [Item(*pair) for pair in systems.NAMES.items()], usual=self.system_id
        )
        yield from (self._choices["squad"], self._picked, self._choices["encounter"])
        yield from (widget for widgets in self._rule_widgets.values() for widget in widgets)

    def loaded(self) -> None:
        self._offer_all()

    def respond(self, field: Field) -> None:
        if field.key == "system" and field.value != self.system_id and field.value in systems.NAMES:
            self.change_system(field.value)
            self._wanted = dict.fromkeys(self._wanted, "")
            self._picked.start_again(self._picked_spec())
            self._offer_all()
        elif field is self._picked and "squad" not in self.changes and field.value:
            # Picking characters clears the default squad, but not one that the GM chose.
            self._choices["squad"].put("")

    def read(self, table: Table) -> Setup:
        combat = Combat(systems.load(self.system_id), seed=0)
        combat.library = self.library
        both_sides = bool(table.get("encounter") and (table.get("squad") or table.get(_PICKED)))
        return rehearse(combat, list(self._commands(table)), start=both_sides)

    def card(self, value: Setup) -> Content:
        self._naming.line.placeholder = self._title({})
        rows = [text.title(value.board.title), *map(text.warning, value.warnings), *cards.board_rows(value)]
        if "start" not in value.commands:
            rows += (Content(), text.muted("It opens before round 1, for you to add to and start."))
        return text.lines(rows)

    def review(self) -> dict[str, str]:
        faults = super().review()
        if self.rating:
            self._rate(self.rating, faulty=bool(faults.keys() - {"name"}))
        return faults

    def submit(self, table: Table) -> None:
        folders, commands = self.tracker.folders, self.read(table).commands
        self.tracker.play(folders.new_save(self._title(table)), self.system_id, commands)
        self.drop_draft()
        self._played = True

    def on_screen_resume(self) -> None:
        if self._played:
            self.close()

    def action_next(self) -> None:
        if self.field is self._naming:
            self.go_to(self.query_one(Submit))
        else:
            super().action_next()

    @property
    def _character_kind(self) -> ContentKind[object]:
        """The kind that squads are made of."""
        return next(self.kinds[spec.refers_to] for spec in self.kinds["squad"].fields if spec.refers_to)

    def _picked_spec(self) -> FieldSpec:
        kind = self._character_kind
        hint = f"Enter on a {kind.noun} opens it. Del takes it out of the list, and keeps its file."
        return FieldSpec(_PICKED, "references", kind.title, hint, refers_to=kind.id, noun=kind.noun)

    def _house_rules(self, system_id: str) -> Iterator[Widget]:
        if rules := screens_for(system_id).preparation().house_rules:
            yield Heading("House rules")
            yield from (plain_field(spec, self.library) for spec in rules)

    def _title(self, table: Table) -> str:
        return str(table.get("name") or self._choices["encounter"].value or "Combat")

    def _commands(self, table: Table) -> Iterator[Command]:
        yield Command("title", (self._title(table),))
        yield from self._squad_commands(table)
        if encounter := table.get("encounter"):
            yield Command("encounter", (slug(encounter),))

    def _squad_commands(self, table: Table) -> Iterator[Command]:
        for spec in screens_for(self.system_id).preparation().house_rules:
            if spec.key in table:
                yield Command("rule", (spec.key, table[spec.key]))
        if squad := table.get("squad"):
            yield Command("squad", (slug(squad),))
        yield from (Command(self._character_kind.verb, (slug(name),)) for name in table.get(_PICKED, ()))

    def _rate(self, rating: RatingView, faulty: bool) -> None:
        table, has_bot = self.table, self.system_id == systems.DEFAULT
        names = list(filter(None, (table.get("squad"), *table.get(_PICKED, ()))))
        commands = tuple(map(str, self._squad_commands(table)))
        rating.squad = Lineup(listed(names, "and"), commands) if names and has_bot else None
        rating.offer(has_bot)
        if faulty:
            rating.rest(MEND_FIRST)
        elif rating.squad and "encounter" in table:
            rating.rate(slug(table["encounter"]))
        else:
            rating.rest("Choose a squad and an encounter, and bots will play it.")

    def _offer_all(self) -> None:
        for system_id, widgets in self._rule_widgets.items():
            for widget in widgets:
                widget.display = system_id == self.system_id
        for kind, name in self._wanted.items():
            self._offer(kind, name)
        # A default is not the GM's choice, so leaving the form must not ask about saving it.
        self.start = {kind: field.value for kind, field in self._choices.items()}
        for field in self._choices.values():
            field.load(self.start)

    def _offer(self, kind: str, name: str) -> None:
        entries = sorted(self.library.entries(kind), key=latest_first)
        none = "Picked below, or added in the fight" if kind == "squad" else "Add enemies in the fight"
        items = [
            *(Item(entry.name, entry.name, self._picker.about(entry)) for entry in entries),
            Item("", "None", none),
        ]
        self._choices[kind].offer(items, name or items[0].value)
        self._choices[kind].extras = self._makers(kind)

    def _makers(self, kind: str) -> list[Item[Callable[[], None]]]:
        def made(name: str) -> None:
            self._offer(kind, name)
            self.review()

        makers = self._picker.maker(kind, made)
        generator = screens_for(self.system_id).preparation().generator
        if generator and kind == "encounter":

            def generate() -> None:
                open_to_write(self, generator(), lambda table, _: save_entry(self.library, kind, table).name, made)

            makers.insert(0, Item(generate, "Generate one…", "For a faction, and a Health budget or a difficulty"))
        return makers
