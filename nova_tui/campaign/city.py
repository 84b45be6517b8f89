"""The city's people, factions and places (pp. 30-32 and 63). Each function returns the changed campaign."""

from nova_tui.campaign.model import CITY_KINDS, Campaign, CityEntry
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import quoted, slug, unknown


def find_in_city(campaign: Campaign, kind: str, name: str) -> CityEntry | None:
    if kind == "city":
        return campaign.city
    return next((each for each in campaign.in_city if (each.kind, slug(each.name)) == (kind, slug(name))), None)


def city_entry(campaign: Campaign, kind: str, name: str) -> CityEntry:
    entry = find_in_city(campaign, kind, name)
    if entry is None:
        raise unknown(kind, name, (slug(each.name) for each in campaign.in_city if each.kind == kind))
    return entry


def put(campaign: Campaign, entry: CityEntry, old: CityEntry | None = None) -> Campaign:
    """Adds an entry, or puts it in the place of `old`."""
    if entry.kind == "city":
        return evolve(campaign, city=entry)
    if entry.spark and entry.spark != (old.spark if old else ""):
        campaign.spark(entry.spark)
    if find_in_city(campaign, entry.kind, entry.name) not in (None, old):
        raise Refusal(f"the city already has a {entry.kind} called {quoted(entry.name)}")
    entries = [entry if each == old else each for each in campaign.in_city] if old else [*campaign.in_city, entry]
    # The file lists the entries by kind, and a campaign must equal itself as it is read back.
    return evolve(campaign, in_city=tuple(sorted(entries, key=lambda each: list(CITY_KINDS).index(each.kind))))


def remove(campaign: Campaign, kind: str, name: str) -> Campaign:
    gone = city_entry(campaign, kind, name)
    return evolve(campaign, in_city=tuple(each for each in campaign.in_city if each != gone))
