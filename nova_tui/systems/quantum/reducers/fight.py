"""What health levels, the Quantum pool and Taint mean."""

from collections.abc import Iterator

from nova_tui.core.text import plural, titled
from nova_tui.systems.quantum.apply import QuantumState
from nova_tui.systems.quantum.sheet import (
    ALL_MEGAS,
    DYING,
    INCAPACITATED,
    LAYOUT,
    LEVELS,
    MEGAS,
    aberration,
    knacks_key,
    megas,
    spending_limit,
)
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.reducers.initiative import InitiativeFight
from nova_tui.systems.sheet_engine.state import DEAD, Condition, Unit

_NEGATIVE_TRAITS = {"low": 1, "mid": 2, "high": 3}
_FREE_ROUNDS_AT_LIMIT, _TAINT_PER_PERMANENT = 3, 10


def _maxima(quantum: int, bonus_levels: int) -> dict[str, int]:
    return {"pool": 10 * quantum, "temporary-quantum": quantum, "health": len(LEVELS) - 1 + bonus_levels}


def _innate_taint(quantum: int, node: int) -> int:
    return (1 if quantum >= 5 else 0) + (1 if node >= 3 else 0)


class Quantum(InitiativeFight):
    layout = LAYOUT
    conditions = ("moved", "treated", "ignoring-wounds", "juiced-traits", "juiced-damage")
    flags = ("lethal", "aggravated", "grappling", "running", "forced", "permanent")

    @property
    def state(self) -> QuantumState:
        state: QuantumState = self.run.state
        return state

    # The sheet.

    def derived(self, numbers: dict[str, int]) -> dict[str, int]:
        quantum = numbers.get("quantum", 0)
        maxima = {f"max-{key}": most for key, most in _maxima(quantum, numbers.get("bonus-levels", 0)).items()}
        gained, taint = divmod(numbers.get("taint", 0), _TAINT_PER_PERMANENT)
        permanent = numbers.get("permanent-taint", 0) + gained + _innate_taint(quantum, numbers.get("node", 0))
        return maxima | numbers | {"taint": taint, "permanent-taint": permanent}

    def objections(self, unit: Unit) -> Iterator[str]:
        """The trait limits that a sheet breaks. They apply only to novas, so not to a unit with no Quantum."""
        if not (quantum := unit["quantum"]):
            return
        limits = dict.fromkeys(MEGAS, 10 + quantum) | dict.fromkeys(ALL_MEGAS, 1 + quantum)
        for key, limit in (limits | {"willpower": 5 + quantum, "pool": 10 * quantum}).items():
            if unit.most(key) > limit:
                yield f"at Quantum {quantum}, {unit.label} can have {limit} {LAYOUT.label(key)}, not {unit.most(key)}"
        for power, level in unit.items("powers").items():
            if level > 1 + quantum:
                yield f"at Quantum {quantum}, {unit.label} can have {titled(power)} at level {1 + quantum}, not {level}"
        for mega in ALL_MEGAS:
            if len(unit.items(knacks_key(mega))) > unit.most(mega):
                yield f"{unit.label} can have {plural(unit.most(mega), f'{titled(mega)} knack')}"

    def corrected(self, before: Unit) -> None:
        handle, unit = before.handle, self[before.handle]
        old = _maxima(before["quantum"], before["bonus-levels"])
        for key, most in _maxima(unit["quantum"], unit["bonus-levels"]).items():
            if most != old[key]:
                self.change(handle, f"max-{key}", most, "to match")
                self.change(handle, key, min(unit[key] + max(most - old[key], 0), most), "to match")
        gained = sum(1 for key, level in (("quantum", 5), ("node", 3)) if before[key] < level <= unit[key])
        self.taint_for_good(handle, gained, "Quantum 5 or Node 3")
        self.taint(handle, 0, "")

    # Health levels.

    def status_of(self, unit: Unit) -> str:
        return LEVELS[min(unit["health"], len(LEVELS) - 1)]

    def set_status(self, handle: str, status: str, by: str = "") -> None:
        changed = status != self[handle].status
        super().set_status(handle, status, by)
        if changed and status == INCAPACITATED:
            self.emit(e.Reminded(handle, "unconscious for 10 minutes"))
        if changed and status != DYING:
            self.untag(handle, "treated")

    def wound(self, handle: str, amount: int, kind: str, by: str = "", why: str = "") -> None:
        """Deals damage of one kind. Only lethal and aggravated levels are counted; any other loss is bashing."""
        lost = min(amount, self[handle]["health"])
        self.harm(handle, amount, by, ", ".join(filter(None, (kind, why))))
        if kind != "bashing":
            self.change(handle, kind, self[handle][kind] + lost)

    def damage(self, unit: Unit) -> dict[str, int]:
        """The levels lost to each kind of damage, in the order that they heal."""
        lost = unit.most("health") - unit["health"]
        aggravated = min(unit["aggravated"], lost)
        lethal = min(unit["lethal"], lost - aggravated)
        return {"bashing": lost - lethal - aggravated, "lethal": lethal, "aggravated": aggravated}

    def heal(self, handle: str, amount: int, why: str = "") -> None:
        unit = self[handle]
        if self.mend(handle, amount, why).get("aggravated"):
            self.warn(f"{unit.label}'s aggravated damage heals only by Regeneration")

    def mend(self, handle: str, amount: int, why: str, *kinds: str) -> dict[str, int]:
        """Heals these kinds of damage, by default all, and says how much of each."""
        damage = self.damage(self[handle])
        healed: dict[str, int] = {}
        for kind in kinds or damage:
            healed[kind] = min(damage[kind], amount - sum(healed.values()))
        super().heal(handle, sum(healed.values()), why)
        for kind in ("lethal", "aggravated"):
            self.change(handle, kind, damage[kind] - healed.get(kind, 0))
        return healed

    def _bleed(self, unit: Unit) -> None:
        keys = ("physical", *MEGAS["physical"])
        if key := next((key for key in keys if unit[key]), None):
            self.change(unit.handle, key, unit[key] - 1, DYING)
        if not any(self[unit.handle][key] for key in keys):
            self.change(unit.handle, "health", 0)
            self.set_status(unit.handle, DEAD)

    # The pool, and Taint.

    def draw(self, handle: str, amount: int, why: str) -> None:
        """Spends from the Quantum pool. Out of a fight there are no rounds, and each spending stands alone."""
        unit, limit = self[handle], spending_limit(self[handle])
        before = unit.tally("round-spent")
        if before + amount > limit:
            self.warn(f"{unit.label} can spend {limit} quantum a round, and this makes {before + amount}")
        self.spend(handle, "pool", amount, why)
        if unit["pool"] and not self[handle]["pool"]:
            self.taint(handle, 1, "an empty pool")
        if self.state.fighting:
            self.tally(handle, "round-spent", before + amount)
            if before < limit <= before + amount and unit.tally("rounds-at-limit") >= _FREE_ROUNDS_AT_LIMIT:
                self.taint(handle, 1, "more than 3 rounds at the limit")

    def taint(self, handle: str, amount: int, why: str) -> None:
        self.change(handle, "taint", self[handle]["taint"] + amount, why)
        gained, left = divmod(self[handle]["taint"], _TAINT_PER_PERMANENT)
        self.change(handle, "taint", left, "turned permanent")
        self.taint_for_good(handle, gained, "ten points of temporary Taint")

    def taint_for_good(self, handle: str, amount: int, why: str) -> None:
        self.change(handle, "permanent-taint", self[handle]["permanent-taint"] + amount, why)
        if amount and (level := aberration(self[handle]["permanent-taint"])):
            traits = plural(_NEGATIVE_TRAITS[level], "negative trait")
            self.emit(e.Reminded(handle, f"choose a {level}-level Aberration: {traits}, or the like"))

    # Rounds.

    def initiative_of(self, handle: str, key: str) -> int:
        return self[handle][self.state.category] + megas(self[handle], self.state.category)

    def round_ended(self) -> None:
        for handle, unit in self.state.units.items():
            at_limit = unit.tally("round-spent") >= spending_limit(unit)
            self.tally(handle, "rounds-at-limit", unit.tally("rounds-at-limit") + 1 if at_limit else 0)
            self.clear_tallies(handle, "round-")
            if unit.status == DYING and not unit.condition("treated"):
                self._bleed(unit)

    def round_began(self) -> None:
        self.arrange(self.state.units)

    def finish(self) -> None:
        super().finish()
        for handle in self.state.units:
            self.clear_tallies(handle, "round-", "rounds-")

    def expired(self, handle: str, condition: Condition) -> None:
        if condition.name == "concentrating" and self.state.fighting and not self.unable(self[handle]):
            self.maximize(handle, condition.amount)
        elif condition.name == "maximized":
            self.tag(handle, "backlash", "removed", condition.amount)

    def maximize(self, handle: str, spent: int) -> None:
        """Tags a unit as maximized. Outside a fight there are no rounds, so the tag stays until the backlash test."""
        until = "round" if self.state.fighting else "removed"
        self.tag(handle, "maximized", until, spent, rounds=self[handle]["quantum"] + spent)
