"""The campaign loop as commands, in the language of a fight's: `verb word… key=value… [!]`."""

from functools import partial
from random import Random
from typing import Any

from nova_tui.campaign import between, copies, fights, loop, mods
from nova_tui.campaign.calls import Call, CampaignVerb
from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.journal_commands import JOURNAL_VERBS
from nova_tui.campaign.ledger import Account, mission_ledger
from nova_tui.campaign.model import OUTCOMES, Campaign
from nova_tui.campaign.plan_commands import PLAN_VERBS
from nova_tui.combat.combat import Combat
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.core.syntax import Command
from nova_tui.core.text import one_of, quoted, slug, whole_number
from nova_tui.systems.nova.prep.builds import load_squad, read_build, read_changes
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.prep.mission_rolls import d6, roll_locale, roll_plan
from nova_tui.systems.nova.prep.missions import read_plan, read_zone


def run_command(file: CampaignFile, command: Command, rng: Random) -> None:
    name = one_of(command.verb, VERBS, "campaign command")
    verb = VERBS[name]
    # `carry` takes any key, since the fight that it amends may ask new questions.
    for key, _ in command.options if name != "carry" else ():
        one_of(key, verb.keys, "key")
    words = verb.words.split()
    most = len(command.words) if "…" in verb.words else len(words)
    if not sum(word[0] != "[" for word in words) <= len(command.words) <= most:
        raise Refusal(f"the command should read: {name} {verb.usage}")
    call = Call(file, command, rng)
    if name == "new":
        file.create(load_squad(file.lookup, call.word(0)).sparks if call.word(0) else ())
    elif name == "restore":
        _restore(call)
    else:
        file.change(lambda campaign: verb.act(call, campaign) or campaign)


def _restore(call: Call) -> None:
    """Restores a copy without reading the campaign first, since that may be broken or deleted."""
    folders, name = call.file.folders, call.file.name
    kept = copies.list_copies(folders, name)
    if not kept:
        raise Refusal(f"there is no copy of {quoted(name)}")
    copy = kept[whole_number(call.word(0), "the copy's number", 1, len(kept)) - 1]
    copies.restore(folders, name, copy)


def _mission(call: Call, campaign: Campaign) -> Campaign:
    rolled = roll_plan(call.rng, read_zone(call.option("zone")))
    return loop.brief(campaign, Fields(dict(call.command.options)).read(partial(read_plan, rolled)), call.word(0))


def _stakes(call: Call, campaign: Campaign) -> Campaign:
    mission = loop.under_way(campaign)
    reward, fallout = call.paragraphs("reward", mission.reward), call.paragraphs("fallout", mission.fallout)
    return loop.edit(campaign, reward=reward, fallout=fallout)


def _join(call: Call, campaign: Campaign) -> Campaign:
    build = call.file.lookup.entry("spark", call.word(0)).read(read_build)
    return loop.enlist(call.file.lookup, campaign, build, force=call.command.force)


def _mods(call: Call, campaign: Campaign) -> Campaign:
    wanted = read_changes(campaign.spark(call.word(0)), Fields({"mods": call.word(1)})).mods
    return loop.swap_mods(call.file.lookup, campaign, call.word(0), wanted, call.command.force)


def _replace(call: Call, campaign: Campaign) -> Campaign:
    build = campaign.spark(call.word(0))
    lost = mods.lost_mods(build, load_class(call.file.lookup, build.class_name))
    new = read_changes(evolve(build, mods=()), Fields({"mods": call.word(1)})).mods
    if not lost:
        raise Refusal(f"{build.name} has no mod that has gone missing")
    if len(new) != len(lost):
        raise Refusal(f"name one mod for each that is missing, in this order: {', '.join(lost)}")
    return loop.replace_mod(call.file.lookup, campaign, call.word(0), dict(zip(lost, new, strict=True)))


def _pilot(call: Call, campaign: Campaign) -> Campaign:
    build = campaign.spark(call.word(0))
    blank: dict[str, Any] = dict.fromkeys(dict(call.command.options), "")
    changed = read_changes(evolve(build, **blank), Fields(dict(call.command.options)))
    return loop.enlist(call.file.lookup, campaign, changed, build.name, call.command.force)


def _locale(call: Call, campaign: Campaign) -> Campaign:
    plan = loop.under_way(campaign).plan
    structure = one_of(call.word(0) or "".join(plan.structures[:1]), plan.structures, "Structure of this mission")
    return loop.edit(campaign, plan=evolve(plan, locales=(*plan.locales, roll_locale(d6(call.rng), structure))))


def _account(call: Call, campaign: Campaign) -> tuple[int, Account]:
    """The fight that the first word numbers, in the last mission or in that of `mission=`."""
    count = len(campaign.missions)
    if not count:
        raise Refusal(f"{campaign.name} has no mission yet")
    index = whole_number(call.option("mission") or str(count), "mission", 1, count) - 1
    ledger = mission_ledger(call.file.folders, campaign, index)
    return index, ledger.account(whole_number(call.word(0), "the fight's number", 1))


def _drifted(call: Call, campaign: Campaign) -> tuple[int, Account]:
    index, account = _account(call, campaign)
    if account.carried == account.due:
        raise Refusal(account.fault or f"fight {account.number} already begins as the fight before it ends")
    return index, account


def _carry(call: Call, campaign: Campaign) -> Campaign:
    index, account = _drifted(call, campaign)
    answers = [pair for pair in call.command.options if pair[0] not in _ANY_MISSION]
    with Combat.open(account.path, call.file.folders.content) as combat:
        combat.play(fights.revision(combat, account).with_options(answers).forced(call.command.force))
    return fights.remember(call.file.folders, campaign, index)


def _link(call: Call, campaign: Campaign) -> Campaign:
    index, account = _account(call, campaign)
    return fights.relink(call.file.folders, campaign, index, account.number, call.word(1))


def _forget(call: Call, campaign: Campaign) -> Campaign:
    index, account = _account(call, campaign)
    return fights.forget(campaign, index, account.number, call.command.force)


def _debrief(call: Call, campaign: Campaign) -> Campaign:
    campaign = fights.debrief(
        call.file.folders, campaign, one_of(call.word(0), OUTCOMES, "outcome"), call.command.force
    )
    return loop.edit(campaign, aftermath=call.paragraphs("aftermath", campaign.missions[-1].aftermath))


def _between(call: Call, campaign: Campaign) -> Campaign:
    return between.play(call.file.folders, campaign, evolve(call.command, verb=slug(call.command.verb)), call.rng)


_ANY_MISSION = ("mission",)
_PLAN = ("zone", "pool", "types", "factions", "elite", "themes", "structures")

VERBS = {
    "new": CampaignVerb(
        "[SQUAD]", (), "Starts the campaign, with its own copy of a squad.", lambda call, campaign: None
    ),
    "join": CampaignVerb("SPARK", (), "Adds a prepared Spark to the squad.", _join),
    "leave": CampaignVerb(
        "SPARK",
        (),
        "Takes a Spark out of the squad.",
        lambda call, c: loop.discharge(c, call.word(0), call.command.force),
    ),
    "pilot": CampaignVerb(
        "SPARK", ("player", "pilot", "pronouns", "description"), "Says who plays it, and who is inside it.", _pilot
    ),
    "absent": CampaignVerb(
        "SPARK", (), "It sits out from now on.", lambda call, c: loop.attend(c, call.word(0), present=False)
    ),
    "present": CampaignVerb(
        "SPARK", (), "It is back at the table.", lambda call, c: loop.attend(c, call.word(0), present=True)
    ),
    "mission": CampaignVerb("[NAME]", _PLAN, "Briefs a new mission, rolling each part that is not given.", _mission),
    "stakes": CampaignVerb("", ("reward", "fallout"), "Sets what the city gains or suffers.", _stakes),
    "mods": CampaignVerb("SPARK MOD,MOD", (), "Installs these of its mods in place of the others.", _mods),
    "replace": CampaignVerb("SPARK MOD,MOD", (), "Gives it these for the mods that its class has lost.", _replace),
    "deploy": CampaignVerb("", (), "Ends the Briefing.", lambda call, c: loop.deploy(c, call.command.force)),
    "locale": CampaignVerb("[STRUCTURE]", (), "Rolls where the Sparks go next.", _locale),
    **PLAN_VERBS,
    "roll": CampaignVerb("SPARK ATTRIBUTE", ("dice", "bonus", "best"), "Rolls an Attribute between fights.", _between),
    "harm": CampaignVerb("SPARK… N", (), "Deals Harm between fights.", _between),
    "heal": CampaignVerb("SPARK… N", (), "Gives back Health between fights, and wakes a dormant Spark.", _between),
    "fuel": CampaignVerb("SPARK… ±N", (), "Gives or takes Fuel between fights.", _between),
    "undo": CampaignVerb(
        "", (), "Takes back the last roll, harm, heal or fuel since the last fight.", lambda _, c: between.take_back(c)
    ),
    "carry": CampaignVerb("N", _ANY_MISSION, "Revises fight N to begin as the fights before it now end.", _carry),
    "keep": CampaignVerb(
        "N", _ANY_MISSION, "Leaves fight N as it began.", lambda call, c: fights.keep_old(c, *_drifted(call, c))
    ),
    "link": CampaignVerb("N SAVE", _ANY_MISSION, "Points fight N at another save.", _link),
    "forget": CampaignVerb("N", _ANY_MISSION, "Takes fight N out of its mission. The save stays.", _forget),
    "debrief": CampaignVerb("OUTCOME", ("aftermath",), "Ends the Deployment in success or failure.", _debrief),
    "unlock": CampaignVerb(
        "SPARK MOD",
        (),
        "Chooses its new mod.",
        lambda call, c: loop.unlock(call.file.lookup, c, call.word(0), call.word(1)),
    ),
    "close": CampaignVerb(
        "", (), "Ends the Debriefing.", lambda call, c: loop.close(call.file.lookup, c, call.command.force)
    ),
    "back": CampaignVerb(
        "",
        (),
        "Takes the last mission back a phase.",
        lambda call, c: loop.step_back(call.file.lookup, c, call.command.force),
    ),
    **JOURNAL_VERBS,
    "restore": CampaignVerb("N", (), "Goes back to a copy that `copies` lists.", lambda call, campaign: None),
}
