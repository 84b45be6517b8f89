"""The journal and the city, as the screens show them."""

from collections.abc import Iterator

from textual.content import Content

from nova_tui.campaign.journal import Chapter, JournalEntry
from nova_tui.campaign.model import CITY_KINDS, Campaign, CityEntry
from nova_tui.core.text import plural
from nova_tui.ui.forms import text

#: About how many of a screen's rows one entry of the journal takes in the preview.
_ROWS_AN_ENTRY = 3
_SECRET = "$warning"


def entry_label(entry: JournalEntry) -> Content:
    if entry.kind == "note":
        return text.muted("Note") if entry.shared else text.plain("Secret").stylize(_SECRET)
    return text.muted(entry.label) if entry.shared else text.plain(entry.label).stylize(_SECRET)


def entry_words(entry: JournalEntry) -> Content:
    if entry.kind != "fight":
        return text.prose(entry.text)
    head = text.joined(text.strong(entry.text), text.muted(entry.status), between="  ")
    return text.lines([head, *map(text.muted, entry.details)])


def last_time_card(chapter: Chapter, height: int) -> Content:
    """The end of a chapter: about as much as fits a screen of this height."""
    entries = [entry for entry in chapter.entries if entry.kind != "briefing"]
    if not entries and not chapter.number:
        about = "Missions, scenes, fights, outcomes and mods write themselves into it. N adds a note, on any screen."
        return text.lines([text.title("The journal"), "", about])
    shown = entries[-max(1, height // _ROWS_AN_ENTRY - 2) :]
    rows = [text.title("Last time"), text.strong(chapter.title)]
    if earlier := len(entries) - len(shown):
        rows.append(text.muted(f"{plural(earlier, 'entry', 'entries')} before these: J opens the journal."))
    rows += (text.joined(entry_label(entry), entry_words(entry), between=" · ") for entry in shown)
    return text.lines([*rows[:2], "", *rows[2:]])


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
