"""Starts a mission's fights, each as a save of its own, and brings a later one up to date with an earlier."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from attrs import evolve

from nova_tui.campaign import loop
from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.ledger import Account, read_ledger, save_path
from nova_tui.campaign.model import Campaign, Mission, MissionFight
from nova_tui.combat.combat import Combat
from nova_tui.core import limits, syntax
from nova_tui.core.errors import Refusal
from nova_tui.core.syntax import Command
from nova_tui.core.text import checked_name, slug
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.prep.builds import FIELDS, Build
from nova_tui.systems.nova.prep.carry import Carry, standings


def start_fight(file: CampaignFile, name: str = "", encounter: str = "", force: bool = False) -> Path:
    """Sets up the next fight and enters it in the mission, or does neither."""
    campaign = file.read()
    mission = loop.under_way(campaign, "deployment")
    ledger = read_ledger(file.folders, mission)
    found = file.lookup.entry("encounter", encounter).name if encounter else ""
    name = checked_name(name or found or f"Fight {len(mission.fights) + 1}")
    loop.object_to(ledger.loose_ends(), force)
    setup = [Command("title", (name,)), *_house_rules(file.folders, campaign), *map(_spark, campaign.sparks)]
    save = _free_save(file.folders, campaign)
    path = save_path(file.folders, save)
    try:
        with Combat.open(path, file.folders.content) as combat:
            for command in setup:
                combat.play(command, sync=False)
            combat.play(_mission(mission, ledger.carry.fitted_to(combat.state.sparks)))
            fight = MissionFight(name, save, Carry(ledger.carry.spent, standings(combat.state)))
            if encounter:
                combat.play(Command("encounter", (encounter,), force=True))
        file.change(lambda now: loop.edit(now, fights=(*loop.under_way(now).fights, fight)))
    except Refusal:
        if path.is_file():
            path.unlink()
        raise
    return path


def revision(combat: Combat, account: Account) -> Command:
    """The amendment that gives a fight the figures now due to it. Like any other, one undo takes it back."""
    old = syntax.command(combat.history.step(account.step).command)
    kept = tuple(pair for pair in old.options if pair[0] not in ("spent", "carry"))
    return Command("amend", (str(account.step), str(evolve(old, options=(*kept, *_carried(account.due))))))


def remember(folders: Folders, campaign: Campaign, index: int) -> Campaign:
    """Notes what each fight's save now says it began with, against the day that the save is lost."""
    for account in read_ledger(folders, campaign.missions[index]).accounts:
        campaign = _with_fight(campaign, index, account.number, carried=account.carried)
    return campaign


def keep_old(campaign: Campaign, index: int, account: Account) -> Campaign:
    """Only these very figures are declined: a further change is reported again."""
    return _with_fight(campaign, index, account.number, declined=account.due)


def relink(folders: Folders, campaign: Campaign, index: int, number: int, save: str) -> Campaign:
    """Points a fight at another save, such as the one that `nova-tui recover` made."""
    changed = _with_fight(campaign, index, number, save=save)
    if fault := read_ledger(folders, changed.missions[index]).account(number).fault:
        raise Refusal(fault)
    return changed


def forget(campaign: Campaign, index: int, number: int, force: bool = False) -> Campaign:
    mission = campaign.missions[index]
    loop.object_to([f"{mission.fight(number).name} leaves the mission; its save is kept"], force)
    return campaign.with_mission(index, mission.with_fight(number))


def debrief(folders: Folders, campaign: Campaign, outcome: str, force: bool = False) -> Campaign:
    mission = loop.under_way(campaign, "deployment", "debriefing")
    accounts = read_ledger(folders, mission).accounts if mission.phase == "deployment" else ()
    loop.object_to((f"fight {each.number} is not finished" for each in accounts if each.unfinished), force)
    return loop.debrief(campaign, outcome)


def _with_fight(campaign: Campaign, index: int, number: int, **changes: Any) -> Campaign:
    mission = campaign.missions[index]
    return campaign.with_mission(index, mission.with_fight(number, evolve(mission.fight(number), **changes)))


def _spark(build: Build) -> Command:
    """Forced, since a build that breaks a rule was overruled when it joined."""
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
    """A table keeps the house rules of its last fight."""
    fought = [mission for mission in campaign.missions if mission.fights]
    states = [each.state for mission in fought[-1:] for each in read_ledger(folders, mission).accounts if each.state]
    return (Command("rule", rule) for state in states[-1:] for rule in state.rules.items())


def _free_save(folders: Folders, campaign: Campaign) -> str:
    """Never the name of a save that is lost, which may yet be put back."""
    taken = {fight.save for mission in campaign.missions for fight in mission.fights}
    stem = f"{slug(campaign.name)[: limits.NAME_LENGTH // 2]}-{len(campaign.missions)}"
    names = (f"{stem}-{number}" for number in count(len(campaign.missions[-1].fights) + 1))
    return next(name for name in names if name not in taken and not save_path(folders, name).exists())
