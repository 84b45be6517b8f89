"""Notices about a sheet that is accepted, but will not work as its author meant."""

from collections.abc import Iterator

from nova_tui.core.content import Lookup
from nova_tui.core.text import listed, nearest, quoted
from nova_tui.systems.sheet_engine.layout import Layout
from nova_tui.systems.sheet_engine.reducers.sheets import Party, WrittenSheet


def sheet_notices(layout: Layout, sheet: WrittenSheet) -> Iterator[str]:
    health = next(stat for stat in layout.stats if stat.key == "health")
    # A game that does not ask for Health works it out from the rest of the sheet.
    if health.asked and not (sheet.numbers.get("health") or sheet.numbers.get("max-health")):
        yield f"has no {health.label}, so the first damage takes it down"
    for listing in layout.lists:
        for name in sheet.lists.get(listing.key, ()):
            if listing.known and name not in listing.known:
                hint = f"; did you mean {listed(close)}?" if (close := nearest(name, listing.known)) else ""
                yield f"has {quoted(name)} among its {listing.label}, which no roll uses{hint}"


def entry_notices(layout: Layout, lookup: Lookup, sheet: WrittenSheet) -> Iterator[str]:
    return (f"it {notice}" for notice in sheet_notices(layout, sheet))


def party_notices(layout: Layout, lookup: Lookup, party: Party) -> Iterator[str]:
    for member in party.members:
        yield from (f"{member.sheet.name} {notice}" for notice in sheet_notices(layout, member.sheet))
