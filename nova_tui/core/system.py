"""The interface between the tracker and a rule system, which is one record of functions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Generic, Protocol

from typing_extensions import TypeVar

from nova_tui.core.actions import Action
from nova_tui.core.character_sheet import CharacterSheet
from nova_tui.core.display import Board, Credit, LogLine
from nova_tui.core.events import Event, Json
from nova_tui.core.field_map import FieldMap
from nova_tui.core.immutable import EMPTY, immutable

if TYPE_CHECKING:
    from nova_tui.core.content_kinds import ContentKind
    from nova_tui.core.player_rules import PlayerRules
    from nova_tui.core.run import Run

S = TypeVar("S")
#: The state of a combat. Unless a system is named it is only an `object`, so mypy refuses any of its fields.
StateT_co = TypeVar("StateT_co", covariant=True, default=object)
S_contra = TypeVar("S_contra", contravariant=True)


class PlayersBoard(Protocol[S_contra]):
    def __call__(self, state: S_contra, viewpoint: str = "") -> Board: ...


class Job(StrEnum):
    """What a command is for. Lists of commands are grouped by it, in this order."""

    TURNS = "Turns and rounds"
    ACTIONS = "Actions"
    HEALTH = "Health and conditions"
    FIELD = "The field"
    STORY = "Objectives, clocks and notes"
    SETUP = "Setting up"
    HISTORY = "Undoing and mending"


@immutable
class Verb(Generic[S]):
    name: str
    #: What follows the name, as in `UNIT… N [by=UNIT]`.
    usage: str
    help: str
    #: Asks for whatever the command lacks, so that the bare verb serves as a hotkey or a menu item.
    reduce: Callable[[Run[S]], None]
    job: Job
    #: A quick verb needs no confirming, unless somebody would be hurt or a rule broken.
    quick: bool = False


@immutable
class Hotkey:
    #: The name by which the settings file remaps the key.
    id: str
    key: str
    label: str
    command: str


@immutable
class Rules(Generic[S]):
    """The half of a system that playing needs and replaying does not."""

    verbs: Mapping[str, Verb[S]]
    #: The system's kinds of content, by id.
    kinds: Mapping[str, ContentKind[Any]]
    #: What a unit could do now, blocked actions included; for the handle "", the GM's actions. It runs no command.
    actions: Callable[[S, str], tuple[Action, ...]]
    #: Given the state after a verb, the command that the screen should begin next by itself; "" for none.
    follow_up: Callable[[S, str], str] = lambda state, verb: ""


@immutable
class System(Generic[S]):
    id: str
    name: str
    initial: S
    events: tuple[type[Event], ...]
    #: Folds one event into the state. It knows no rule.
    apply: Callable[[S, Any], S]
    #: Imports the reducers on first use.
    rules: Callable[[], Rules[S]]
    #: The log line of an event, given the state before it.
    narrate: Callable[[S, Any], LogLine | None]
    #: The board from a unit's viewpoint; "" picks the natural one.
    board: Callable[[S, str], Board]
    #: The key that picks each unit, by handle. See `unit_keys.py`.
    unit_keys: Callable[[S], Mapping[str, str]]
    #: Whether the players' story has begun. They are told nothing of how the fight was set up.
    begun: Callable[[S], bool]
    to_json: Callable[[S], Json]
    #: None for a unit that has no sheet, such as a NOVA enemy.
    sheet: Callable[[S, str], CharacterSheet | None]
    #: `narrate`, `board`, `to_json` and `sheet` as the players may know them. They take the GM's state and handles.
    players_narrate: Callable[[S, Any], LogLine | None]
    players_board: PlayersBoard[S]
    players_json: Callable[[S], Json]
    players_sheet: Callable[[S, str], CharacterSheet | None]
    #: How players give commands from their phones. Imported on first use.
    player_rules: Callable[[], PlayerRules[S]]
    #: The summary's columns, and what an event adds to them given the state before it.
    columns: tuple[str, ...]
    credits: Callable[[S, Any], Iterable[Credit]]
    #: The columns that the players could add up from their own log.
    players_columns: tuple[str, ...]
    #: Each side's total Health, for the chart.
    sides: Callable[[S], Mapping[str, int]]
    hotkeys: tuple[Hotkey, ...]
    #: The commands that set up the demo fight.
    demo: tuple[str, ...]
    #: The rules quick reference: a heading and a paragraph each.
    reference: tuple[tuple[str, str], ...]
    #: What the screen offers once the fight is over: the id of a hotkey, and what it does.
    afterwards: tuple[tuple[str, str], ...] = ()
    #: The map, and the map as the players may know it.
    field_map: Callable[[S], FieldMap] = lambda state: FieldMap()
    players_map: Callable[[S], FieldMap] = lambda state: FieldMap()
    #: For each retired event tag, a function that rewrites its data under a newer one.
    upcasts: Mapping[str, Callable[[Json], Json]] = EMPTY
