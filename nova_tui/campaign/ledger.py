"""Follows a mission through its saves: how each fight stands, and whether it still fits the ones before it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from attrs import frozen

from nova_tui.campaign.model import BetweenStep, Campaign, Mission, MissionFight
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.storage.disk import Stamp, stamp_of
from nova_tui.storage.folders import SUFFIX, Folders
from nova_tui.systems.nova.events import Noted, UnitRemoved
from nova_tui.systems.nova.objectives.model import Objective
from nova_tui.systems.nova.prep.carry import Carry, Standing, differences, standings
from nova_tui.systems.nova.prep.outlasting import (
    Kept,
    after_the_mission,
    kept_in,
    read_kept,
    sparks_ever_in,
    together,
    with_handles,
)
from nova_tui.systems.nova.state import State, Unit
from nova_tui.systems.nova.system import SYSTEM as NOVA

#: Enough for every save of a long campaign.
_SAVES_REMEMBERED = 512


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
    #: What outlasts the fight.
    kept: tuple[Kept, ...] = ()
    #: What the GM noted during the fight.
    notes: tuple[Noted, ...] = ()

    @property
    def is_scene(self) -> bool:
        if self.state is None or self.state.phase == "setup":
            return self.fight.scene
        return not self.state.round

    @property
    def title(self) -> str:
        return f"{'Scene' if self.is_scene else 'Fight'} {self.number}"

    @property
    def drift(self) -> list[str]:
        """How today's starting figures differ from those that the fight began with. Empty if the GM declined them."""
        return [] if self.due == self.fight.declined else differences(self.carried, self.due)

    @property
    def objectives(self) -> Mapping[str, Objective]:
        return self.state.objectives if self.state else {}

    @property
    def unfinished(self) -> bool:
        """Whether the fight is still under way. A scene needs no ending, so it is never unfinished."""
        return self.state is not None and self.state.phase != "over" and not self.is_scene

    @property
    def status(self) -> str:
        if self.state is None:
            return "save unusable" if self.path.exists() else "save missing"
        if self.is_scene:
            return "scene"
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
                found.append(f"{account.title.lower()} began with figures that have since changed")
        if self.accounts and self.accounts[-1].fault:
            found.append(f"fight {len(self.accounts)} cannot be read, so the squad goes on as it began that fight")
        return found


def save_path(folders: Folders, save: str) -> Path:
    """The path of a save that a campaign names. Unlike on the command line, the working folder plays no part."""
    path = folders.saves / Path(save).expanduser()
    return path if path.suffix == SUFFIX else Path(f"{path}{SUFFIX}")


def find_fight(folders: Folders, campaign: Campaign, path: Path) -> tuple[int, int] | None:
    """The index of the mission that a save belongs to, and its number there."""
    for index, mission in enumerate(campaign.missions):
        for number, fight in enumerate(mission.fights, 1):
            own = save_path(folders, fight.save)
            if own.name == path.name and own.resolve() == path.resolve():
                return index, number
    return None


def mission_ledger(folders: Folders, campaign: Campaign, index: int = -1) -> Ledger:
    """A mission's ledger, from its saves and the last save before it, which holds all that lasts for the campaign."""
    index %= len(campaign.missions)
    earlier = [fight for mission in campaign.missions[:index] for fight in mission.fights]
    for fight in reversed(earlier):
        path = save_path(folders, fight.save)
        with suppress(Refusal):
            kept = with_handles(_read_save(path, stamp_of(path)).kept_after, dict(fight.renamed))
            return _read_ledger(folders, campaign.missions[index], after_the_mission(kept), fight is earlier[-1])
    return _read_ledger(folders, campaign.missions[index], (), not earlier)


def _read_ledger(folders: Folders, mission: Mission, kept: tuple[Kept, ...], known: bool) -> Ledger:
    """Follows the carry through a mission's saves. `known` is whether the last save before the mission was read.

    After a Spark is renamed, the ledger's `carry` has its new handle, and an `Account` the handle in its save.
    """
    accounts: list[Account] = []
    carry = _after_steps(Carry(kept=kept), mission.steps_after(0), {})
    units: dict[str, Unit] = {}
    for number, fight in enumerate(mission.fights, 1):
        renamed, as_saved = dict(fight.renamed), {new: old for old, new in fight.renamed}
        due = at_home(carry) if fight.downtime else carry
        due = Carry(due.spent, _renamed(due.sparks, as_saved), with_handles(due.kept, as_saved))
        account = _account(number, fight, save_path(folders, fight.save), due, known)
        accounts.append(account)
        state, known = account.state, account.state is not None
        if state:
            # What lasts for the mission stays in reach, in case the mission is taken back to its Deployment.
            unused = [each for each in carry.kept if each not in at_home(carry).kept] if fight.downtime else []
            carry = evolve(carry, kept=together(with_handles(account.kept, renamed), unused))
        if state and not fight.downtime:
            carry = carry.followed_by(account.due.spent + state.enemy_health, _renamed(account.ending, renamed))
            units |= {renamed.get(spark.handle, spark.handle): spark for spark in state.sparks}
        elif not fight.downtime:
            carry = carry.followed_by(fight.carried.spent, _renamed(fight.carried.sparks, renamed))
        carry = _after_steps(carry, mission.steps_after(number), units)
    return Ledger(tuple(accounts), carry)


def at_home(carry: Carry) -> Carry:
    """The carry after the mission: Health and Fuel are full, and only what lasts for the campaign is left."""
    return Carry(kept=after_the_mission(carry.kept))


def next_carry(folders: Folders, campaign: Campaign) -> Carry:
    """What the squad would take into a save that was set up now."""
    if not campaign.missions:
        return Carry()
    carry = mission_ledger(folders, campaign).carry
    return carry if campaign.missions[-1].phase in ("briefing", "deployment") else at_home(carry)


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


def _account(number: int, fight: MissionFight, path: Path, carry: Carry, known: bool) -> Account:
    """One fight's account. Unless `known`, the save before is lost, so what was carried from it cannot be checked."""
    try:
        save = _read_save(path, stamp_of(path))
    except Refusal as refusal:
        return Account(number, fight, path, str(refusal), carried=fight.carried, due=fight.carried)
    carried = Carry(save.start.mission.spent, standings(save.start), save.kept_before or ())
    # A save of 1.0 or 1.1 was offered nothing that lasts, so it is not out of step for lacking it.
    if not known or save.kept_before is None:
        carry = evolve(carry, kept=carried.kept)
    due = carry.fitted_to(save.start.sparks) if known or number == 1 else carried
    return Account(number, fight, path, "", save.end, save.step, carried, due, save.ending, save.kept_after, save.notes)


@frozen
class _Save:
    """What a campaign needs of a save. `start` is the state after its `mission` step, which has the number `step`."""

    step: int
    start: State
    end: State
    ending: tuple[Standing, ...]
    kept_before: tuple[Kept, ...] | None
    kept_after: tuple[Kept, ...]
    notes: tuple[Noted, ...]


@lru_cache(maxsize=_SAVES_REMEMBERED)
def _read_save(path: Path, stamp: Stamp) -> _Save:
    """Reads a save. `stamp` is only part of the cache's key, so that a save which has changed is read again."""
    past = CombatHistory.read(path).of(NOVA)
    step = _mission_step(past)
    notes = tuple(_notes(past))
    lasting = dict(syntax.command(past.history.step(step).command).options).get("lasting")
    before = None if lasting is None else read_kept(lasting)
    took_part = ("", *(spark.handle for spark in sparks_ever_in(past.state)))
    after = together(kept_in(past.state), (each for each in before or () if each.spark not in took_part))
    return _Save(step, past.history.state_after(step), past.state, _ending(past, step), before, after, notes)


def _notes(past: CombatHistory[State]) -> Iterator[Noted]:
    """What the GM has written or told. The notes that come with an encounter are not the story of the evening."""
    for step in map(past.history.step, range(1, len(past) + 1)):
        for event in step.events:
            is_note = isinstance(event, Noted) and event.kind == "note" and syntax.command(step.command).verb == "note"
            if isinstance(event, Noted) and (is_note or event.kind == "shared"):
                yield event


def _ending(past: CombatHistory[State], first_step: int) -> tuple[Standing, ...]:
    """Each Spark's figures at the end of a save. One that was removed keeps the figures with which it left."""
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
