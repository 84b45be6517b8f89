"""Follows a mission through its saves: how each fight stands, and whether it still fits the ones before it."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from attrs import evolve, frozen

from nova_tui.campaign.model import BetweenStep, Mission, MissionFight
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.errors import Refusal
from nova_tui.storage.folders import SUFFIX, Folders
from nova_tui.systems.nova.events import UnitRemoved
from nova_tui.systems.nova.objectives.model import Objective
from nova_tui.systems.nova.prep.carry import Carry, Standing, differences, standings
from nova_tui.systems.nova.state import State, Unit
from nova_tui.systems.nova.system import SYSTEM as NOVA


@frozen
class Account:
    """What one fight's save says now."""

    number: int
    fight: MissionFight
    path: Path
    #: Why the save cannot be used. There is no state then.
    fault: str = ""
    state: State | None = None
    #: The number of the save's `mission` step, and the figures that this step carried into the fight.
    step: int = 0
    carried: Carry = Carry()
    #: The figures that the fight would begin with if it were started today.
    due: Carry = Carry()
    #: How each Spark that took part stands now.
    ending: tuple[Standing, ...] = ()

    @property
    def drift(self) -> list[str]:
        """How today's starting figures differ from those that the fight began with. Empty if the GM declined them."""
        return [] if self.due == self.fight.declined else differences(self.carried, self.due)

    @property
    def objectives(self) -> Mapping[str, Objective]:
        return self.state.objectives if self.state else {}

    @property
    def unfinished(self) -> bool:
        return self.state is not None and self.state.phase != "over"

    @property
    def status(self) -> str:
        if self.state is None:
            return "save unusable" if self.path.exists() else "save missing"
        return {"setup": "not started", "over": "over"}.get(self.state.phase, f"round {self.state.round}")


@frozen
class Ledger:
    accounts: tuple[Account, ...]
    #: What the next fight begins with.
    carry: Carry

    def account(self, number: int) -> Account:
        if not 1 <= number <= len(self.accounts):
            raise Refusal(f"there is no fight {number}; the mission has {len(self.accounts)}")
        return self.accounts[number - 1]

    def loose_ends(self) -> list[str]:
        """What the GM should know before going on to another fight."""
        found = []
        for account in self.accounts:
            if account.unfinished:
                found.append(f"fight {account.number} is not finished")
            if account.drift:
                found.append(f"fight {account.number} began with figures that have since changed")
        if self.accounts and self.accounts[-1].fault:
            found.append(f"fight {len(self.accounts)} cannot be read, so the squad goes on as it began that fight")
        return found


def save_path(folders: Folders, save: str) -> Path:
    """Unlike a name on the command line, it never depends on the working folder."""
    path = folders.saves / Path(save).expanduser()
    return path if path.suffix == SUFFIX else Path(f"{path}{SUFFIX}")


def read_ledger(folders: Folders, mission: Mission) -> Ledger:
    """Reads each fight's save. After a Spark is renamed, `carry` has its new handle and an `Account` its save's."""
    accounts: list[Account] = []
    carry, known = _after_steps(Carry(), mission.steps_after(0), {}), True
    units: dict[str, Unit] = {}
    for number, fight in enumerate(mission.fights, 1):
        renamed = dict(fight.renamed)
        due = Carry(carry.spent, _renamed(carry.sparks, {new: old for old, new in fight.renamed}))
        account = _account(number, fight, save_path(folders, fight.save), due if known else None)
        accounts.append(account)
        state, known = account.state, account.state is not None
        if state:
            carry = carry.followed_by(account.due.spent + state.enemy_health, _renamed(account.ending, renamed))
            units |= {renamed.get(spark.handle, spark.handle): spark for spark in state.sparks}
        else:
            carry = carry.followed_by(fight.carried.spent, _renamed(fight.carried.sparks, renamed))
        carry = _after_steps(carry, mission.steps_after(number), units)
    return Ledger(tuple(accounts), carry)


def _renamed(sparks: Iterable[Standing], handles: Mapping[str, str]) -> tuple[Standing, ...]:
    return tuple(evolve(each, spark=handles.get(each.spark, each.spark)) for each in sparks)


def _after_steps(carry: Carry, steps: Iterable[BetweenStep], units: Mapping[str, Unit]) -> Carry:
    """The carry after the steps between two fights. `units` gives the maxima of the Sparks that have fought."""
    for step in steps:
        pairs = zip(step.was, step.now, strict=True)
        changed = [_changed(carry.of(was.spark) or was, was, now, units.get(was.spark)) for was, now in pairs]
        carry = carry.followed_by(carry.spent, changed)
    return carry


def _changed(standing: Standing, was: Standing, now: Standing, unit: Unit | None) -> Standing:
    """Applies the change from `was` to `now` to `standing`, which differs from `was` if a fight has been amended."""
    if standing == was:
        return now
    if standing.dead:
        return standing
    health, fuel = standing.health + now.health - was.health, standing.fuel + now.fuel - was.fuel
    if unit:
        health, fuel = min(health, max(unit.max_health, now.health)), min(fuel, max(unit.max_fuel, now.fuel))
    return evolve(standing, health=max(0, health), fuel=max(0, fuel))


def _account(number: int, fight: MissionFight, path: Path, carry: Carry | None) -> Account:
    """With no `carry`, the previous fight's save is lost, so this one's starting figures cannot be checked."""
    try:
        past = CombatHistory.read(path).of(NOVA)
        step = _mission_step(past)
    except Refusal as refusal:
        return Account(number, fight, path, str(refusal), carried=fight.carried, due=fight.carried)
    start = past.history.state_after(step)
    carried = Carry(start.mission.spent, standings(start))
    due = carry.fitted_to(start.sparks) if carry else carried
    return Account(number, fight, path, "", past.state, step, carried, due, _ending(past, step))


def _ending(past: CombatHistory[State], first_step: int) -> tuple[Standing, ...]:
    """A Spark that was removed from the fight keeps the figures with which it left."""
    figures: dict[str, Standing] = {}
    for number in range(first_step + 1, len(past) + 1):
        if any(isinstance(event, UnitRemoved) for event in past.history.step(number).events):
            figures |= {each.spark: each for each in standings(past.history.state_after(number - 1))}
    figures |= {each.spark: each for each in standings(past.state)}
    return tuple(figures.values())


def _mission_step(past: CombatHistory) -> int:
    steps = range(1, len(past) + 1) if past.system.id == "nova" else ()
    for number in steps:
        if past.history.step(number).command.split()[:1] == ["mission"]:
            return number
    raise Refusal(f"{past.path} has no `mission` step; if its set-up was undone, open it and redo")
