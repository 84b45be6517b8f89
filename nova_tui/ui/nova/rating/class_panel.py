"""The panel that says how strong a class is beside the book's nine, while it is edited."""

from functools import partial

from textual.content import Content

from nova_tui.core.content import Table
from nova_tui.simulation.class_strength import MEASURED, Standing, Strength, measure
from nova_tui.ui.forms import text
from nova_tui.ui.nova.rating.bot_panel import BotPanel, Work
from nova_tui.ui.nova.rating.details import RatingDetails
from nova_tui.ui.nova.rating.session import session_of

_COLUMNS = 5
#: The cells of a class's name, and those of its figure and the gap after it.
_NAME, _FIGURE = 9, 6
_LEAST_BAR, _DETAILS_BAR = 4, 30
_METHOD = (
    "Each class in turn is the fourth Spark beside two trios of ready Sparks, in Sunken Relay, Spire Picket and Hollow"
    " Nest. It has 3 in each Attribute, 6 Health, 6 Fuel and no mods, and tries out each turn through the rules."
    " Its figure is the Health that the squad loses in a fight, with 10 more for a defeat."
)


class ClassStrengthPanel(BotPanel[Strength]):
    def __init__(self) -> None:
        super().__init__()
        self._table: Table | None = None
        self._class_name = ""

    def measure(self, table: Table) -> None:
        """Measures a class from a sound `[[class]]` table.

        It starts again only for a change that can bear on a fight.
        """
        self._class_name = str(table.get("name", "")) or "This class"
        bearing = {key: value for key, value in table.items() if key not in ("name", "text")}
        if self.display and bearing != self._table:
            self._table = bearing
            self._restart()
        self._paint()

    def render(self) -> Content:
        if not (strength := self._strength):
            return self._message()
        width = self.size.width // _COLUMNS
        cells = [
            text.padded(self._cell(strength, one, width - _NAME - _FIGURE - 1), width) for one in strength.standings
        ]
        grid = [text.joined(*cells[first : first + _COLUMNS]) for first in range(0, len(cells), _COLUMNS)]
        return text.lines([self._heading(strength), *grid, *self._notes(strength)[:1]])

    @property
    def _strength(self) -> Strength | None:
        strength = self._job.news if self._job else None
        return strength if strength and strength.standings else None

    def _work(self) -> Work[Strength] | None:
        session = session_of(self.app)
        if self._table is None:
            return None
        return partial(measure, session.rater, session.memory, self._host.tracker.folders.content, self._table)

    def _forget(self) -> None:
        self._table = None

    def _new_details(self) -> RatingDetails:
        return RatingDetails("How strong is it?")

    def _title(self) -> Content:
        strength = self._strength
        return text.title(f"{self._class_name} is {strength.verdict}" if strength else "How strong is it?")

    def _page(self) -> Content:
        if not (strength := self._strength):
            return self._message()
        rows = [
            self._cell(strength, standing, _DETAILS_BAR) + text.muted(f" ±{standing.margin:.1f}")
            for standing in strength.standings
        ]
        return text.lines(
            [self._title(), "", self._heading(strength), *rows, "", *self._notes(strength), "", text.muted(_METHOD)]
        )

    def _heading(self, strength: Strength) -> Content:
        done = strength.played == strength.wanted
        fights = f"From {strength.played} fights" if done else f"So far: {strength.played} of {strength.wanted} fights"
        return text.muted(f"Health that its squad loses, the strongest first. {fights}")

    def _cell(self, strength: Strength, standing: Standing, bar: int) -> Content:
        is_own = standing.name == MEASURED
        name = text.padded(text.plain("› This" if is_own else standing.name), _NAME)
        filled = max(1, round(bar * standing.cost / (strength.standings[-1].cost or 1)))
        cell = name + f"{standing.cost:4.1f}" + (f" {'■' * filled:{bar}}" if bar >= _LEAST_BAR else "")
        return cell.stylize("bold $primary" if is_own else "$foreground 75%")

    def _notes(self, strength: Strength) -> list[Content]:
        notes = (("Not played, so it is stronger than this", strength.unplayed), ("Never used", strength.unused))
        found = [text.joined(text.muted(f"{label}: "), ", ".join(names)) for label, names in notes if names]
        return found or [text.muted("Each of its Powers was used.")]
