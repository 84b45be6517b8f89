"""What the combat screen says of any system, from the display model alone. NOVA has its own, in `nova/`."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from nova_tui.combat.combat import Combat
from nova_tui.combat.preview import Preview
from nova_tui.core.character_sheet import CharacterSheet
from nova_tui.core.display import Board, Row
from nova_tui.core.errors import Refusal
from nova_tui.core.field_map import FieldMap
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.syntax import Command
from nova_tui.ui.board.field import Battlefield, field_of
from nova_tui.ui.canvas.frames import shares
from nova_tui.ui.canvas.line import Line, Span, fit, flow, line, width_of
from nova_tui.ui.play.keys import Keymap
from nova_tui.ui.play.own_prompt import OwnPrompt
from nova_tui.ui.play.views.sheet import sheet_lines, sheet_title

_SET_UP = (
    ("squad", "add a prepared party"),
    ("pc", "make up a character"),
    ("encounter", "add a prepared encounter"),
    ("add", "add enemies"),
    ("initiative", "enter initiative"),
    ("start", "start the fight"),
)

#: Under each heading, some keys and what they do.
Examples = dict[str, list[tuple[str, str]]]


class Pane(NamedTuple):
    title: Line
    #: The pane's lines, given the width and the height inside the border. Lines beyond that height scroll.
    body: Callable[[int, int], Sequence[Line]]
    note: Line = ()
    #: A slim pane has little to say, and may give up its room to the others.
    slim: bool = False
    #: Whether the pane, as the panel, takes room from the log and the board until all of it shows.
    whole: bool = False


class Presenter:
    #: Whether the board leaves room at its side for one unit's sheet.
    sheet_beside = True
    #: What help says of the digits, if they have a meaning.
    digits = ""
    #: Whether the system's improvised enemies can be saved to the bestiary.
    keeps_enemies = False
    #: The verbs whose target may be declined, though their question does not say so.
    aimed_verbs: tuple[str, ...] = ()

    def __init__(self, combat: Combat, keymap: Keymap) -> None:
        self.combat, self.keymap = combat, keymap
        #: The unit that the GM has selected; "" for none.
        self.selected = ""
        self._kept: dict[tuple[str, int, str], tuple[Any, Any]] = {}

    @property
    def board(self) -> Board:
        return self._board_of(self.combat.state)

    @property
    def over(self) -> bool:
        return self.board.over

    def field(self, viewpoint: str = "", state: Any = None) -> Battlefield:
        state = self.combat.state if state is None else state
        found: Battlefield = self._keep("field", state, viewpoint, lambda: self._field_of(state, viewpoint))
        return found

    def heading(self) -> tuple[str, Sequence[str]]:
        return self.board.title, self.board.status

    def field_map(self, state: Any = None) -> FieldMap:
        state = self.combat.state if state is None else state
        found: FieldMap = self._keep("map", state, "", lambda: self.combat.system.field_map(state))
        return found

    def order(self, squad: bool = False) -> list[str]:
        """The units that the arrows step through, in an order that does not shift with the viewpoint."""
        field = self.field()
        others = [] if squad and field.squad else [handle for column in field.columns for handle in column.handles]
        return [*others, *(field.squad or ())]

    def rows(self) -> list[Row]:
        return list(filter(None, map(self.field().row, self.order())))

    def aimed(self, command: Command, selected: str) -> Command:
        """A command as it is meant with this unit selected."""
        return command

    def about_choice(self, command: Command, question: Pick, choice: Choice) -> Line:
        """What to show of a choice in place of its detail, if anything. `command` has the answers so far."""
        return ()

    def extras(self, command: Command, seen: Preview) -> dict[str, str]:
        """Each `key=value` that no rule asks for but the preview should offer, with its label.

        `command` is as it was begun, and `seen` is its preview with the answers so far.
        """
        return {}

    def numbered(self) -> dict[str, str]:
        """The commands that the digits stand for just now."""
        return {}

    def selected_by_digit(self) -> dict[str, str]:
        """The units that the digits select just now, where they stand for no command."""
        return {}

    def offer_digits(self) -> list[str]:
        """The digits that take up an offer just now."""
        return []

    def warm_up(self) -> None:
        """Imports what a key would otherwise have to wait for, the first time that it is pressed."""

    def suggested_turn(self, taken: Callable[[], None]) -> OwnPrompt:
        """A prompt with the GM's whole turn, to take or to change. It calls `taken` once the turn is committed."""
        raise Refusal("only NOVA has a bot to suggest the GM's turn")

    def notices(self) -> list[Line]:
        return [(Span("» ", "badge"), Span(reminder, "badge")) for reminder in self.board.reminders]

    def footer(self) -> list[Line]:
        keys = self.keymap
        return [keys.hint("undo"), keys.hint("squad-screen"), keys.hint("enemies-screen"), keys.hint("history")]

    def lessons(self) -> list[tuple[str, str]]:
        """The demo's hints in order, each with the verb whose use ends it."""
        name = self.keymap.name
        if self.board.round != 1 or self.over:
            return []
        if not self.board.active:
            has_turns = "turn" in self.keymap.hotkeys
            return [("turn", f"Press {name('turn')} and a character's letter to start a turn.")] if has_turns else []
        return [
            ("attack", f"{name('attack')} attacks. Letters answer its questions; Enter does what is shown."),
            ("undo", f"Nothing is final: {name('undo')} undoes and {name('redo')} redoes."),
            ("end", f"{name('end')} ends the turn. {name('menu')} lists everything else."),
        ]

    def examples(self) -> Examples:
        """The examples on the help page."""
        name = self.keymap.name
        return {
            "For example": [
                (f"{name('harm')} 2 E", "Deals 2 to the unit whose name ends in E."),
                (name("tick"), "Starts or ticks a clock."),
            ]
        }

    def panel(self) -> Pane:
        if not self.board.round and not self.over:
            return self.steps("Set up the fight", (step for step in _SET_UP if step[0] in self.keymap.hotkeys))
        if self.over:
            own = self.combat.system.afterwards
            return self.steps(
                "The fight is over", (*own, ("summary", "see the summary"), ("home", "leave this combat"))
            )
        row = self.field().row(self.board.active)
        title = line(f"{row.label}'s turn" if row else self.board.status[:2][-1], "accent bold")
        keys = (key for key in self.keymap.hotkeys if key != "start")
        return Pane(title, partial(grid, list(map(self.keymap.hint, keys))))

    def steps(self, title: str, steps: Iterable[tuple[str, str]]) -> Pane:
        lines = [self.keymap.hint(name, f" {label}") for name, label in steps]
        return Pane(line(title, "accent bold"), lambda *_: lines)

    def sheet(self, handle: str, verb: str = "") -> Pane | None:
        """The pane with a unit's sheet. `verb` is that of the open question, if the sheet is shown beside one."""
        sheet = self.combat.system.sheet(self.combat.state, handle)
        return sheet_pane(sheet) if sheet else None

    def page(self, name: str) -> list[Pane]:
        enemies = name != "squad-screen"
        panes = [self.sheet(row.handle) for row in self.rows() if (row.side == "enemy") == enemies]
        return list(filter(None, panes)) or [self.steps("Nobody here yet", _SET_UP[2:4] if enemies else _SET_UP[:2])]

    def _board_of(self, state: Any) -> Board:
        board: Board = self._keep("board", state, "", lambda: self.combat.system.board(state, ""))
        return board

    def _field_of(self, state: Any, viewpoint: str) -> Battlefield:
        return field_of(self._board_of(state))

    def _keep(self, what: str, state: Any, viewpoint: str, make: Callable[[], Any]) -> Any:
        """Caches `make()` by the state's id. The state is stored too, so that its id cannot be reused."""
        key = (what, id(state), viewpoint)
        if key not in self._kept:
            if len(self._kept) > 16:
                self._kept.clear()
            self._kept[key] = (state, make())
        return self._kept[key][1]


def sheet_pane(sheet: CharacterSheet, active: bool = False) -> Pane:
    return Pane(sheet_title(sheet, active), partial(sheet_lines, sheet))


def grid(parts: Sequence[Line], width: int, height: int) -> list[Line]:
    """The parts in columns if they all fit that way, and otherwise packed."""
    count = max(1, width // (max(map(width_of, parts), default=0) + 1))
    if len(parts) > count * height:
        return flow(parts, width)
    rows = (zip(parts[start:], shares(width, count), strict=False) for start in range(0, len(parts), count))
    return [sum((fit(part, room) for part, room in row), ()) for row in rows]
