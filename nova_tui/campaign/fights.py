"""Starts a mission's fights, each as a save of its own, and brings a later one up to date with an earlier."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from nova_tui.campaign import loop, planning
from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.ledger import Account, mission_ledger, next_carry, save_path
from nova_tui.campaign.model import Campaign, Mission, MissionFight, Planned
from nova_tui.combat.combat import Combat
from nova_tui.core import limits, syntax
from nova_tui.core.errors import Refusal, SaveError
from nova_tui.core.immutable import evolve
from nova_tui.core.syntax import Command
from nova_tui.core.text import checked_name, slug
from nova_tui.storage.decoding import cause
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.prep.builds import FIELDS, Build
from nova_tui.systems.nova.prep.carry import Carry, standings
from nova_tui.systems.nova.prep.outlasting import write_kept
from nova_tui.systems.nova.system import SYSTEM as NOVA


def start(file: CampaignFile, wanted: Planned, force: bool = False) -> Path:
    """Sets up the next scene or fight and enters it in the mission, or does neither.

    If the plan has a part of the same name, that part counts as played from then on.
    """
    with file.locked():
        campaign, is_scene = file.read(), wanted.kind == "scene"
        mission = _mission_for_scene(campaign) if is_scene else loop.under_way(campaign, "deployment")
        downtime = mission.phase != "deployment"
        found = file.lookup.entry("encounter", wanted.encounter).name if wanted.encounter else ""
        name = checked_name(wanted.name or found or f"{wanted.kind.title()} {len(mission.fights) + 1}")
        loop.object_to(() if downtime else mission_ledger(file.folders, campaign).loose_ends(), force)
        save = _new_save(file.folders, campaign)
        path = save_path(file.folders, save)
        combat = _opened(path, file.folders)
        try:
            with combat:
                combat.play(Command("title", (name,)), sync=False)
                carried = set_up(combat, file.folders, campaign)
                for command in _opening(wanted):
                    combat.play(command)
            fight = MissionFight(name, save, carried, scene=is_scene, downtime=downtime)
            file.change(lambda now: _entered(now, fight))
        except Refusal:
            with suppress(OSError):
                path.unlink()
            raise
    return path


def set_up(combat: Combat, folders: Folders, campaign: Campaign) -> Carry:
    """Brings the squad into an empty combat as it now stands, and returns its figures."""
    mission = campaign.missions[-1]
    carry = next_carry(folders, campaign)
    for command in _squad(folders, campaign):
        combat.play(command, sync=False)
    combat.play(_mission(mission, carry.fitted_to(combat.of(NOVA).state.sparks)))
    return evolve(carry, sparks=standings(combat.of(NOVA).state))


def squad_as_it_stands(folders: Folders, campaign: Campaign) -> tuple[str, ...]:
    """The commands that would begin the next fight. Outside a Deployment the squad takes only what lasts."""
    is_deployed = campaign.current is not None and campaign.current.phase == "deployment"
    if not is_deployed and not next_carry(folders, campaign).kept:
        return tuple(map(str, _squad(folders, campaign)))
    combat = Combat(NOVA, folders.content)
    set_up(combat, folders, campaign)
    return tuple(step.command for _, step, _, _ in combat.walk())


def follow_attendance(folders: Folders, campaign: Campaign, account: Account, spark: str) -> None:
    """Has a Spark leave the last save, or come into it as it stands, so that the save agrees with the campaign."""
    build, carry = campaign.spark(spark), next_carry(folders, campaign)
    handle = slug(build.name)
    with Combat.open(account.path, folders.content) as combat:
        if build not in campaign.present:
            combat.play(Command("leave", (handle,), force=True))
        elif handle in combat.of(NOVA).state.departed:
            combat.play(Command("rejoin", (handle,), force=True))
        else:
            combat.play(_spark(build))
            own = Carry(account.carried.spent, carry.sparks, tuple(each for each in carry.kept if each.spark == handle))
            combat.play(_mission(campaign.missions[-1], own.fitted_to([combat.of(NOVA).state.units[handle]])))


def revision(combat: Combat, account: Account) -> Command:
    """The amendment that gives a fight the figures now due to it. Like any other, one undo takes it back."""
    old = syntax.command(combat.history.step(account.step).command)
    kept = tuple(pair for pair in old.options if pair[0] not in ("spent", "carry", "lasting"))
    return Command("amend", (str(account.step), str(evolve(old, options=(*kept, *_carried(account.due))))))


def remember(folders: Folders, campaign: Campaign, index: int) -> Campaign:
    """Copies each fight's starting figures from its save into the campaign, in case the save is lost."""
    for account in mission_ledger(folders, campaign, index).accounts:
        campaign = _with_fight(campaign, index, account.number, evolve(account.fight, carried=account.carried))
    return campaign


def keep_old(campaign: Campaign, index: int, account: Account) -> Campaign:
    """Records that the GM declined the new starting figures. If they change again, that is reported again."""
    return _with_fight(campaign, index, account.number, evolve(account.fight, declined=account.due))


def relink(folders: Folders, campaign: Campaign, index: int, number: int, save: str) -> Campaign:
    """Points a fight at another save, such as the one that `nova-tui recover` made."""
    mission = campaign.missions[index]
    old = mission.fight(number)
    changed = campaign.with_mission(
        index, planning.relinked(mission, old.save, save).with_fight(number, evolve(old, save=save))
    )
    if fault := mission_ledger(folders, changed, index).account(number).fault:
        raise Refusal(fault)
    return changed


def forget(campaign: Campaign, index: int, number: int, force: bool = False) -> Campaign:
    mission = campaign.missions[index]
    loop.object_to([f"{mission.fight(number).name} leaves the mission; its save is kept"], force)
    between = tuple(
        evolve(step, after_fight=step.after_fight - 1) if step.after_fight >= number else step
        for step in mission.between
    )
    journal = tuple(
        evolve(note, after_fight=note.after_fight - 1) if note.after_fight and note.after_fight >= number else note
        for note in mission.journal
    )
    rest = planning.relinked(mission, mission.fight(number).save, "").with_fight(number)
    return campaign.with_mission(index, evolve(rest, between=between, journal=journal))


def debrief(folders: Folders, campaign: Campaign, outcome: str, force: bool = False) -> Campaign:
    mission = loop.under_way(campaign, "deployment", "debriefing")
    accounts = mission_ledger(folders, campaign).accounts if mission.phase == "deployment" else ()
    loop.object_to((f"fight {each.number} is not finished" for each in accounts if each.unfinished), force)
    return loop.debrief(campaign, outcome)


def _mission_for_scene(campaign: Campaign) -> Mission:
    """The mission that a new scene belongs to. After its Deployment, a mission takes the downtime's scenes too."""
    if not campaign.missions or campaign.missions[-1].phase == "briefing":
        raise Refusal("a scene belongs to a Deployment or to the downtime after one; deploy first")
    return campaign.missions[-1]


def _opening(wanted: Planned) -> Iterator[Command]:
    if wanted.encounter:
        yield Command("encounter", (wanted.encounter,), force=True)
    if wanted.kind == "scene":
        yield Command("scene")
    yield from (Command("note", (line,)) for line in wanted.note_lines)


def _entered(campaign: Campaign, fight: MissionFight) -> Campaign:
    mission = _mission_for_scene(campaign) if fight.downtime else loop.under_way(campaign)
    if not fight.downtime and (planned := planning.find_planned(mission, fight.name)):
        mission = planning.replace(mission, fight.name, evolve(planned, save=fight.save, skipped=False))
    return campaign.with_mission(-1, evolve(mission, fights=(*mission.fights, fight)))


def _with_fight(campaign: Campaign, index: int, number: int, fight: MissionFight) -> Campaign:
    return campaign.with_mission(index, campaign.missions[index].with_fight(number, fight))


def _squad(folders: Folders, campaign: Campaign) -> tuple[Command, ...]:
    return (*_house_rules(folders, campaign), *map(_spark, campaign.present))


def _spark(build: Build) -> Command:
    """The command that adds a Spark. It is forced, since the GM accepted any broken rule when the Spark joined."""
    values = (
        (key, ",".join(value) if isinstance(value := getattr(build, key), tuple) else str(value)) for key in FIELDS
    )
    return Command("spark", (build.name, build.class_name), tuple(pair for pair in values if pair[1]), force=True)


def _mission(mission: Mission, carry: Carry) -> Command:
    if mission.phase in ("debriefing", "done"):
        return Command("mission", ("Downtime",), _carried(carry))
    themes = [("themes", ",".join(mission.plan.themes))] if mission.plan.themes else []
    return Command("mission", (mission.name,), (("pool", str(mission.plan.pool)), *themes, *_carried(carry)))


def _carried(carry: Carry) -> tuple[tuple[str, str], ...]:
    sparks = "; ".join(map(str, carry.sparks))
    return ("spent", str(carry.spent)), ("carry", sparks), ("lasting", write_kept(carry.kept))


def _house_rules(folders: Folders, campaign: Campaign) -> Iterator[Command]:
    """The commands that give a new fight the house rules of the campaign's last one."""
    fought = [index for index, mission in enumerate(campaign.missions) if mission.fights][-1:]
    states = [each.state for n in fought for each in mission_ledger(folders, campaign, n).accounts if each.state]
    return (Command("rule", rule) for state in states[-1:] for rule in state.rules.items())


def _new_save(folders: Folders, campaign: Campaign) -> str:
    """Creates an empty file, so that the name is this fight's alone and the file is ours to delete."""
    # The name of a save that is lost stays taken, since it may yet be put back.
    taken = {fight.save for mission in campaign.missions for fight in mission.fights}
    stem = f"{slug(campaign.name)[: limits.NAME_LENGTH // 2]}-{len(campaign.missions)}"
    names = (f"{stem}-{number}" for number in count(len(campaign.missions[-1].fights) + 1))
    return next(name for name in names if name not in taken and _created(save_path(folders, name)))


def _opened(path: Path, folders: Folders) -> Combat:
    try:
        return Combat.open(path, folders.content)
    except Refusal:
        # If the file is not empty, another nova-tui opened it first, and it must be left alone.
        with suppress(OSError):
            if not path.stat().st_size:
                path.unlink()
        raise


def _created(path: Path) -> bool:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            return True
    except OSError as error:
        raise SaveError(f"{path} cannot be opened for writing: {cause(error)}") from None
    return False
