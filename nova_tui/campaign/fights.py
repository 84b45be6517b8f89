"""Starts a mission's fights, each as a save of its own, and brings a later one up to date with an earlier."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from attrs import evolve

from nova_tui.campaign import loop
from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.ledger import Account, read_ledger, save_path
from nova_tui.campaign.model import Campaign, Mission, MissionFight
from nova_tui.combat.combat import Combat
from nova_tui.core import limits, syntax
from nova_tui.core.errors import Refusal, SaveError
from nova_tui.core.syntax import Command
from nova_tui.core.text import checked_name, slug
from nova_tui.storage.decoding import cause
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.prep.builds import FIELDS, Build
from nova_tui.systems.nova.prep.carry import Carry, standings
from nova_tui.systems.nova.system import SYSTEM as NOVA


def start_fight(file: CampaignFile, name: str = "", encounter: str = "", force: bool = False) -> Path:
    """Sets up the next fight and enters it in the mission, or does neither."""
    with file.locked():
        campaign = file.read()
        mission = loop.under_way(campaign, "deployment")
        found = file.lookup.entry("encounter", encounter).name if encounter else ""
        name = checked_name(name or found or f"Fight {len(mission.fights) + 1}")
        loop.object_to(read_ledger(file.folders, mission).loose_ends(), force)
        save = _new_save(file.folders, campaign)
        path = save_path(file.folders, save)
        combat = _opened(path, file.folders)
        try:
            with combat:
                combat.play(Command("title", (name,)), sync=False)
                fight = MissionFight(name, save, set_up(combat, file.folders, campaign))
                if encounter:
                    combat.play(Command("encounter", (encounter,), force=True))
            file.change(lambda now: loop.edit(now, fights=(*loop.under_way(now).fights, fight)))
        except Refusal:
            with suppress(OSError):
                path.unlink()
            raise
    return path


def set_up(combat: Combat, folders: Folders, campaign: Campaign) -> Carry:
    """Brings the squad into an empty combat as it now stands, and returns its figures."""
    mission = loop.under_way(campaign, "deployment")
    carry = read_ledger(folders, mission).carry
    for command in _squad(folders, campaign):
        combat.play(command, sync=False)
    combat.play(_mission(mission, carry.fitted_to(combat.of(NOVA).state.sparks)))
    return Carry(carry.spent, standings(combat.of(NOVA).state))


def squad_as_it_stands(folders: Folders, campaign: Campaign) -> tuple[str, ...]:
    """The commands that would begin the next fight. Only a mission in Deployment carries figures into it."""
    if campaign.current is None or campaign.current.phase != "deployment":
        return tuple(map(str, _squad(folders, campaign)))
    combat = Combat(NOVA, folders.content)
    set_up(combat, folders, campaign)
    return tuple(step.command for _, step, _, _ in combat.walk())


def revision(combat: Combat, account: Account) -> Command:
    """The amendment that gives a fight the figures now due to it. Like any other, one undo takes it back."""
    old = syntax.command(combat.history.step(account.step).command)
    kept = tuple(pair for pair in old.options if pair[0] not in ("spent", "carry"))
    return Command("amend", (str(account.step), str(evolve(old, options=(*kept, *_carried(account.due))))))


def remember(folders: Folders, campaign: Campaign, index: int) -> Campaign:
    """Copies each fight's starting figures from its save into the campaign, in case the save is lost."""
    for account in read_ledger(folders, campaign.missions[index]).accounts:
        campaign = _with_fight(campaign, index, account.number, evolve(account.fight, carried=account.carried))
    return campaign


def keep_old(campaign: Campaign, index: int, account: Account) -> Campaign:
    """Records that the GM declined the new starting figures. If they change again, that is reported again."""
    return _with_fight(campaign, index, account.number, evolve(account.fight, declined=account.due))


def relink(folders: Folders, campaign: Campaign, index: int, number: int, save: str) -> Campaign:
    """Points a fight at another save, such as the one that `nova-tui recover` made."""
    changed = _with_fight(campaign, index, number, evolve(campaign.missions[index].fight(number), save=save))
    if fault := read_ledger(folders, changed.missions[index]).account(number).fault:
        raise Refusal(fault)
    return changed


def forget(campaign: Campaign, index: int, number: int, force: bool = False) -> Campaign:
    mission = campaign.missions[index]
    loop.object_to([f"{mission.fight(number).name} leaves the mission; its save is kept"], force)
    between = tuple(
        evolve(step, after_fight=step.after_fight - 1) if step.after_fight >= number else step
        for step in mission.between
    )
    return campaign.with_mission(index, evolve(mission.with_fight(number), between=between))


def debrief(folders: Folders, campaign: Campaign, outcome: str, force: bool = False) -> Campaign:
    mission = loop.under_way(campaign, "deployment", "debriefing")
    accounts = read_ledger(folders, mission).accounts if mission.phase == "deployment" else ()
    loop.object_to((f"fight {each.number} is not finished" for each in accounts if each.unfinished), force)
    return loop.debrief(campaign, outcome)


def _with_fight(campaign: Campaign, index: int, number: int, fight: MissionFight) -> Campaign:
    return campaign.with_mission(index, campaign.missions[index].with_fight(number, fight))


def _squad(folders: Folders, campaign: Campaign) -> tuple[Command, ...]:
    return (*_house_rules(folders, campaign), *map(_spark, campaign.sparks))


def _spark(build: Build) -> Command:
    """The command that adds a Spark. It is forced, since the GM accepted any broken rule when the Spark joined."""
    values = (
        (key, ",".join(value) if isinstance(value := getattr(build, key), tuple) else str(value)) for key in FIELDS
    )
    return Command("spark", (build.name, build.class_name), tuple(pair for pair in values if pair[1]), force=True)


def _mission(mission: Mission, carry: Carry) -> Command:
    themes = [("themes", ",".join(mission.plan.themes))] if mission.plan.themes else []
    return Command("mission", (mission.name,), (("pool", str(mission.plan.pool)), *themes, *_carried(carry)))


def _carried(carry: Carry) -> tuple[tuple[str, str], ...]:
    return ("spent", str(carry.spent)), ("carry", "; ".join(map(str, carry.sparks)))


def _house_rules(folders: Folders, campaign: Campaign) -> Iterator[Command]:
    """A new fight takes the house rules of the campaign's last one."""
    fought = [mission for mission in campaign.missions if mission.fights]
    states = [each.state for mission in fought[-1:] for each in read_ledger(folders, mission).accounts if each.state]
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
        # If it has something in it, another nova-tui opened it first, and it is theirs.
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
