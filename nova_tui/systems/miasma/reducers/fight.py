"""What damage, turns and loadouts mean in Miasma."""

from collections.abc import Iterator

from nova_tui.core.errors import Refusal
from nova_tui.core.text import plural
from nova_tui.systems.miasma.apply import DropsOwed, DropsVanished, MiasmaState
from nova_tui.systems.miasma.view import FALLEN, LAYOUT, PLAYERS, STRUCK
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.reducers.fight import SheetFight
from nova_tui.systems.sheet_engine.state import ACTIVE, DEAD, ENEMY, PC, Unit

_CLASS_POWERS = ("unstoppable", "build-up", "surge", "psionic-scream")
#: For each list of the loadout: its free slots, and the sheet's key for bought ones. One power is the class's own.
_SLOTS = {"powers": (4, "power-slots"), "weapons": (2, "weapon-slots"), "gear": (1, "gear-slots")}


class Miasma(SheetFight):
    layout = LAYOUT
    first_phase = PLAYERS
    conditions = ("cover",)
    flags = ("free",)

    @property
    def state(self) -> MiasmaState:
        state: MiasmaState = self.run.state
        return state

    def objections(self, unit: Unit) -> Iterator[str]:
        for key, (slots, bought) in _SLOTS.items():
            if (carried := len(unit.items(key))) > slots + unit[bought]:
                yield f"{unit.label} has {plural(slots + unit[bought], 'slot')} for {key}, and needs {carried}"

    def joined(self, handles: list[str]) -> None:
        for handle in handles:
            self._check_class(self[handle])

    def corrected(self, before: Unit) -> None:
        if self[before.handle].items("powers") != before.items("powers"):
            self._check_class(self[before.handle])

    def _check_class(self, unit: Unit) -> None:
        """Reminds the GM of powers from two classes. This is not a warning, since a sheet does not name its class."""
        if sum(power in _CLASS_POWERS for power in unit.items("powers")) > 1:
            self.emit(e.Reminded(unit.handle, "has the exclusive powers of more than one class"))

    def status_of(self, unit: Unit) -> str:
        return ACTIVE if unit["health"] > 0 else FALLEN if unit.kind == PC else DEAD

    def died(self, unit: Unit) -> None:
        first, second = self.state.owed
        unseen = self.state.unseen
        if unit.hidden:
            unseen = (unseen[0] + 1, unseen[1] + unit["threat"])
        self.emit(DropsOwed((first + 1, second + unit["threat"]), unseen))

    def harm(self, handle: str, amount: int, by: str = "", why: str = "") -> None:
        for defender in self.state.side(PC):
            if defender.status == ACTIVE and (taken := min(amount, defender.amount("defending", handle))):
                amount, why = amount - taken, "the rest, after Defend"
                self._hit(defender.handle, taken, by, "Defend")
                self.defend(defender.handle, handle, -taken)
        self._hit(handle, amount, by, why)

    def _hit(self, handle: str, amount: int, by: str, why: str) -> None:
        if amount and self[handle].condition("cover"):
            amount, why = amount - 1, ", ".join(filter(None, (why, f"{amount} -1 cover")))
        super().harm(handle, amount, by, why)

    def defend(self, handle: str, ward: str, change: int) -> None:
        left = self[handle].amount("defending", ward) + change
        self.emit(
            e.Tagged(handle, "defending", "combat", 0, left, ward) if left else e.Untagged(handle, "defending", ward)
        )

    def round_began(self) -> None:
        for unit in self.state.side(PC):
            self.refill(unit.handle, "actions")
        for unit in self.state.side(ENEMY):
            self.tally(unit.handle, STRUCK, 0)

    def round_ended(self) -> None:
        self.clear_drops(sum(drop.last_round <= self.state.round for drop in self.state.drops))

    def start(self) -> None:
        self.clear_drops(len(self.state.drops))
        super().start()

    def clear_drops(self, count: int) -> None:
        if count:
            self.emit(DropsVanished(count))

    def begin_turn(self, handle: str) -> None:
        super().begin_turn(handle)
        self.refill(handle, "actions")
        self.clear_tallies(handle, "used-")

    def fallen(self, unit: Unit) -> str:
        return f"{unit.label} has fallen" if unit.status == FALLEN else self.unable(unit)

    def spend_action(self, handle: str) -> None:
        unit = self[handle]
        self.warn(self.fallen(unit) or self.off_turn(unit))
        if not unit["actions"]:
            self.warn(f"{unit.label} has no action left this turn")
        self.change(handle, "actions", max(unit["actions"] - 1, 0))

    def character(self) -> str:
        """The character whose turn it is."""
        if not self.state.active:
            raise Refusal(f"{self.args.verb} is done on a character's turn; begin one first")
        return self.state.active
