"""An encounter as its preview shows it: who stands where, in which wave, and what that takes from the pool."""

from collections.abc import Iterator, Sequence

from attrs import frozen
from textual.content import Content

from nova_tui.core.content import Lookup
from nova_tui.core.text import slug
from nova_tui.systems.nova.blocks import Arrival
from nova_tui.systems.nova.objectives.model import Cue, Objective
from nova_tui.systems.nova.objectives.view import cue_timing
from nova_tui.systems.nova.objectives.words import command_words, when_words
from nova_tui.systems.nova.prep.encounters import Encounter, EnemyGroup, Landmark, cost
from nova_tui.systems.nova.prep.mission_tables import ZONES
from nova_tui.systems.nova.state import State
from nova_tui.ui.forms import text
from nova_tui.ui.nova.prep.cards import block_name

_BAR = 20
_NO_COMBAT = State()


@frozen
class Pool:
    """A mission's Health pool, and what its earlier fights took."""

    size: int = 0
    spent: int = 0


NO_POOL = Pool()


def total_cost(lookup: Lookup, groups: Sequence[EnemyGroup]) -> int:
    return sum(cost(lookup, group.arrival) for group in groups)


def _summary(encounter: Encounter) -> str:
    """The encounter's mission and faction, such as `Convoy · Hellions`."""
    return " · ".join(filter(None, (" and ".join(encounter.mission), encounter.faction)))


def encounter_card(lookup: Lookup, encounter: Encounter, pool: Pool = NO_POOL) -> Content:
    rows = list(filter(None, (text.title(encounter.name), text.muted(_summary(encounter)))))
    rows += _pool_rows(total_cost(lookup, encounter.groups), pool)
    rows += _objectives_and_clocks(encounter)
    for wave in sorted({group.wave for group in encounter.groups}):
        groups = sorted((g for g in encounter.groups if g.wave == wave), key=lambda group: group.arrival.band)
        heading = text.strong(f"Wave {wave}" if wave else "From the start")
        rows += (Content(), text.joined(heading, text.muted(f"{total_cost(lookup, groups)} Health"), between="  "))
        if when := next((group.when for group in groups if group.when), None):
            rows.append(text.muted(f"Due when {when_words(_NO_COMBAT, when)}"))
        rows += (text.muted(group.say) for group in groups if group.say)
        rows += (row for group in groups for row in _arrival_rows(group.arrival))
    rows += _place_rows(encounter.spots)
    rows += _cues(encounter.cues)
    if not encounter.groups:
        rows += (Content(), text.muted("No enemies yet. Press Enter on + Add a group, or Ctrl+G to generate some."))
    return text.lines([*rows, "", text.notes(encounter.notes)] if encounter.notes else rows)


def group_line(group: EnemyGroup) -> Content:
    arrival = group.arrival
    return text.joined(text.strong(f"{arrival.count} {_called(arrival)}"), text.muted(placement(group)), between="  ")


def placement(group: EnemyGroup, band: str = "") -> str:
    """Where and when a group comes. `band` is said in place of the group's own."""
    wave = f"wave {group.wave}" if group.wave else ""
    return ", ".join(filter(None, (band or str(group.arrival.band), _remarks(group.arrival), wave)))


def objective_rows(objective: Objective) -> list[Content]:
    head = text.joined(objective.name, text.muted("hidden" if objective.hidden else ""), between="  ")
    endings = (("Won", objective.win), ("Lost", objective.lose))
    return [head, *(text.muted(f"{end} when {when_words(_NO_COMBAT, when)}") for end, when in endings if when)]


def cue_rows(cue: Cue) -> list[Content]:
    does = (cue.say, cue.do and command_words(_NO_COMBAT, cue.do))
    head = text.joined(cue.name, text.muted(cue_timing(_NO_COMBAT, cue)), between="  ")
    return [head, *(text.muted(words) for words in does if words)]


def _arrival_rows(arrival: Arrival) -> Iterator[Content]:
    band, indent = text.padded(text.muted(str(arrival.band)), 7), " " * 7
    yield band + text.joined(f"{arrival.count} {_called(arrival)}", text.muted(_remarks(arrival)), between=" ")
    yield from (text.muted(f"{indent}+ {follower}") for follower in arrival.block.followers)


def _called(arrival: Arrival) -> str:
    return arrival.name or block_name(arrival.block)


def _remarks(arrival: Arrival) -> str:
    remarks = (
        "" if arrival.block.side == "enemy" else arrival.block.side,
        "escorted" if arrival.escort else "",
        "behind" if arrival.behind else "",
        arrival.spot,
        "hidden" if arrival.hidden else "",
        f"as {block_name(arrival.block)}" if arrival.name else "",
        f"{arrival.alias} to the players" if arrival.alias else "",
        f"id {' '.join(arrival.ids)}" if arrival.ids not in ((), (slug(_called(arrival)),)) else "",
    )
    return ", ".join(filter(None, remarks))


def _place_rows(spots: Sequence[Landmark]) -> Iterator[Content]:
    if spots:
        yield from (Content(), text.strong("Places"))
    for spot in spots:
        about = text.joined(spot.name, text.muted("behind" if spot.behind else ""), between=" ")
        yield text.padded(text.muted(str(spot.band)), 7) + about


def _objectives_and_clocks(encounter: Encounter) -> Iterator[Content]:
    if encounter.objectives:
        yield from (Content(), text.strong("Objectives"))
    for objective in encounter.objectives:
        yield from objective_rows(objective)
    if encounter.clocks:
        yield from (Content(), text.strong("Clocks"))
    for clock in encounter.clocks:
        facts = (
            f"{clock.filled}/{clock.size}",
            "each round" if clock.per_round else "",
            "hidden" if clock.hidden else "",
        )
        yield text.joined(clock.name, text.muted(", ".join(filter(None, facts))), between="  ")


def _cues(cues: Sequence[Cue]) -> Iterator[Content]:
    if cues:
        yield from (Content(), text.strong("Cues"))
    for cue in cues:
        yield from cue_rows(cue)


def _pool_rows(price: int, pool: Pool) -> Iterator[Content]:
    yield text.strong(f"Costs {price} Health")
    if not pool.size:
        shares = (f"{name.title()} {100 * price // zone.pool[1]}%" for name, zone in ZONES.items())
        yield text.muted(f"Of a pool: {', '.join(shares)}")
        return
    before, after = (min(_BAR, -(-_BAR * used // pool.size)) for used in (pool.spent, pool.spent + price))
    used = text.plain("■" * (after - before)).stylize("$primary")
    yield text.joined(text.muted("▒" * before), used, text.muted("□" * (_BAR - after)))
    left = pool.size - pool.spent - price
    yield (
        text.muted(f"{left} of {pool.size} left")
        if left >= 0
        else text.warning(f"{-left} over the pool of {pool.size}")
    )
