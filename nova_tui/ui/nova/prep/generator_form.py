"""Generates an encounter for a budget or a difficulty, and shows it before it is taken."""

from collections.abc import Iterable, Sequence
from random import Random, randrange
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from nova_tui.core.content import Table
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import EMPTY, evolve
from nova_tui.core.text import slug
from nova_tui.simulation.jobs import Wish, to_rate
from nova_tui.simulation.results import GRADES
from nova_tui.simulation.search import Draw
from nova_tui.storage.content.references import free_name
from nova_tui.systems.nova.prep.encounters import Encounter
from nova_tui.systems.nova.prep.generator import Request, factions, generate
from nova_tui.systems.nova.prep.mission_tables import VARIANTS, ZONES
from nova_tui.systems.nova.prep.tables import encounter_table, with_rows_of
from nova_tui.ui.forms import text
from nova_tui.ui.forms.choices import ChoiceField, FlagField
from nova_tui.ui.forms.dialog import Item
from nova_tui.ui.forms.fields import Field, NumberField
from nova_tui.ui.forms.form import Form
from nova_tui.ui.forms.key_order import in_turn
from nova_tui.ui.forms.rating_view import MEND_FIRST
from nova_tui.ui.forms.screen import Key
from nova_tui.ui.nova.prep.encounter_card import NO_POOL, Pool, encounter_card
from nova_tui.ui.nova.rating.panel import RatingPanel

#: Half of the smallest pool, which makes a fair first fight for four Sparks.
_BUDGET = 25
#: Enough for any of our Elites, with its Followers.
_ELITE_BUDGET = 35
#: What a mission's other forces need beside an Elite.
_FORCES_BUDGET = 10
_MOST_WAVES = 9
_SEEDS = 1_000
_LARGEST_POOL = max(zone.pool[1] for zone in ZONES.values())


class GeneratorForm(Form[Encounter]):
    """A form that closes with an encounter's table, under a name that is free. It saves nothing."""

    DEFAULT_CSS = "GeneratorForm #search { height: 3; display: none; }"
    BINDINGS: ClassVar[list[BindingType]] = [in_turn("ctrl+r,f4", "roll")]
    verb = "Use it"

    def __init__(
        self,
        factions: Sequence[str] = (),
        pool: Pool = NO_POOL,
        elite: bool = False,
        variants: Sequence[str] = (),
        beside: Table = EMPTY,
        grade: str = "",
    ) -> None:
        """`beside` is the encounter that the result will be added to.

        With a `grade`, the form opens on a search for it.
        """
        left = pool.size - pool.spent
        least = _ELITE_BUDGET + _FORCES_BUDGET * len(variants) if elite else _BUDGET
        usual = max(least, pool.size // 3 * max(1, len(variants)))
        budget = min(left, usual) if left > 0 else usual
        table: dict[str, object] = {"budget": budget, "elite": elite, "seed": randrange(_SEEDS), "grade": grade}
        table.update(zip(("variant", "second-variant"), variants, strict=False))
        table.update(zip(("second-faction",), factions[1:], strict=False))
        super().__init__("Generate an encounter", table)
        self._faction, self._pool = "".join(factions[:1]), pool
        self._beside = to_rate(beside)
        #: The budgets on offer: a search may spend all that is left of the pool.
        self._offered_budget = self._plain_budget = self._search_budget = budget
        if left > 0 or not pool.size:
            self._search_budget = left if pool.size else _LARGEST_POOL
        self._status = Static(id="search")
        self._shown_draw: Draw | None = None
        self._told_to_wait: Wish | None = None
        self.rating: RatingPanel = RatingPanel()
        self.rating.on_search = self._follow_search

    def fields(self) -> Iterable[Widget]:
        names = factions(self.library)
        usual = next((name for name in names if slug(name) == slug(self._faction)), None)
        yield ChoiceField("faction", "Faction", [Item(name, name) for name in names], usual=usual)
        yield NumberField("budget", "Budget", "The Health of all its enemies, Followers included.", str(_BUDGET), low=1)
        yield FlagField("elite", "Elite", "Led by one of the faction's Elites.")
        yield NumberField("waves", "Waves", "How many waves of reinforcements follow.", "0")
        grades = [Item("", "Any"), *(Item(grade.name, grade.name.title(), grade.meaning) for grade in GRADES)]
        difficulty = ChoiceField("grade", "Difficulty", grades, "Bots try budgets and rolls until one rates so.")
        difficulty.display = self.rating.display
        yield from (difficulty, self._status)
        shapes = [
            Item(slug(entry.name), entry.name, VARIANTS.get(slug(entry.name), ""))
            for entry in self.library.entries("template")
        ]
        about = "It brings its own places, allies, objective, clocks and cues."
        yield ChoiceField("variant", "Mission", [Item("", "Plain fight"), *shapes], about)
        yield ChoiceField("second-variant", "And mission", [Item("", "None"), *shapes], "A second, in the same fight.")
        others = [Item("", "None"), *(Item(name, name) for name in names)]
        yield ChoiceField("second-faction", "And faction", others, "A second, which shares the budget.")
        yield NumberField("seed", "Roll", "The same number gives the same encounter.", "0")

    def keys(self) -> list[Key]:
        using, back, _, *own = super().keys()
        return [using, back, ("Ctrl+R", "roll again", "roll"), *own]

    def loaded(self) -> None:
        if self.named["grade"].value:
            self.respond(self.named["grade"])
            self.go_to(self.named["grade"].input)

    def respond(self, field: Field) -> None:
        if field.key != "grade":
            return
        budget, searching = self.named["budget"], bool(field.value)
        self._status.display = searching
        budget.relabel("At most" if searching else "Budget")
        # A budget that the GM typed is kept.
        if budget.value == self._offered_budget:
            self._offered_budget = self._search_budget if searching else self._plain_budget
            budget.put(self._offered_budget)

    def read(self, table: Table) -> Encounter:
        request, roll = self._request(table)
        if draw := self._draw(table):
            request, roll = evolve(request, budget=draw.budget), draw.roll
        encounter = generate(self.library, request, Random(roll))
        return evolve(encounter, name=free_name(self.library, "encounter", encounter.name))

    def card(self, value: Encounter) -> Content:
        self._shown_draw = self._draw(self.sound)
        if "grade" in self.sound and self._shown_draw is None:
            return text.muted("Nothing found yet.")
        card = encounter_card(self.lookup, value, self._pool)
        added = text.muted("It is rated together with what the encounter has already.")
        return text.lines([added, "", card]) if self._beside else card

    def review(self) -> dict[str, str]:
        faults = super().review()
        if faults or self.meaning is None:
            self.rating.rest(MEND_FIRST)
        else:
            generated = encounter_table(self.lookup, self.meaning)
            self.rating.rate(self._wish(self.sound) or to_rate(with_rows_of(self._beside, generated)))
        self._status.update(self.rating.search_status, layout=False)
        return faults

    def hint(self) -> Content:
        if self._told_to_wait and self.rating.searching:
            return text.warning("Still searching. Wait, or press Ctrl+S again for the one that is shown.")
        return super().hint()

    def submit(self, table: Table) -> None:
        wish = self._wish(table)
        if wish and self.rating.searching and (wish != self._told_to_wait or not self._draw(table)):
            self._told_to_wait = wish
            self.tell(self.hint())
        elif wish and not self._draw(table):
            raise Refusal("nothing could be rated; set Difficulty to Any")
        else:
            self.close(encounter_table(self.lookup, self.read(table)))

    def draft_id(self) -> str:
        return ""

    def action_roll(self) -> None:
        self.named["seed"].put(randrange(_SEEDS))

    def action_back(self) -> None:
        self.close()

    def _request(self, table: Table) -> tuple[Request, int]:
        """The generator's request, and the number of its roll."""
        fields = Fields(table)
        budget, waves = fields.number("budget", _BUDGET, low=1), fields.number("waves", 0, high=_MOST_WAVES)
        variants = tuple(filter(None, (fields.text("variant"), fields.text("second-variant"))))
        faction, second = self.named["faction"].value, fields.text("second-faction")
        return Request(faction, budget, fields.flag("elite"), waves, variants, second), fields.number("seed", 0)

    def _wish(self, table: Table) -> Wish | None:
        grade = next((grade for grade in GRADES if grade.name == table.get("grade")), None)
        return Wish(grade, *self._request(table), self._beside) if grade else None

    def _draw(self, table: Table) -> Draw | None:
        wish = self._wish(table)
        return self.rating.draw_for(wish) if wish else None

    def _follow_search(self) -> None:
        if "grade" not in self.sound or self.meaning is None:
            return
        self._status.update(self.rating.search_status, layout=False)
        if self.rating.draw != self._shown_draw:
            self.review()
        if self._told_to_wait and not self.rating.searching:
            self._told_to_wait = None
            self.tell(self.hint())
