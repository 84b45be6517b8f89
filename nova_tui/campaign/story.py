"""A campaign's story so far. It is written as Markdown, and the web page is made from that."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby

from markdown_it import MarkdownIt

from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.journal import Chapter, JournalEntry, read_chapter
from nova_tui.campaign.ledger import Account, mission_ledger
from nova_tui.campaign.model import CITY_KINDS, Campaign, CityEntry
from nova_tui.campaign.players import agreements
from nova_tui.combat.audit import drawing
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.reports import web_page
from nova_tui.combat.reports.exporting import check_readable
from nova_tui.combat.reports.markdown import escape, table_row
from nova_tui.combat.reports.recap import recap
from nova_tui.combat.reports.summary import summarise
from nova_tui.core.character_sheet import Feature
from nova_tui.core.content import Lookup
from nova_tui.core.errors import Refusal
from nova_tui.core.text import slug
from nova_tui.systems.nova.prep.builds import Build
from nova_tui.systems.nova.prep.printing import build_sheet
from nova_tui.systems.nova.system import SYSTEM as NOVA

_LABELS = {
    "reward": "If it succeeds, the city gains:",
    "fallout": "If it fails, the city faces:",
    "outcome": "Outcome:",
    "mods": "New mods:",
    "prep": "Notes:",
}


def story(file: CampaignFile, kind: str, players: bool = False) -> str:
    """`kind` is `md` or `html`. Raises Refusal."""
    check_readable(kind, "a campaign's story")
    campaign = file.read()
    text = "\n\n".join(filter(None, _blocks(file, campaign, players))) + "\n"
    if kind == "md":
        return text
    body = MarkdownIt("commonmark", {"html": False}).enable("table").render(text)
    return web_page.page(campaign.name, [body.rstrip()])


def _blocks(file: CampaignFile, campaign: Campaign, players: bool) -> Iterator[str]:
    yield f"# {escape(campaign.name)}"
    yield escape(f"The story so far · {campaign.progress}")
    yield from (_prose(f"{agreed.name}:", agreed.text) for agreed in agreements(campaign))
    yield from _entries(read_chapter(file.folders, campaign, 0, players))
    fights: list[Account] = []
    for number, mission in enumerate(campaign.missions, 1):
        fights += mission_ledger(file.folders, campaign, number - 1).accounts
        chapter = read_chapter(file.folders, campaign, number, players)
        yield f"## {escape(chapter.title)}"
        yield from _entries(chapter)
        yield "" if mission.outcome else _prose("Status:", mission.status)
    yield from _city(campaign, players)
    if campaign.sparks:
        yield "## The squad"
        yield _record(campaign, fights, players)
    for build in campaign.sparks:
        yield from _spark(file.lookup, build)


def _entries(chapter: Chapter) -> Iterator[str]:
    """Saves and steps that follow one another make one list."""
    for is_listed, entries in groupby(chapter.entries, lambda entry: entry.kind in ("fight", "between")):
        if is_listed:
            yield "\n".join(line for entry in entries for line in _bullets(entry))
        else:
            yield from (_prose(_label(entry), entry.text) for entry in entries)


def _label(entry: JournalEntry) -> str:
    return "Secret:" if entry.kind == "note" and not entry.shared else _LABELS.get(entry.kind, "")


def _bullets(entry: JournalEntry) -> Iterator[str]:
    if entry.kind == "between":
        yield f"- {escape(entry.text)}"
    else:
        yield f"- **{entry.label}: {escape(entry.text)}**" + (f" ({entry.status})" if entry.status else "")
    yield from (f"  - {escape(detail)}" for detail in entry.details)


def _city(campaign: Campaign, players: bool) -> Iterator[str]:
    city, entries = campaign.city, [each for each in campaign.in_city if each.is_known or not players]
    if city.name or city.about or entries or (city.secret and not players):
        yield f"## {escape(city.name or 'The city')}"
        yield from _halves(city, players)
    for kind, of_kind in groupby(entries, lambda entry: entry.kind):
        yield f"### {CITY_KINDS[kind]}"
        for entry in of_kind:
            tie = f" (tied to {escape(campaign.callsign(entry.spark))})" if entry.spark else ""
            yield f"**{escape(entry.name)}**{tie}"
            yield from _halves(entry, players)


def _halves(entry: CityEntry, players: bool) -> Iterator[str]:
    yield _prose("", entry.about)
    if not players:
        yield _prose("Secret:", entry.secret)


def _record(campaign: Campaign, fights: list[Account], players: bool) -> str:
    """Each Spark's figures from the summaries of all its fights, added up."""
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for account in fights:
        for handle, figures in _figures(account, players):
            totals[handle].update({"Fights": 1, **figures})
    if not totals:
        return ""
    columns = ("Fights", *(NOVA.players_columns if players else NOVA.columns))
    rows = [table_row(("Name", *columns)), "|---|" + "--:|" * len(columns)]
    for build in campaign.sparks:
        rows.append(table_row((build.name, *(totals[slug(build.name)][column] for column in columns))))
    return "\n".join(rows)


def _figures(account: Account, players: bool) -> Iterator[tuple[str, Mapping[str, int]]]:
    """Under each Spark's handle of today."""
    if account.state is None or not account.state.round:
        return
    past = CombatHistory.read(account.path)
    with drawing(past):
        summary = recap(past)[0] if players else summarise(past)
    renamed = dict(account.fight.renamed)
    handles = {spark.name: spark.handle for spark in account.state.sparks}
    for name, figures in summary.rows:
        handle = handles.get(name, slug(name))
        yield renamed.get(handle, handle), dict(zip(summary.columns, figures, strict=True))


def _spark(lookup: Lookup, build: Build) -> Iterator[str]:
    yield f"### {escape(build.name)}"
    yield _prose("", build.description)
    try:
        sheet = build_sheet(lookup, build)
    except Refusal as refusal:
        # A class that has gone missing should not cost the whole story.
        yield escape(f"Its figures cannot be worked out: {refusal}")
        return
    yield escape(" · ".join(filter(None, (sheet.subtitle, sheet.byline))))
    yield escape(" · ".join((*map(str, sheet.figures), *(f"{meter.label} {meter.most}" for meter in sheet.meters))))
    mods = [_mod(mod, "") for mod in sheet.mods]
    mods += (_mod(mod, f"on {ability.name}") for ability in sheet.abilities for mod in ability.mods)
    mods += (_mod(mod, "not installed") for mod in sheet.spare_mods)
    yield "\n".join(mods)


def _mod(mod: Feature, remark: str) -> str:
    where = f" ({escape(remark)})" if remark else ""
    text = f": {escape(' '.join(mod.text.split()))}" if mod.text else ""
    return f"- **{escape(mod.name)}**{where}{text}"


def _prose(label: str, words: str) -> str:
    """The GM's words, with their line breaks. Nothing if there are none."""
    text = "  \n".join(map(escape, words.strip().splitlines()))
    return f"**{label}** {text}" if label and text else text
