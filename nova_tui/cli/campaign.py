"""`nova-tui campaign`: lists the campaigns, shows one, or runs one command of the campaign loop."""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from random import Random
from typing import Any

from attrs import asdict

from nova_tui.campaign import copies, mods
from nova_tui.campaign.commands import VERBS, run_command
from nova_tui.campaign.file import CampaignFile, list_campaigns
from nova_tui.campaign.journal import read_chapter
from nova_tui.campaign.ledger import Account, Ledger, mission_ledger
from nova_tui.campaign.model import CITY_KINDS, Campaign, Mission
from nova_tui.cli.export import export_story
from nova_tui.cli.mission import plan_lines
from nova_tui.core.errors import Objection, Refusal
from nova_tui.core.syntax import Command
from nova_tui.core.text import clean, paragraphs, slug
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.prep.carry import Carry
from nova_tui.systems.nova.prep.missions import plan_json
from nova_tui.systems.nova.prep.tables import build_table

_EXPORT = "export [-o FILE] [--format md|html] [--players]"


def campaign(options: Namespace, folders: Folders) -> int:
    if options.words and slug(options.words[0]) == "export":
        if options.words[1:] or options.json:
            raise Refusal(f"the command should read: {_EXPORT}")
        return export_story(options, folders, options.name)
    if options.output or options.format or options.players:
        raise Refusal(f"-o, --format and --players go with: nova-tui campaign NAME {_EXPORT}")
    if options.name is None:
        return _list(folders, options.json)
    if [options.name, *options.words][-1] == "help" and len(options.words) < 2:
        print(*(f"{name} {verb.usage}".strip() + f"\n    {verb.help}" for name, verb in VERBS.items()), sep="\n")
        print("journal\n    Prints the journal.\ncopies\n    Lists the automatic copies of its file.")
        print(f"{_EXPORT}\n    Writes the story so far.")
        return 0
    file, verb = CampaignFile(folders, options.name), slug("".join(options.words[:1]))
    if verb in _LISTINGS:
        if options.words[1:] or options.json:
            raise Refusal(f"the command should read: {verb}")
        print(*map(clean, _LISTINGS[verb](file)), sep="\n")
        return 0
    try:
        if options.words:
            run_command(file, _command(options.words, options.force), Random(options.seed))
    except Objection as objection:
        raise Refusal(f"{objection} (add --force to overrule)") from None
    _show(folders, file.read(), options.json)
    if warning := file.warning():
        print(clean(warning), file=sys.stderr)
    if verb == "deploy" and not options.json:
        for idle in mods.left_behind(file.lookup, file.read()):
            print(f"\n{idle}; `back` and `mods` can still do that.")
    return 0


def _journal(file: CampaignFile) -> Iterator[str]:
    campaign = file.read()
    for number in range(len(campaign.missions) + 1):
        chapter = read_chapter(file.folders, campaign, number)
        yield chapter.title
        for entry in chapter.entries:
            label = entry.label or ("Note" if entry.shared else "Secret")
            yield from _labelled(label, "\n".join((entry.headline, *entry.details)))


def _copies(file: CampaignFile) -> Iterator[str]:
    kept = copies.list_copies(file.folders, file.name)
    for number, copy in enumerate(kept, 1):
        yield f"{number:>2}  {copy.when}  {copies.describe_copy(file.folders, file.name, copy)}"
    yield "`restore N` goes back to one." if kept else f"There is no copy of {file.name} yet."


_LISTINGS = {"journal": _journal, "copies": _copies}


def _command(arguments: list[str], force: bool) -> Command:
    """Builds a command from arguments that the shell has already split and unquoted."""
    verb, *rest = map(paragraphs, arguments)
    # A note keeps its line breaks, and may look like `key=value`.
    prose, rest = (rest[:1], rest[1:]) if slug(verb) == "note" else ([], rest)
    pairs = {word: re.fullmatch(r"([\w.-]+)=(.*)", word, re.DOTALL) for word in rest}
    words = tuple(clean(word) for word in rest if not pairs[word] and word != "!")
    options = ((".".join(map(slug, pair[1].split("."))), pair[2]) for word in rest if (pair := pairs[word]))
    return Command(verb, (*prose, *words), tuple(options), force or "!" in rest)


def _list(folders: Folders, as_json: bool) -> int:
    campaigns, faults = list_campaigns(folders)
    for each in campaigns:
        print(json.dumps(_json(folders, each), ensure_ascii=False) if as_json else f"{each.name}: {each.progress}")
    for fault in faults:
        print(clean(fault), file=sys.stderr)
    if not (campaigns or faults or as_json):
        print("No campaigns yet. Try `nova-tui campaign NAME new first-light`.")
    return 1 if faults else 0


def _show(folders: Folders, shown: Campaign, as_json: bool) -> None:
    if as_json:
        print(json.dumps(_json(folders, shown), ensure_ascii=False))
        return
    print(f"{shown.name}: {shown.progress}")
    for line in shown.notes.splitlines():
        print(f"  {line}".rstrip())
    for build in shown.sparks:
        away = "" if build in shown.present else " (absent)"
        print(f"  {build.name} ({build.class_name}): {', '.join(build.mods) or 'no mods'}{away}")
    for kind, title in {"city": "City", **CITY_KINDS}.items():
        for line in _labelled(title, ", ".join(e.name for e in (shown.city, *shown.in_city) if e.kind == kind)):
            print(line)
    for number, mission in enumerate(shown.missions, 1):
        print(f"\nMission {number}: {mission.name} ({mission.status})")
        print(*map(clean, _mission_lines(mission, mission_ledger(folders, shown, number - 1))), sep="\n")


def _mission_lines(mission: Mission, ledger: Ledger) -> Iterator[str]:
    yield from plan_lines(mission.plan)
    facts = {"Reward": mission.reward, "Fallout": mission.fallout, "Aftermath": mission.aftermath}
    facts["Notes"] = mission.notes
    facts["Unlocked"] = ", ".join(map(": ".join, mission.unlocked))
    if mission.fights:
        facts["Spent"] = f"{ledger.carry.spent} of {mission.plan.pool}"
    if mission.phase == "deployment":
        facts["Squad"] = "; ".join(map(str, ledger.carry.sparks))
        facts["Lasting"] = "\n".join(each.words for each in ledger.carry.kept)
    for label, words in facts.items():
        yield from _labelled(label, words)
    yield from _between_lines(mission, 0)
    for account in ledger.accounts:
        yield f"  {account.title:<11} {account.fight.name} ({account.status}; save {account.fight.save})"
        yield from (f"    {each.status.title()}: {each.name}" for each in account.objectives.values())
        if account.fault:
            yield f"    {account.fault}"
        if account.drift:
            yield f"    The fights before it have changed since it began: {'; '.join(account.drift)}."
            yield f"    `carry {account.number}` revises it to fit; `keep {account.number}` leaves it as it is."
        yield from _between_lines(mission, account.number)
    for planned in (each for each in mission.planned if not each.save):
        about = ": ".join(filter(None, (planned.kind, planned.encounter)))
        yield from _labelled("Skipped" if planned.skipped else "Planned", f"{planned.name} ({about})")


def _between_lines(mission: Mission, number: int) -> Iterator[str]:
    return _labelled("Then" if number else "At first", "\n".join(step.log for step in mission.steps_after(number)))


def _labelled(label: str, words: str) -> Iterator[str]:
    for number, line in enumerate(words.splitlines()):
        yield f"  {'' if number else label:11} {line}".rstrip()


def _json(folders: Folders, shown: Campaign) -> dict[str, Any]:
    sparks = [{"mods": [], "owned": [], **build_table(build)} for build in shown.sparks]
    return {
        "name": shown.name,
        "sparks": sparks,
        "missions": [_mission_json(each, mission_ledger(folders, shown, n)) for n, each in enumerate(shown.missions)],
        "absent": shown.absent,
        "limits": shown.limits,
        "expectations": shown.expectations,
        "city": {"name": shown.city.name, "about": shown.city.about, "secret": shown.city.secret},
        "in_city": list(map(asdict, shown.in_city)),
        "journal": list(map(asdict, shown.journal)),
    }


def _mission_json(mission: Mission, ledger: Ledger) -> dict[str, Any]:
    texts = {key: getattr(mission, key) for key in ("name", "phase", "reward", "fallout", "outcome", "aftermath")}
    return {
        **texts,
        **plan_json(mission.plan),
        "locales": mission.plan.locales,
        "unlocked": dict(mission.unlocked),
        "fights": list(map(_fight_json, ledger.accounts)),
        "between": [{"after_fight": step.after_fight, "log": step.log.splitlines()} for step in mission.between],
        "plan": list(map(asdict, mission.planned)),
        "journal": list(map(asdict, mission.journal)),
        "carry": _carry_json(ledger.carry),
    }


def _fight_json(account: Account) -> dict[str, Any]:
    return {
        "name": account.fight.name,
        "save": account.fight.save,
        "scene": account.is_scene,
        "phase": account.state and account.state.phase,
        "fault": account.fault or None,
        "carried": _carry_json(account.carried),
        "drift": account.drift,
        "objectives": {key: {"name": each.name, "status": each.status} for key, each in account.objectives.items()},
    }


def _carry_json(carry: Carry) -> dict[str, Any]:
    sparks = {each.spark: asdict(each, filter=lambda field, _: field.name != "spark") for each in carry.sparks}
    return {"spent": carry.spent, "sparks": sparks} | (
        {"lasting": [each.words for each in carry.kept]} if carry.kept else {}
    )
