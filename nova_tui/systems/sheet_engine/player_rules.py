"""How the players of a sheet-engine game give commands. `core/player_rules.py` says what each method is for."""

from collections.abc import Sequence

from attrs import frozen

from nova_tui.core.actions import Action
from nova_tui.core.display import LogLine
from nova_tui.core.events import Event
from nova_tui.core.immutable import evolve
from nova_tui.core.player_rules import HEALTH_PER_QUARTER, Replay
from nova_tui.core.questions import Choice, Pick, Question
from nova_tui.core.system import Rules
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine import players
from nova_tui.systems.sheet_engine.state import PC, State, Unit
from nova_tui.systems.sheet_engine.view import View

_SECRETS_DECIDE = LogLine("The rest depends on figures that you do not know", "reminder")


@frozen
class SheetPlayerRules:
    view: View
    rules: Rules[State]
    unasked: frozenset[str] = frozenset()
    gm_flags: frozenset[str] = frozenset({"adjust", "free"})

    def known(self, state: State) -> State:
        public = players.public(self.view, state)
        units = {handle: _playable(unit) for handle, unit in public.units.items()}
        return evolve(public, units=units, used=tuple(units), aliases={handle: handle for handle in units})

    def known_with_kills(self, before: State, now: State) -> State:
        """In these games no kill brings a player a question."""
        return self.known(before)

    def handles(self, state: State) -> dict[str, str]:
        return {state.aliases[handle]: handle for handle, unit in state.units.items() if state.in_sight(unit)}

    def actions(self, known: State, handle: str) -> tuple[Action, ...]:
        own_health = (Action(f"harm {handle}", "Take damage"), Action(f"heal {handle}", "Heal"))
        return (*self.rules.actions(known, handle), *(() if known.units[handle].gone else own_health))

    def squad_ranges(self, known: State, handle: str) -> dict[str, list[str]]:
        return {}

    def preview(self, known: State, events: Sequence[Event], replay: Replay[State]) -> tuple[LogLine, ...]:
        lines, foreseen = [], True
        for event in events:
            # Nothing that follows from a roll or a blow is certain.
            foreseen = foreseen and not _rests_on_enemy(known, event)
            if foreseen:
                lines.append(players.narrate(self.view, known, event))
        return (*filter(None, lines), *(() if foreseen else [_SECRETS_DECIDE]))

    def occasion(self, state: State, question: Question) -> tuple[State, Action] | None:
        return None

    def lasting_value(self, known: State, choice: Choice) -> str:
        return choice.value

    def answerer(self, state: State, events: Sequence[Event], question: Question, actor: str) -> str:
        passes_turn = any(isinstance(event, e.RoundBegan) for event in events)
        is_anothers = question.subject.unit not in ("", actor)
        return "" if passes_turn or question.for_gm or is_anothers else actor

    def reword(self, state: State, question: Question, answerer: str, real: bool = True) -> Question:
        question = evolve(question, secret="")
        if not isinstance(question, Pick):
            return question
        choices = (self._choice(state, choice) for choice in question.choices)
        return evolve(question, choices=tuple(filter(None, choices)))

    def _choice(self, state: State, choice: Choice) -> Choice | None:
        unit = state.units.get(choice.unit)
        if unit and not state.in_sight(unit):
            return None
        if unit and unit.kind != PC:
            return Choice(choice.value, unit.label, self.view.health_in_words(unit), warning=choice.warning)
        return choice


def _rests_on_enemy(known: State, event: Event) -> bool:
    """Whether an event follows from an enemy's figures, which a known state lacks."""
    if isinstance(event, e.Harmed | e.Healed | e.StatusChanged):
        return known.units[event.unit].kind != PC
    return isinstance(event, e.Rolled)


def _playable(unit: Unit) -> Unit:
    if unit.kind == PC:
        return unit
    return evolve(unit, numbers={key: quarters * HEALTH_PER_QUARTER for key, quarters in unit.numbers.items()})
