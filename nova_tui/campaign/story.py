"""A campaign's story so far. It is laid out once, as a document, for Markdown or for a web page."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby

from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.journal import Chapter, JournalEntry, read_chapter
from nova_tui.campaign.ledger import Account, mission_ledger
from nova_tui.campaign.model import CITY_KINDS, Campaign, CityEntry
from nova_tui.campaign.players import agreements
from nova_tui.combat.audit import drawing
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.character_sheet import Feature
from nova_tui.core.content import Lookup
from nova_tui.core.errors import Refusal
from nova_tui.core.text import slug
from nova_tui.handouts.reports import markdown, web_page
from nova_tui.handouts.reports.document import Block, Bullets, FigureTable, Heading, Phrase
from nova_tui.handouts.reports.exporting import check_readable
from nova_tui.handouts.reports.recap import recap
from nova_tui.handouts.reports.summary import summarise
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
    """The story's text in the format `kind`, which is `md` or `html`. Raises Refusal."""
    check_readable(kind, "a campaign's story")
    campaign = file.read()
    blocks = [block for block in _blocks(file, campaign, players) if block]
    return markdown.document(blocks) if kind == "md" else web_page.document(campaign.name, blocks)


def _blocks(file: CampaignFile, campaign: Campaign, players: bool) -> Iterator[Block | None]:
    yield Heading(1, campaign.name)
    yield _prose("", f"The story so far · {campaign.progress}")
    yield from (_prose(f"{agreed.name}:", agreed.text) for agreed in agreements(campaign))
    yield from _entries(read_chapter(file.folders, campaign, 0, players))
    fights: list[Account] = []
    for number, mission in enumerate(campaign.missions, 1):
        fights += mission_ledger(file.folders, campaign, number - 1).accounts
        chapter = read_chapter(file.folders, campaign, number, players)
        yield Heading(2, chapter.title)
        yield from _entries(chapter)
        yield None if mission.outcome else _prose("Status:", mission.status)
    yield from _city(campaign, players)
    if campaign.sparks:
        yield Heading(2, "The squad")
        yield _record(campaign, fights, players)
    for build in campaign.sparks:
        yield from _spark(file.lookup, build)


def _entries(chapter: Chapter) -> Iterator[Block | None]:
    """Saves and steps that follow one another make one list."""
    for is_listed, entries in groupby(chapter.entries, lambda entry: entry.kind in ("fight", "between")):
        if is_listed:
            yield Bullets([_bullet(entry) for entry in entries])
        else:
            yield from (_prose(_label(entry), entry.text) for entry in entries)


def _label(entry: JournalEntry) -> str:
    return "Secret:" if entry.kind == "note" and not entry.shared else _LABELS.get(entry.kind, "")


def _bullet(entry: JournalEntry) -> Phrase:
    details = [Phrase(detail) for detail in entry.details]
    if entry.kind == "between":
        return Phrase(entry.text, details=details)
    return Phrase(lead=f"{entry.label}: {entry.text}", remark=entry.status, details=details)


def _city(campaign: Campaign, players: bool) -> Iterator[Block | None]:
    city, entries = campaign.city, [each for each in campaign.in_city if each.is_known or not players]
    if city.name or city.about or entries or (city.secret and not players):
        yield Heading(2, city.name or "The city")
        yield from _about_and_secret(city, players)
    for kind, of_kind in groupby(entries, lambda entry: entry.kind):
        yield Heading(3, CITY_KINDS[kind])
        for entry in of_kind:
            yield Phrase(lead=entry.name, remark=f"tied to {campaign.callsign(entry.spark)}" if entry.spark else "")
            yield from _about_and_secret(entry, players)


def _about_and_secret(entry: CityEntry, players: bool) -> Iterator[Block | None]:
    yield _prose("", entry.about)
    if not players:
        yield _prose("Secret:", entry.secret)


def _record(campaign: Campaign, fights: list[Account], players: bool) -> FigureTable | None:
    """Each Spark's figures from the summaries of all its fights, added up."""
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for account in fights:
        for handle, figures in _figures(account, players):
            totals[handle].update({"Fights": 1, **figures})
    if not totals:
        return None
    columns = ("Fights", *(NOVA.players_columns if players else NOVA.columns))
    rows = [(build.name, [totals[slug(build.name)][column] for column in columns]) for build in campaign.sparks]
    return FigureTable(columns, rows)


def _figures(account: Account, players: bool) -> Iterator[tuple[str, Mapping[str, int]]]:
    """Each Spark's figures in one fight, under the handle that the Spark has today."""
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


def _spark(lookup: Lookup, build: Build) -> Iterator[Block | None]:
    yield Heading(3, build.name)
    yield _prose("", build.description)
    try:
        sheet = build_sheet(lookup, build)
    except Refusal as refusal:
        # A class that has gone missing should not cost the whole story.
        yield _prose("", f"Its figures cannot be worked out: {refusal}")
        return
    yield _prose("", " · ".join(filter(None, (sheet.subtitle, sheet.byline))))
    yield _prose("", " · ".join((*map(str, sheet.figures), *(f"{meter.label} {meter.most}" for meter in sheet.meters))))
    mods = [_mod(mod, "") for mod in sheet.mods]
    mods += (_mod(mod, f"on {ability.name}") for ability in sheet.abilities for mod in ability.mods)
    mods += (_mod(mod, "not installed") for mod in sheet.spare_mods)
    yield Bullets(mods) if mods else None


def _mod(mod: Feature, remark: str) -> Phrase:
    return Phrase(" ".join(mod.text.split()), mod.name, remark, separator=": ")


def _prose(label: str, words: str) -> Phrase | None:
    """A paragraph that keeps its line breaks, after a label in bold. None if there are no words."""
    return Phrase(words, label) if words.strip() else None
