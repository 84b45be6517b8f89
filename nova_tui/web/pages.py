"""Draws a phone's page, in named parts. All of it comes from the players' board, sheets, log and plans."""

import json
from collections.abc import Hashable
from functools import cache, cached_property, lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from nova_tui.combat.save_follower import players_log
from nova_tui.core.actions import Action
from nova_tui.core.character_sheet import CharacterSheet
from nova_tui.core.display import Board, LogLine
from nova_tui.core.questions import Question
from nova_tui.web.answers import LONGEST_TEXT, may_decline
from nova_tui.web.fight import PhoneFight
from nova_tui.web.known_combat import verb_of
from nova_tui.web.seats import Seats

#: Every part, in the page's order. Each is drawn by a macro in `templates/`, or is empty.
PARTS = ("top", "seats", "me", "goals", "field", "squad", "log", "dock", "ask")
_LOG_LINES = 40
#: The verbs that get a button within reach of the thumb, while they can be used.
_DOCKED = ("use", "claim", "revive", "attack", "move", "turn", "end")


class Snapshot(NamedTuple):
    #: A hash of the rest, so it says nothing that the page does not.
    stamp: str
    #: `seat`, `room` for a screen with no seat, or `idle` between fights.
    mode: str
    #: The player is needed: `turn`, `question` or "".
    call: str
    parts: dict[str, str]

    def to_json(self) -> str:
        return json.dumps(self._asdict(), ensure_ascii=False, separators=(",", ":"))


class Button(NamedTuple):
    #: The action's place in the seat's list.
    number: int
    action: Action


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals |= {"may_decline": may_decline, "verb_of": verb_of, "kind_of": _kind, "LONGEST": LONGEST_TEXT}
    templates.filters["sentence"] = lambda text: text[:1].upper() + text[1:]
    return templates


def whole_page(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)


def _draw(macro: str, *values: Any) -> str:
    """`room.seats` is the macro `seats` of `templates/room.html`."""
    template, name = macro.split(".")
    return str(getattr(_templates().get_template(f"{template}.html").module, name)(*values))


@lru_cache(maxsize=128)
def _draw_once(macro: str, *values: Hashable) -> str:
    """Most steps leave most parts as they were, and seats that stand together see the same rows."""
    return _draw(macro, *values)


def _field(board: Board, squad_ranges: dict[str, list[str]]) -> str:
    """Without the squad's own group. One of both sides, such as the order of initiative, stays whole."""
    groups = [group for group in board.groups if group.places or any(row.side != "squad" for row in group.rows)]
    squad = [row for group in board.groups for row in group.rows if row.side == "squad"]
    drawn = []
    for group in groups:
        places = tuple((place, ", ".join(row.name for row in squad if row.place == place)) for place in group.places)
        drawn.append((group.title, Markup(_draw_once("fight.rows", group.rows, places))))
    return _draw("fight.field", drawn, squad_ranges)


def _about(question: Question | None, sheet: CharacterSheet) -> str:
    """The text of the ability that a question names, for a player who did not choose it from their sheet."""
    return next((ability.text for ability in sheet.abilities if question and ability.name in question.prompt), "")


def _kind(question: Question) -> str:
    return type(question).__name__.lower()


class Pages:
    """The snapshots of one moment. What the seats have in common is drawn once."""

    def __init__(self, fight: PhoneFight | None, seats: Seats) -> None:
        self._fight, self._seats = fight, seats
        self._snapshots: dict[str, Snapshot] = {}

    def snapshot(self, seat: str) -> Snapshot:
        if seat not in self._snapshots:
            if self._fight is None:
                mode, call, parts = "idle", "", {"seats": _draw("room.idle", seat)}
            elif seat in self._fight.known.characters:
                mode, (call, parts) = "seat", self._seated(self._fight, seat)
            else:
                mode, call, parts = "room", "", self._room(self._fight, seat)
            parts = {name: parts.get(name, "") for name in PARTS}
            stamp = blake2b("\0".join((mode, call, *parts.values())).encode(errors="replace"), digest_size=10)
            self._snapshots[seat] = Snapshot(stamp.hexdigest(), mode, call, parts)
        return self._snapshots[seat]

    @cached_property
    def _steps(self) -> list[tuple[LogLine, ...]]:
        """The latest first. A huge cascade is cut short."""
        steps = players_log(self._fight.known.real, _LOG_LINES) if self._fight else []
        return [step[:_LOG_LINES] for step in reversed(steps)]

    @cached_property
    def _shared(self) -> dict[str, str]:
        assert self._fight is not None
        known = self._fight.known
        squad = _draw_once("fight.squad", tuple(known.characters.values()))
        return {"goals": _draw("fight.goals", known.board), "squad": squad, "log": _draw("fight.log", self._steps)}

    def _room(self, fight: PhoneFight, absent: str) -> dict[str, str]:
        board = fight.known.board
        seats = [(name, row, self._seats.is_taken(name)) for name, row in fight.known.characters.items()]
        return self._shared | {
            "top": _draw("room.top", board),
            "seats": _draw("room.seats", seats, absent),
            "field": _field(board, {}),
        }

    def _seated(self, fight: PhoneFight, seat: str) -> tuple[str, dict[str, str]]:
        known, me = fight.known, fight.known.characters[seat]
        system, state, real_handle = known.system, known.real.state, known.real_handles[me.handle]
        sheet = system.players_sheet(state, real_handle) or CharacterSheet(me.handle, me.name, meters=me.meters)
        asking, sent = fight.asking(seat), fight.sent_by(seat)
        notice, trusted = fight.notices.get(seat, ""), self._seats.is_trusted(seat)
        my_turn = known.board.active == me.handle

        buttons = {action.command: Button(number, action) for number, action in enumerate(fight.actions(seat))}
        on_sheet = {ability.command for ability in sheet.abilities} | {figure.command for figure in sheet.figures}
        loose = [button for command, button in buttons.items() if command not in on_sheet]
        docked = [button for button in loose if verb_of(button.action) in _DOCKED and not button.action.blocked]
        docked.sort(key=lambda button: _DOCKED.index(verb_of(button.action)))
        others = [button for button in loose if verb_of(button.action) not in _DOCKED or button.action.blocked]
        squad_ranges = known.player_rules.squad_ranges(known.state, me.handle)
        latest = self._steps[0] if self._steps else ()

        ask = ""
        if asking:
            ask = _draw("questions.follow_up", asking.label, asking.question, _about(asking.question, sheet))
        elif seat in fight.plans:
            ask = _draw("questions.plan", fight.plans[seat], trusted, notice)
        waiting = (sent.label, sent.plan is not None and not sent.taken) if sent else None
        parts = self._shared | {
            "top": _draw("seat.top", known.board, sheet, my_turn),
            "me": _draw_once("character.me", sheet, tuple(buttons.items()), tuple(others), bool(sent), trusted),
            "field": _field(system.players_board(state, real_handle), squad_ranges),
            "dock": _draw("seat.dock", docked, waiting, "" if ask else notice, latest),
            "ask": ask,
        }
        return "question" if asking else "turn" if my_turn else "", parts
