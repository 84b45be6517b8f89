"""The suggested GM turn on screen: a row for each command, which the GM may aim anew or leave out."""

from collections.abc import Callable, Iterator

from nova_tui.combat.batch import BatchItem, ItemResult
from nova_tui.combat.combat import Combat
from nova_tui.combat.preview import Preview
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Choice
from nova_tui.core.syntax import Command
from nova_tui.core.text import titled
from nova_tui.simulation import suggestion
from nova_tui.systems.nova.ranges import is_named
from nova_tui.systems.nova.state import ENEMY_TARGETS, SQUAD_SPOT, State
from nova_tui.systems.nova.system import SYSTEM as NOVA
from nova_tui.ui.canvas.line import Line, Span
from nova_tui.ui.canvas.parts import hint
from nova_tui.ui.play.choice_keys import KeyReader, ListKeys
from nova_tui.ui.play.chooser import DECLINE
from nova_tui.ui.play.keys import fixed_hint
from nova_tui.ui.play.own_prompt import OwnPrompt

_MOVES = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}
_SIDEWAYS = {"left": -1, "right": 1}
_CHANGE_VERBS = ("change", "wave")


class SuggestedTurn(OwnPrompt):
    title = "Suggested GM turn"

    def __init__(self, combat: Combat, committed: Callable[[], None]) -> None:
        self._combat, self._committed = combat, committed
        self._propose()

    @property
    def rows(self) -> list[Choice]:
        results = self._results()
        return [
            Choice(str(index), *self._worded(item.command), warning=results[index].fault if index in results else "")
            for index, item in enumerate(self._items)
        ]

    @property
    def preview(self) -> Preview:
        results = self._batch.results
        lines = (*self._left_to_people(), *(line for one in results for line in one.lines))
        lines += self._pause.lines if self._pause else ()
        return Preview(lines, tuple(one.fault for one in results if one.fault), self._batch.state)

    @property
    def offered(self) -> set[str]:
        return set(self._keys.shown)

    def lead(self, index: int) -> Line:
        if index in self._results():
            return (Span("✓ ", "heal bold"),)
        is_the_pause = self._pause and index == self._kept()[len(self._batch.results)]
        return (Span("? ", "accent bold") if is_the_pause else Span("· ", "faint"),)

    def hints(self) -> list[Line]:
        faults = [one for one in self._batch.results if one.fault]
        overrulable = faults and all(one.step for one in faults)
        return [
            fixed_hint("!", "overrule") if overrulable else fixed_hint("enter", "take"),
            fixed_hint("escape", "cancel"),
            fixed_hint("down", "next"),
            hint("←→", "another change") if self._is_on_the_change else hint("a-z", "other target or enemy"),
            fixed_hint(DECLINE, "put back" if self.highlight in self._left_out else "leave out"),
        ]

    def press(self, key: str) -> None:
        if key in ("escape", "ctrl+c", "backspace"):
            self.over = True
        elif self._batch.stale:
            self._propose()
            raise Refusal("the fight has moved on, so this is a new suggestion")
        elif key in ("enter", "!"):
            self._take(force=key == "!")
        elif key in _MOVES:
            self.highlight = (self.highlight + _MOVES[key]) % len(self._items)
        elif key in _SIDEWAYS and self._is_on_the_change:
            self._turn_the_change(_SIDEWAYS[key])
        elif key == DECLINE:
            self._left_out ^= {self.highlight}
            self._work_out()
        elif not self._reader.knows(key):
            raise Refusal(f"Enter takes the turn; a unit's key changes the marked row, and {DECLINE} leaves it out")
        elif handle := self._reader.read(key):
            self.point_at(handle)

    def point_at(self, handle: str) -> None:
        """Puts a unit in the highlighted row: as the actor if it is of the actor's kind, or else as the target."""
        command, units = self._items[self.highlight].command, self._state.units
        if command.verb not in ("attack", "act", "move") or command.words[0] not in units or handle not in units:
            raise Refusal(f"that row names nobody to change; {DECLINE} leaves it out")
        actor, *rest = command.words
        has_target = rest[-1] in units
        if units[handle].kind == units[actor].kind:
            # The new actor may not have this Move.
            attacks = command.verb == "act" and has_target and units[handle].block.moves != units[actor].block.moves
            changed = Command("attack", (handle, rest[-1])) if attacks else evolve(command, words=(handle, *rest))
        elif command.verb == "move":
            changed = Command("move", (actor, "toward", handle))
        elif has_target and units[rest[-1]].kind != units[actor].kind:
            changed = evolve(command, words=(actor, *rest[:-1], handle))
        else:
            changed = Command("attack", (actor, handle))
        self._items[self.highlight] = BatchItem(changed)
        self._left_out.discard(self.highlight)
        self._work_out()

    @property
    def _state(self) -> State:
        return self._combat.of(NOVA).state

    @property
    def _is_on_the_change(self) -> bool:
        return self._items[self.highlight].command.verb in _CHANGE_VERBS

    def _turn_the_change(self, by: int) -> None:
        """Steps through the suggested changes to the field, which are for the state that the other rows lead to."""
        others = [self._items[index] for index in self._kept() if index != self.highlight]
        state = suggestion.work_out(self._combat, others).batch.state
        assert isinstance(state, State)
        changes, now = suggestion.changes(state), self._items[self.highlight].command
        self._items[self.highlight] = BatchItem(
            changes[(changes.index(now) + by) % len(changes) if now in changes else 0]
        )
        self._left_out.discard(self.highlight)
        self._work_out()

    def _left_to_people(self) -> Iterator[LogLine]:
        state = self._batch.state
        assert isinstance(state, State)
        if self._pause:
            question = self._pause.question
            whose = f"{state.label(question.subject.unit)}'s {question.occasion or titled(question.key)}"
            rest = " Suggest again for the rest." if len(self._kept()) > len(self._batch.results) + 1 else ""
            yield LogLine(f"{whose} is its player's to aim, so Enter stops at the ? row and asks.{rest}", "note")
        for enemy in suggestion.possessed(state):
            order = enemy.held("possessed")[-1].detail
            yield LogLine(f"{enemy.label} is Possessed, and left for you to play: {order}", "note")

    def _propose(self) -> None:
        self._items = suggestion.suggest(self._combat)
        self._left_out: set[int] = set()
        acts = (index for index, item in enumerate(self._items) if item.command.verb in ("attack", "act"))
        self.highlight = next(acts, 0)
        keys = NOVA.unit_keys(self._state)
        shown = {unit.handle: keys[unit.handle] for unit in self._state.standing("enemy", *ENEMY_TARGETS)}
        self._keys = ListKeys(shown, {key: handle for handle, key in shown.items()})
        self._reader = KeyReader(self._keys)
        self._work_out()

    def _kept(self) -> list[int]:
        return [index for index in range(len(self._items)) if index not in self._left_out]

    def _work_out(self) -> None:
        self._batch, self._pause = suggestion.work_out(self._combat, [self._items[index] for index in self._kept()])

    def _results(self) -> dict[int, ItemResult]:
        """What came of each row, by its index. The rows from the pause on are missing."""
        return dict(zip(self._kept(), self._batch.results, strict=False))

    def _take(self, force: bool) -> None:
        for index, result in self._results().items():
            if result.fault and not (force and result.step):
                self.highlight = index
                overrule = ", or press ! to overrule" if result.step else ""
                raise Refusal(f"{result.fault}: change that row, leave it out with {DECLINE}{overrule}")
        if self._batch.results or not self._pause:
            self._batch.commit(force)
            if not self._pause:
                self._committed()
        self.then = self._pause.command.forced(force) if self._pause else None
        self.over = True

    def _worded(self, command: Command) -> tuple[str, str]:
        """A row's label and detail: who acts, and what they do."""
        state, words = self._batch.state, command.words
        assert isinstance(state, State)
        if command.verb == "gm":
            return "GM turn", "begins"
        if command.verb == "change":
            return "Change", " ".join(words)
        if command.verb == "wave":
            return "Change", f"wave {words[0]} arrives"
        if command.verb == "cue":
            return state.cues[words[0]].name if words[0] in state.cues else words[0], "cue is taken"
        if command.verb == "move":
            return state.label(words[0]), f"moves toward {self._place_name(words[-1])}"
        if command.verb == "act":
            return state.label(words[0]), " on ".join((titled(words[1]), *map(state.label, words[2:])))
        return state.label(words[0]), f"attacks {state.label(words[-1])}"

    def _place_name(self, place: str) -> str:
        """What a row calls a place. A spot that the GM has not named goes by whoever stands there."""
        if place != SQUAD_SPOT and is_named(place):
            return self._state.label(place)
        return next((unit.label for unit in self._state.units.values() if unit.spot == place and unit.standing), place)
