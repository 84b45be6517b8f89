"""The journal and the city, as the screens show them."""

from collections.abc import Iterator

from textual.content import Content

from nova_tui.campaign.journal import Chapter, JournalEntry
from nova_tui.campaign.model import CITY_KINDS, Campaign, CityEntry
from nova_tui.core.text import plural
from nova_tui.ui.forms import text
from nova_tui.ui.nova.campaign.cards import LABEL

_NARROWEST = 20
#: The rows of the card about last time that are not entries.
_HEAD_ROWS = 4
_SECRET = "$warning"


def entry_rows(entry: JournalEntry, width: int, date: str = "") -> Content:
    """A journal entry's label, with its words wrapped in a column beside it, and perhaps a date at the right."""
    room = max(_NARROWEST, width - LABEL - (len(date) + 2 if date else 0))
    first, *rest = (part for line in _words(entry).split(allow_blank=True) for part in line.wrap(room))
    first = text.padded(_label(entry), LABEL) + (text.padded(first, room + 2) + text.muted(date) if date else first)
    return text.lines([first, *(Content(" " * LABEL) + line for line in rest)])


def _label(entry: JournalEntry) -> Content:
    if entry.kind == "note":
        return text.muted("Note") if entry.shared else text.plain("Secret").stylize(_SECRET)
    return text.muted(entry.label) if entry.shared else text.plain(entry.label).stylize(_SECRET)


def _words(entry: JournalEntry) -> Content:
    if entry.kind != "fight":
        return text.prose(entry.text)
    head = text.joined(text.strong(entry.text), text.muted(entry.status), between="  ")
    return text.lines([head, *map(text.muted, entry.details)])


def last_time_card(chapter: Chapter, width: int, height: int) -> Content:
    """As much of a chapter's end as fits."""
    entries = [entry for entry in chapter.entries if entry.kind != "briefing"]
    if not entries and not chapter.number:
        about = "Missions, scenes, fights, outcomes and mods write themselves into it. N adds a note, on any screen."
        return text.lines([text.title("The journal"), "", about])
    shown = [entry_rows(entry, width) for entry in entries]
    while shown[1:] and sum(rows.plain.count("\n") + 1 for rows in shown) > height - _HEAD_ROWS:
        shown.pop(0)
    earlier = len(entries) - len(shown)
    more = text.muted(f"J has {plural(earlier, 'earlier entry', 'earlier entries')}." if earlier else "")
    return text.lines([text.title("Last time"), text.strong(chapter.title), more, *shown])


def city_card(campaign: Campaign) -> Content:
    city = campaign.city
    rows = [text.title(city.name or "The city")]
    if city.about or campaign.in_city:
        rows += [text.prose(city.about)] if city.about else []
    else:
        rows += (Content(), text.plain("Its people, factions and places. Each has a shared half and a secret half."))
    for kind, title in CITY_KINDS.items():
        if names := [city_line(campaign, each) for each in campaign.in_city if each.kind == kind]:
            rows += (Content(), text.strong(title), *names)
    return text.lines(rows)


def city_line(campaign: Campaign, entry: CityEntry) -> Content:
    mark = "" if entry.is_known else text.plain("secret").stylize(_SECRET)
    return text.joined(entry.name, text.muted(campaign.callsign(entry.spark)), mark, between="  ")


def city_entry_card(campaign: Campaign, entry: CityEntry) -> Content:
    rows = [text.title(entry.name or "The city")]
    if entry.spark:
        rows.append(text.muted(f"Tied to {campaign.callsign(entry.spark)}"))
    return text.lines([*rows, *_halves(entry)])


def _halves(entry: CityEntry) -> Iterator[Content]:
    yield from (Content(), text.strong("The players know"))
    if entry.about:
        yield text.prose(entry.about)
    else:
        yield text.muted("Only its name." if entry.is_known or entry.kind == "city" else "Nothing, not even its name.")
    if entry.secret:
        yield from (Content(), text.strong("Only you know").stylize(_SECRET), text.prose(entry.secret))
