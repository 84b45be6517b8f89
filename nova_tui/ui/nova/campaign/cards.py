"""Missions, fights and the squad between fights, as the previews show them."""

from collections.abc import Iterator, Mapping, Sequence

from textual.content import Content

from nova_tui.campaign.ledger import Account, Ledger
from nova_tui.campaign.model import PHASES, BetweenStep, Campaign, Mission, Planned
from nova_tui.core.text import slug, titled
from nova_tui.systems.nova.prep.carry import Carry, Standing
from nova_tui.systems.nova.prep.mission_tables import THEMES
from nova_tui.systems.nova.prep.missions import Plan, describe
from nova_tui.systems.nova.prep.outlasting import sparks_ever_in
from nova_tui.systems.nova.state import Unit
from nova_tui.ui.forms import text
from nova_tui.ui.nova.campaign.shown import Shown

#: What the screens call each part of a mission.
PARTS = {
    "zone": "Zone",
    "pool": "Pool",
    "types": "Type",
    "factions": "Faction",
    "elite": "Elite",
    "themes": "Theme",
    "structures": "Structure",
    "locales": "Locales",
}
#: The cells for a callsign.
NAME = 9
LABEL = 11
_OBJECTIVE_STYLES = {"won": "bold $success", "lost": "bold $error", "open": "$warning"}
_HEALTH_PIPS, _POOL_PIPS = 6, 8


def labelled(label: str, *words: text.Words) -> Content:
    return text.padded(text.muted(label), LABEL) + text.joined(*words, between="  ")


def keyed(label: str, key: str, about: str) -> Content:
    """A row that also has a key of its own."""
    return text.padded(text.joined(text.title(key), label, between=" "), LABEL) + text.muted(about)


def phase_strip(shown: Shown) -> Content:
    if shown.seen is None:
        return text.muted("Downtime: the squad is home, at full Health and Fuel.")
    mission = shown.seen.mission
    planned = shown.planned_cost() if mission.phase in ("briefing", "deployment") else 0
    now = PHASES.index(mission.phase)
    steps = (
        text.title(f" {name.title()} ").stylize("reverse")
        if index == now
        else text.muted(("✓ " if index < now else "") + name.title())
        for index, name in enumerate(PHASES[:-1])
    )
    pool = _pool(shown.ledger.carry.spent, planned, mission.plan.pool)
    return text.joined(text.joined(*steps, between=" › "), pool, between="   ")


def drift_notice(ledger: Ledger) -> list[Content]:
    drifted = (account for account in ledger.accounts if account.drift)
    return [text.warning(f"{each.title} no longer begins as the saves before it end.") for each in drifted][:1]


def plan_rows(plan: Plan) -> Iterator[Content]:
    for part, (value, _) in describe(plan).items():
        if value and (part != "elite" or plan.elite):
            first, *others = map(titled, plan.structures) if part == "structures" else (value,)
            yield labelled(PARTS[part], text.strong(first))
            yield from (labelled("then", text.strong(other)) for other in others)
    yield from move_rows(plan)


def move_rows(plan: Plan) -> Iterator[Content]:
    for theme in plan.themes:
        moves = text.plain(", ".join(THEMES[theme].moves)).stylize("$secondary")
        yield from (Content(), text.strong(f"{titled(theme)} Moves"), moves)


def mission_card(mission: Mission) -> Content:
    return text.lines([text.title(mission.name), "", *plan_rows(mission.plan), "", *stakes_rows(mission)])


def outcome_card(mission: Mission, ledger: Ledger) -> Content:
    return text.lines([text.title(mission.name), *objective_rows(ledger), "", *stakes_rows(mission)])


def objective_rows(ledger: Ledger) -> Iterator[Content]:
    """How the objectives of each fight ended, hidden ones too."""
    for account in ledger.accounts:
        if account.objectives:
            yield from (Content(), text.strong(f"Objectives of {account.fight.name}"), *_objectives(account))


def _objectives(account: Account) -> Iterator[Content]:
    for objective in account.objectives.values():
        status = text.padded(objective.status.title(), 6).stylize(_OBJECTIVE_STYLES[objective.status])
        yield status + text.joined(objective.name, text.muted("hidden" if objective.hidden else ""), between="  ")


def stakes_rows(mission: Mission) -> Iterator[Content]:
    for question, answer in (
        ("If it succeeds, the city gains", mission.reward),
        ("If it fails, the city faces", mission.fallout),
    ):
        yield from (
            text.strong(question),
            text.prose(answer) if answer else text.muted("Not yet set: ask the players."),
            Content(),
        )
    if mission.outcome:
        yield from (text.strong(f"Outcome: {mission.outcome}"), text.prose(mission.aftermath), Content())
    if mission.unlocked:
        yield from (
            text.strong("New mods"),
            text.plain(", ".join(f"{titled(who)}: {titled(mod)}" for who, mod in mission.unlocked)),
            Content(),
        )
    yield text.notes(mission.notes)


def campaign_card(campaign: Campaign) -> Content:
    rows = [text.title(campaign.name), *([text.notes(campaign.notes)] if campaign.notes else []), Content()]
    rows += (
        text.joined(text.strong(build.name), text.muted(build.class_name), between=" ") for build in campaign.sparks
    )
    rows.append(Content())
    rows += (mission_line(number, mission) for number, mission in enumerate(campaign.missions, 1))
    return text.lines(rows)


def mission_line(number: int, mission: Mission) -> Content:
    """A mission's row in a list. The status comes before the name, which may be cut short."""
    style = {"success": "$success", "failure": "$error"}.get(
        mission.outcome if mission.phase == "done" else "", "$primary"
    )
    head = text.joined(text.muted(f"{number}"), text.plain(mission.status).stylize(style), between=" ")
    return text.padded(head, LABEL) + text.plain(mission.name)


def fight_line(account: Account, column: int) -> Content:
    status = text.fault(account.status) if account.fault else text.warning("out of step") if account.drift else None
    return _in_plan(f"{account.number}", text.plain(account.fight.name), column, status or text.muted(account.status))


def planned_line(planned: Planned, costs: Mapping[str, int], grade: str, column: int) -> Content:
    if planned.skipped:
        return _in_plan("·", text.muted(planned.name).stylize("strike"), column, text.muted("skipped"))
    if planned.encounter and planned.encounter not in costs:
        about = text.fault("no encounter")
    else:
        about = text.muted(f"{costs[planned.encounter]} Health" if planned.encounter else planned.kind)
    return _in_plan("·", text.plain(planned.name), column, text.joined(text.title(grade), about, between=" "))


def _in_plan(mark: str, name: Content, column: int, about: Content) -> Content:
    """The row of a save or a part of the plan. The name is cut to its column, so that what follows stays in sight."""
    return text.joined(text.muted(mark), name.truncate(column, ellipsis=True, pad=True), about, between=" ")


def fight_card(account: Account, mission: Mission) -> Content:
    before = mission.steps_after(account.number - 1)
    rows = [
        text.title(account.fight.name),
        text.muted(f"{account.status.capitalize()} · {account.path.name}"),
        Content(),
    ]
    if account.state is None:
        advice = "The later fights are unharmed. Put the save back, press l to name another, or x to forget this fight."
        return text.lines([*rows, text.fault(account.fault), "", advice])
    if account.drift:
        rows += (text.warning("An earlier fight has changed since this one began."), *map(text.plain, account.drift))
        rows += (
            text.muted("c carries the new figures into it, which one undo takes back. k keeps the old."),
            Content(),
        )
    elif account.carried != account.due:
        rows += (text.muted("It keeps its old figures, though an earlier fight has changed."), Content())
    for planned in mission.planned:
        if planned.save == account.fight.save and planned.notes:
            rows += (text.notes(planned.notes), Content())
    if account.objectives:
        rows += (*_objectives(account), Content())
    if before:
        rows += (text.strong("Before it"), *(text.prose(step.log) for step in before), Content())
    sparks = sparks_ever_in(account.state)
    rows += (text.strong("Began with"), *squad_rows(sparks, account.carried), Content())
    rows += (
        text.strong("Stands at" if account.state.phase != "over" else "Ended with"),
        *squad_rows(sparks, Carry(0, account.ending, account.kept)),
    )
    return text.lines([*rows, "", text.muted(f"Its enemies take {account.state.enemy_health} from the pool.")])


def between_card(steps: Sequence[BetweenStep], sparks: list[Unit], carry: Carry) -> Content:
    """The card of the steps since the last save. The latest comes first, so that it is in sight on a small screen."""
    log = [text.prose(step.log) for step in reversed(steps)]
    return text.lines([text.title("Since the last save"), "", *squad_rows(sparks, carry), "", *log])


def going_in(sparks: list[Unit], carry: Carry) -> list[Content]:
    return [text.strong("The squad goes in with"), *squad_rows(sparks, carry)]


def squad_rows(sparks: list[Unit], carry: Carry) -> Iterator[Content]:
    for spark, standing in zip(sparks, carry.fitted_to(sparks).sparks, strict=True):
        most = carry.maxima(spark)
        health = _pips(standing.health, most[0], "$success", _HEALTH_PIPS)
        yield text.padded(spark.name, NAME) + text.joined(health, _meters(standing, *most), between=" ")
        yield from (text.padded("", NAME) + trouble for trouble in _troubles(standing))
    yield from kept_rows(carry)


def kept_rows(carry: Carry) -> list[Content]:
    return [text.plain(f"+ {each.words}").stylize("$secondary") for each in carry.kept]


def figures(spark: Unit, carry: Carry) -> Content:
    standing = carry.fitted_to([spark]).sparks[0]
    return text.joined(_meters(standing, *carry.maxima(spark)), *_troubles(standing), between=" ")


def _meters(standing: Standing, most_health: int, most_fuel: int) -> Content:
    fuel = text.muted(f"Fuel {standing.fuel}/{most_fuel}")
    return text.joined(f"{standing.health}/{most_health}", fuel, between=" ")


def _troubles(standing: Standing) -> list[Content]:
    dormant = ["dormant"] if not standing.health and not standing.dead else []
    return list(map(text.warning, (*dormant, *standing.conditions)))


def unlocked(mission: Mission, callsign: str) -> str:
    return titled(dict(mission.unlocked).get(slug(callsign), ""))


def _pool(spent: int, planned: int, size: int) -> Content:
    if not size:
        return Content()
    figures = text.joined(f"{spent}/{size}", text.muted(f"+{planned} planned" if planned else ""), between=" ")
    pool = text.joined(text.muted("Pool"), _pips(spent, size, "$primary", _POOL_PIPS), figures, between=" ")
    return text.joined(pool, text.warning("over") if spent + planned > size else "", between=" ")


def _pips(value: int, most: int, style: str, size: int) -> Content:
    full = min(size, -(-value * size // most))
    return text.plain("■" * full).stylize(style) + text.muted("□" * (size - full))
