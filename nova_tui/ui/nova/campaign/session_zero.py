"""Session 0 (pp. 30-32 and 62): questions for the table, in our own words. Each can be skipped, or changed later."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from attrs import frozen
from textual.content import Content
from textual.widget import Widget

from nova_tui.campaign import loop
from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.model import Campaign, CityEntry
from nova_tui.core.content import Table
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.core.text import slug
from nova_tui.storage.content.merging import merged
from nova_tui.systems.nova.prep.builds import Build
from nova_tui.ui.forms import text
from nova_tui.ui.forms.action_list import GAP, EntryAction, ListEntry, heading
from nova_tui.ui.forms.fields import TextField
from nova_tui.ui.forms.form import Form
from nova_tui.ui.forms.paragraphs_field import ParagraphsField
from nova_tui.ui.nova.campaign import cards
from nova_tui.ui.nova.campaign.changes import CampaignListScreen
from nova_tui.ui.nova.campaign.city_forms import edit_in_city
from nova_tui.ui.nova.campaign.squad_actions import SquadActions


@frozen
class _Blank:
    """One field of a form of texts."""

    key: str
    label: str
    hint: str
    one_line: bool = False


_TABLE = (
    _Blank("limits", "Limits", "What stays out of the game, and what happens only off stage. The players can read it."),
    _Blank("expectations", "Hopes", "How many evenings, how much fighting, and what to explore. They can read it."),
    _Blank("notes", "Your notes", "Anything else. Only you can read it."),
)
_PILOT = (
    _Blank("player", "Player", "Who plays it at the table.", one_line=True),
    _Blank("pilot", "Pilot", "Who is inside the Spark.", one_line=True),
    _Blank("pronouns", "Pronouns", "", one_line=True),
    _Blank("description", "Description", "How the Spark and its pilot look, and what they are known for."),
)
_ABOUT_THE_TABLE = (
    "What should never come up in this game, and what only off stage? How does anyone call a pause? "
    "How long will you play for, and what do you want to find in the Dusk?"
)
_ABOUT_THE_CITY = "What is the squad's home called? How big is it, and what is life like around its shard?"
_ABOUT_THE_PILOT = "Who flies {}? How would anyone pick it out of a line of its class, and what has it seen out there?"
_ABOUT_TIES = {
    "person": "Name someone who matters both to the pilot of {} and to the city.",
    "faction": "Name a group with some pull in the city. What ties the pilot of {} to it?",
}


@frozen
class _Question:
    id: str
    label: str
    asked: str
    #: The answer in a few words, and in full. Both are empty until the question is answered.
    answer: str
    written: tuple[str, ...]
    ask: Callable[[], None]


class _TextsForm(Form[Table]):
    def __init__(self, heading: str, question: str, blanks: Sequence[_Blank], start: Table) -> None:
        super().__init__(heading, start)
        self._question, self._blanks = question, blanks

    def fields(self) -> Iterable[Widget]:
        for blank in self._blanks:
            yield (TextField if blank.one_line else ParagraphsField)(blank.key, blank.label, blank.hint)

    def read(self, table: Table) -> Table:
        return {blank.key: Fields(table).paragraphs(blank.key) for blank in self._blanks}

    def card(self, value: Table) -> Content:
        return text.lines(
            [text.strong(self._question), "", text.muted("Any of it can be left blank, or changed later.")]
        )


class SessionZeroScreen(CampaignListScreen):
    def __init__(self, file: CampaignFile) -> None:
        super().__init__(f"{file.read().name}: Session 0", file)
        self._questions: list[_Question] = []

    def rows(self) -> Iterator[ListEntry]:
        campaign = self.file.read()
        general = [self._about_the_table(campaign), self._about_the_city(campaign)]
        by_spark = {build.name: list(self._about_spark(campaign, build)) for build in campaign.sparks}
        self._questions = [*general, *(question for own in by_spark.values() for question in own)]
        yield from map(self._row, general)
        for name, own in by_spark.items():
            yield from (GAP, heading(name), *map(self._row, own))
        adding = EntryAction("enter", "add", SquadActions(self.changes).add_spark)
        about = partial(text.plain, "Build the Sparks together, or take prepared ones.")
        yield from (GAP, ListEntry("join", text.muted("+ Add a Spark"), about, [adding]))
        closing = partial(text.plain, "The city's screen leads back here at any time.")
        yield ListEntry("done", text.title("▶ Done"), closing, [EntryAction("enter", "done", self.close)])

    def _row(self, question: _Question) -> ListEntry:
        answer = text.good(f"✓ {question.answer}") if question.answer else text.muted("…")
        written = [row for words in question.written if words for row in (Content(), text.prose(words))]
        return ListEntry(
            question.id,
            cards.labelled(question.label, answer),
            partial(text.lines, [text.strong(question.asked), *written]),
            [EntryAction("enter", "change" if question.answer else "answer", question.ask)],
        )

    def _next_open(self, after: str) -> Callable[[], str]:
        """A function that names the first unanswered question after this one, for the cursor to move to."""

        def row() -> str:
            ids = [question.id for question in self._questions]
            later = self._questions[ids.index(after) + 1 :] if after in ids else []
            return next((question.id for question in later if not question.answer), "done")

        return row

    def _about_the_table(self, campaign: Campaign) -> _Question:
        before = _texts(campaign, _TABLE)

        def change(table: Table, now: Campaign, force: bool) -> Campaign:
            return evolve(now, **_edited(_TABLE, before, table, _texts(now, _TABLE), force))

        def ask() -> None:
            form = _TextsForm(f"{campaign.name}: the table", _ABOUT_THE_TABLE, _TABLE, before)
            self.changes.by_form(form, change, self._next_open("table"))

        answer = campaign.limits or campaign.expectations
        return _Question("table", "The table", _ABOUT_THE_TABLE, answer, tuple(before.values()), ask)

    def _about_the_city(self, campaign: Campaign) -> _Question:
        city = campaign.city
        ask = partial(edit_in_city, self.changes, city, _ABOUT_THE_CITY, self._next_open("city"))
        return _Question("city", "The city", _ABOUT_THE_CITY, city.name or city.about, (city.name, city.about), ask)

    def _about_spark(self, campaign: Campaign, build: Build) -> Iterator[_Question]:
        handle, before, asked = slug(build.name), _texts(build, _PILOT), _ABOUT_THE_PILOT.format(build.name)

        def change(table: Table, now: Campaign, force: bool) -> Campaign:
            current = now.spark(handle)
            changed = evolve(current, **_edited(_PILOT, before, table, _texts(current, _PILOT), force))
            return loop.enlist(self.file.lookup, now, changed, handle, force)

        def ask() -> None:
            form = _TextsForm(f"{build.name} of {campaign.name}", asked, _PILOT, before)
            self.changes.by_form(form, change, self._next_open(f"{handle}:pilot"))

        # A prepared Spark comes with a pilot, but not with a player.
        answer = ", ".join(filter(None, (build.player, build.pilot))) if build.player or build.description else ""
        yield _Question(f"{handle}:pilot", "Pilot", asked, answer or build.description, tuple(before.values()), ask)
        for kind, question in _ABOUT_TIES.items():
            tied = (each for each in campaign.in_city if (each.kind, each.spark) == (kind, handle))
            entry, row, words = (
                next(tied, CityEntry(kind, spark=handle)),
                f"{handle}:{kind}",
                question.format(build.name),
            )
            tie = partial(edit_in_city, self.changes, entry, words, self._next_open(row))
            yield _Question(row, kind.title(), words, entry.name, (entry.name, entry.about), tie)


def session_zero_card(campaign: Campaign) -> Content:
    rows = [text.title("Session 0"), Content()]
    rows.append(text.plain("Agree on the table's limits, name the city, and give each pilot a person and a faction."))
    rows += (Content(), text.muted("Every question can be skipped, or answered later."))
    for label, words in (("Limits", campaign.limits), ("Hopes", campaign.expectations)):
        rows += (Content(), text.strong(label), text.prose(words)) if words else ()
    return text.lines(rows)


def _texts(record: Campaign | Build, blanks: Sequence[_Blank]) -> dict[str, str]:
    return {blank.key: words for blank in blanks if (words := getattr(record, blank.key))}


def _edited(blanks: Sequence[_Blank], before: Table, after: Table, now: Table, force: bool) -> Mapping[str, Any]:
    """Every text as the file has it now, except those that the GM has changed in the form."""
    fields = Fields(merged(before, after, now, force))
    return {blank.key: fields.paragraphs(blank.key) for blank in blanks}
