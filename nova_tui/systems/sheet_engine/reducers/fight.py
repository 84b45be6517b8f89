"""A fight as one command sees it: what rules do to units, and the points at which games differ."""

from collections.abc import Iterable
from typing import Any, ClassVar

from nova_tui.core.errors import Refusal
from nova_tui.core.handles import opening_aliases
from nova_tui.core.lettering import give_opening_keys
from nova_tui.core.run import Run
from nova_tui.systems.clocks import reducers as clocks
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.layout import Layout
from nova_tui.systems.sheet_engine.reducers import legal
from nova_tui.systems.sheet_engine.reducers.asking import Asker, UnitFilter
from nova_tui.systems.sheet_engine.state import DEAD, FLED, OVER, Condition, State, Unit


class SheetFight:
    layout: ClassVar[Layout]
    #: The phase in which a round opens.
    first_phase: ClassVar[str] = "fight"
    #: The conditions that the rules act on when the GM tags them.
    conditions: ClassVar[tuple[str, ...]] = ()
    #: The game's flags, which cannot be handles.
    flags: ClassVar[tuple[str, ...]] = ()
    #: Whether Health stops at 0.
    floored: ClassVar[bool] = True

    def __init__(self, run: Run[Any]) -> None:
        self.run, self.args, self.emit, self.warn = run, run.args, run.emit, run.warn
        self.ask = Asker(run, self.layout)

    @property
    def state(self) -> State:
        state: State = self.run.state
        return state

    def __getitem__(self, handle: str) -> Unit:
        return self.state.units[handle]

    # The points at which games differ.

    def derived(self, numbers: dict[str, int]) -> dict[str, int]:
        """A new unit's numbers, with those that follow from the others."""
        return numbers

    def objections(self, unit: Unit) -> Iterable[str]:
        """The limits that a sheet breaks."""
        return ()

    def status_of(self, unit: Unit) -> str:
        return self.layout.fresh if unit["health"] > 0 else DEAD

    def fatal_health(self, unit: Unit) -> int:
        return 0

    def joined(self, handles: list[str]) -> None:
        """Called after new units are added."""

    def corrected(self, before: Unit) -> None:
        """Called after `set` changes a sheet."""

    def died(self, unit: Unit) -> None:
        """Called after a unit dies."""

    def expired(self, handle: str, condition: Condition) -> None:
        """Called after a condition runs out."""

    def round_began(self) -> None:
        """Called before the round's first turn."""

    def round_ended(self) -> None:
        """Called after the round's last turn."""

    def after_command(self) -> None:
        """Called after every command. Damage never ends a turn, so that the `end` which follows it skips nobody."""
        if (handle := self.state.active) and (self[handle].hidden or self[handle].status == FLED):
            self.end_turn()

    def caution(self, oversight: str) -> None:
        """A warning for the screen only, against a key pressed too soon. No rule is broken, so scripts go on."""
        if self.ask.live:
            self.warn(oversight)

    # Numbers and Health.

    def change(self, handle: str, key: str, value: int, why: str = "") -> None:
        if self[handle][key] != value:
            self.emit(e.Changed(handle, key, value, why))

    def gain(self, handle: str, key: str, amount: int, why: str) -> None:
        self.change(handle, key, min(self[handle][key] + amount, self[handle].most(key)), why)

    def refill(self, handle: str, key: str, why: str = "") -> None:
        self.change(handle, key, self[handle].most(key), why)

    def spend(self, handle: str, key: str, amount: int, why: str) -> None:
        unit = self[handle]
        self.warn(legal.lacks(self.layout, unit, key, amount))
        if amount and unit[key]:
            self.emit(e.Spent(handle, key, max(unit[key] - amount, 0), why))

    def tally(self, handle: str, key: str, value: int) -> None:
        if self[handle].tally(key) != value:
            self.emit(e.Tallied(handle, key, value))

    def clear_tallies(self, handle: str, *prefixes: str) -> None:
        self.emit(*(e.Tallied(handle, key, 0) for key in self[handle].tallies if key.startswith(prefixes)))

    def harm(self, handle: str, amount: int, by: str = "", why: str = "") -> None:
        unit = self[handle]
        health = unit["health"] - amount
        self.emit(e.Harmed(handle, amount, max(health, 0) if self.floored else health, by, why))
        if amount and not unit.gone:
            self.settle(handle, by)

    def heal(self, handle: str, amount: int, why: str = "") -> None:
        unit = self[handle]
        self.emit(e.Healed(handle, min(unit["health"] + amount, unit.most("health")), why))
        if self[handle]["health"] != unit["health"] and unit.status != FLED:
            self.settle(handle)

    def settle(self, handle: str, by: str = "") -> None:
        """Brings a unit's status into line with its Health."""
        self.set_status(handle, self.status_of(self[handle]), by)

    def set_status(self, handle: str, status: str, by: str = "") -> None:
        if self[handle].status != status:
            self.emit(e.StatusChanged(handle, status, by))
            if status == DEAD:
                self.died(self[handle])

    # Conditions.

    def tag(self, handle: str, name: str, until: str = "combat", amount: int = 0, rounds: int = 1) -> None:
        this_round = self.state.round if self.state.fighting else 1
        last = {"round": this_round + rounds - 1, "turn": self[handle].turns + 1}.get(until, 0)
        self.emit(e.Tagged(handle, name, until, last, amount))

    def untag(self, handle: str, name: str, other: str = "") -> None:
        if self[handle].condition(name, other):
            self.emit(e.Untagged(handle, name, other))

    def expire(self, handle: str, *untils: str, reached: int | None = None) -> None:
        """Ends the conditions of these durations. With `reached`, only those that last until that round or turn end."""
        for held in self[handle].conditions:
            if held.until in untils and (reached is None or held.last <= reached):
                self.untag(handle, held.name, held.other)
                self.expired(handle, held)

    # Turns and rounds.

    def takes_turns(self, unit: Unit) -> bool:
        """Whether a unit gets turns. A hidden unit does not, since a turn would show the players that it is there."""
        return not unit.hidden and unit.status not in self.layout.out

    def require_fight(self) -> None:
        if not self.state.fighting:
            raise Refusal(f"{self.args.verb} needs a fight under way; start one first")

    def begin_turn(self, handle: str) -> None:
        self.emit(e.TurnBegan(handle))
        self.expire(handle, "next-turn")

    def end_turn(self) -> None:
        if handle := self.state.active:
            self.expire(handle, "turn", reached=self[handle].turns)
            self.emit(e.TurnEnded(handle))

    def next_round(self) -> None:
        self.round_ended()
        for handle in self.state.units:
            self.expire(handle, "round", reached=self.state.round)
        clocks.end_round(self.run)
        self._begin_round(self.state.round + 1)

    def start(self) -> None:
        if not (state := self.state).begun:
            # Keys and the players' handles are given afresh, so that neither tells of the set-up.
            in_sight = {handle for handle, unit in state.units.items() if not unit.hidden}
            keys = give_opening_keys(self.run, in_sight)
            self.emit(e.Introduced(keys, opening_aliases(state.used, in_sight)))
        self._begin_round(1)

    def finish(self) -> None:
        self.end_turn()
        self.emit(e.PhaseBegan(OVER))
        for handle in self.state.units:
            self.expire(handle, "round", "turn", "next-turn", "combat")

    def _begin_round(self, number: int) -> None:
        self.emit(e.RoundBegan(number, self.first_phase))
        self.round_began()

    # Who acts, and on whom.

    def unable(self, unit: Unit) -> str:
        return legal.unable(self.layout, unit)

    def off_turn(self, unit: Unit) -> str:
        return legal.off_turn(self.layout, self.state, unit)

    def anyone(self, prompt: str) -> str:
        """Asks for a unit that may act in or out of its turn."""
        return self.ask.unit("unit", prompt, UnitFilter(objection=self.unable))

    def actor(self, prompt: str, any_time: bool = False) -> str:
        """The unit named, or else the active one.

        If a hidden unit's turn was skipped the GM is asked, as it may be meant.
        """
        passed_over = self.state.hidden_and_passed_over(self.layout.out)
        who = UnitFilter(objection=self.unable if any_time else self.off_turn)
        return self.ask.unit("unit", prompt, who, "" if passed_over else self.state.active)

    def target(self, actor: str, prompt: str = "", likely: str = "") -> str:
        """Asks for a target. The list shows the other side, the `likely` one first, though anyone else can be named."""
        me = self[actor]
        who = UnitFilter(
            among=lambda unit: unit.kind != me.kind and not unit.gone,
            objection=gone,
            likely=lambda unit: unit.handle == likely,
        )
        target = self.ask.unit("target", prompt or f"Whom does {me.label} attack?", who)
        if target == actor:
            raise Refusal(f"{me.label} cannot be its own target")
        return target


def gone(unit: Unit) -> str:
    return f"{unit.label} is {unit.status}" if unit.gone else ""
