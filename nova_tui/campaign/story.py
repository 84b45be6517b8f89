"""A campaign's story so far. It is written as Markdown, and the web page is made from that."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from markdown_it import MarkdownIt

from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.ledger import Account, read_ledger
from nova_tui.campaign.model import Campaign, Mission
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
from nova_tui.core.text import plural, slug, titled
from nova_tui.systems.nova.prep.builds import Build
from nova_tui.systems.nova.prep.missions import describe
from nova_tui.systems.nova.prep.printing import build_sheet
from nova_tui.systems.nova.system import SYSTEM as NOVA

_PLAN_LABELS = {"zone": "Zone", "types": "Type", "themes": "Theme", "structures": "Structure"}
#: The players may not have been told whom they face, or where the mission leads.
_GM_PLAN_LABELS = {"factions": "Faction", "locales": "Locales", "pool": "Pool"}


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
    if not players:
        yield _prose("", campaign.notes)
    fights: list[Account] = []
    for number, mission in enumerate(campaign.missions, 1):
        accounts = read_ledger(file.folders, mission).accounts
        fights += accounts
        yield f"## Mission {number}: {escape(mission.name)}"
        yield from _mission(campaign, mission, accounts, players)
    if campaign.sparks:
        yield "## The squad"
        yield _record(campaign, fights, players)
    for build in campaign.sparks:
        yield from _spark(file.lookup, build)


def _mission(campaign: Campaign, mission: Mission, accounts: tuple[Account, ...], players: bool) -> Iterator[str]:
    plan = describe(mission.plan)
    labels = _PLAN_LABELS if players else _PLAN_LABELS | _GM_PLAN_LABELS
    yield " · ".join(f"{label}: {escape(plan[part][0])}" for part, label in labels.items() if plan[part][0])
    yield _prose("If it succeeds, the city gains:", mission.reward)
    yield _prose("If it fails, the city faces:", mission.fallout)
    events = list(_between(mission, 0))
    for account in accounts:
        events += (*_fight(account, players), *_between(mission, account.number))
    yield "\n".join(events)
    if mission.outcome:
        yield _prose("Outcome:", mission.outcome.title())
    else:
        yield _prose("Status:", mission.status)
    yield _prose("", mission.aftermath)
    callsigns = {slug(build.name): build.name for build in campaign.sparks}
    earned = (f"{titled(mod)} for {callsigns.get(spark, titled(spark))}" for spark, mod in mission.unlocked)
    yield _prose("New mods:", ", ".join(earned))
    if not players:
        yield _prose("Notes:", mission.notes)


def _fight(account: Account, players: bool) -> Iterator[str]:
    state = account.state
    if players and state and state.phase == "setup":
        return
    status = plural(state.round, "round") if state and state.phase == "over" else account.status
    yield f"- **Fight {account.number}: {escape(account.fight.name)}** ({status})"
    if state is None:
        return
    board = NOVA.players_board(state) if players else NOVA.board(state, "")
    for objective in board.objectives:
        hidden = " (hidden)" if objective.hidden else ""
        yield f"  - Objective {objective.status}: {escape(objective.name)}{hidden}"
    for spark in state.sparks:
        if spark.status in ("dormant", "dead") and not spark.hidden:
            yield f"  - {escape(spark.name)} is left {spark.status}"


def _between(mission: Mission, fight: int) -> Iterator[str]:
    for step in mission.steps_after(fight):
        yield f"- {escape(' · '.join(step.log.splitlines()))}"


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
