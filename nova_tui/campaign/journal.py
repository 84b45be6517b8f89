"""A campaign as one timeline: what its missions and saves say, with the GM's notes where they were written."""

from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from nova_tui.campaign.ledger import Account, mission_ledger
from nova_tui.campaign.model import PHASES, Campaign, Mission, Note
from nova_tui.core.text import plural, titled
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.prep.missions import describe
from nova_tui.systems.nova.system import SYSTEM as NOVA

Kind = Literal["briefing", "reward", "fallout", "fight", "between", "outcome", "aftermath", "mods", "prep", "note"]

_LABELS: dict[Kind, str] = {
    "briefing": "Briefing",
    "reward": "To gain",
    "fallout": "At risk",
    "between": "Then",
    "outcome": "Outcome",
    "aftermath": "The city",
    "mods": "New mods",
    "prep": "Notes",
}
_PLAN_LABELS = {"zone": "Zone", "types": "Type", "themes": "Theme", "structures": "Structure"}
#: The players may not have been told whom they face, or where the mission leads.
_GM_PLAN_LABELS = {"factions": "Faction", "locales": "Locales", "pool": "Pool"}

#: The sort key of a chapter's entries: the phase, how many saves came before, and the order after that save.
_Moment = tuple[int, int, int]
_BRIEFING, _DEPLOYMENT, _HOME = 0, 1, 2


@frozen
class JournalEntry:
    kind: Kind
    text: str
    #: Whether the players may know the entry. It is secret unless this says otherwise.
    shared: bool = False
    #: For a scene or a fight: its length, and a line for each objective and each Spark left fallen.
    status: str = ""
    details: tuple[str, ...] = ()
    #: The save that the entry is about, or was noted in.
    account: Account | None = None
    #: The note in the campaign's file.
    note: Note | None = None

    @property
    def headline(self) -> str:
        return f"{self.text} ({self.status})" if self.status else self.text

    @property
    def label(self) -> str:
        return self.account.title if self.account and self.kind == "fight" else _LABELS.get(self.kind, "")


@frozen
class Chapter:
    #: The number of the chapter's mission, or 0 for the time before the first.
    number: int
    title: str
    entries: tuple[JournalEntry, ...]


def read_chapter(folders: Folders, campaign: Campaign, number: int, players: bool = False) -> Chapter:
    """One chapter, for which only that mission's saves are read. With `players` it holds only what they may know."""
    if number:
        mission = campaign.missions[number - 1]
        accounts = mission_ledger(folders, campaign, number - 1).accounts
        title = f"Mission {number}: {mission.name}"
        moments = sorted(_mission_entries(campaign, mission, accounts, players), key=lambda pair: pair[0])
        entries = [entry for _, entry in moments]
    else:
        title, entries = "Session 0", [JournalEntry("prep", campaign.notes), *map(_noted, campaign.journal)]
    return Chapter(number, title, tuple(each for each in entries if each.text and (each.shared or not players)))


def last_time(folders: Folders, campaign: Campaign) -> Chapter:
    """The latest chapter that has been played. A mission in Briefing has not."""
    briefing = campaign.current is not None and campaign.current.phase == "briefing"
    return read_chapter(folders, campaign, len(campaign.missions) - briefing)


def _mission_entries(
    campaign: Campaign, mission: Mission, accounts: tuple[Account, ...], players: bool
) -> Iterator[tuple[_Moment, JournalEntry]]:
    plan, labels = describe(mission.plan), _PLAN_LABELS if players else _PLAN_LABELS | _GM_PLAN_LABELS
    parts = " · ".join(f"{label}: {plan[part][0]}" for part, label in labels.items() if plan[part][0])
    opening = (
        JournalEntry("briefing", parts, shared=True),
        JournalEntry("reward", mission.reward, shared=True),
        JournalEntry("fallout", mission.fallout, shared=True),
        JournalEntry("prep", mission.notes),
    )
    yield from (((_BRIEFING, -1, 0), entry) for entry in opening)
    for account in accounts:
        moment = (_HOME if account.fight.downtime else _DEPLOYMENT, account.number, 0)
        yield from ((moment, entry) for entry in (_fight(account, players), *_noted_in(account, mission)))
    saves = len(mission.fights)
    for step in mission.between:
        entry = JournalEntry("between", " · ".join(step.log.splitlines()), shared=True)
        yield (_DEPLOYMENT, min(step.after_fight, saves), 1), entry
    earned = ", ".join(f"{titled(mod)} for {campaign.callsign(spark)}" for spark, mod in mission.unlocked)
    ending = (
        JournalEntry("outcome", mission.outcome.title(), shared=True),
        JournalEntry("aftermath", mission.aftermath, shared=True),
        JournalEntry("mods", earned, shared=True),
    )
    yield from (((_HOME, -1, 0), entry) for entry in ending)
    yield from ((_moment_of(note, mission), _noted(note)) for note in mission.journal)


def _moment_of(note: Note, mission: Mission) -> _Moment:
    saves = len(mission.fights)
    phase = note.phase or ("done" if note.after_fight is None else "deployment")
    return min(PHASES.index(phase), _HOME), saves if note.after_fight is None else min(note.after_fight, saves), 2


def _noted(note: Note) -> JournalEntry:
    return JournalEntry("note", note.text, shared=not note.secret, note=note)


def _noted_in(account: Account, mission: Mission) -> Iterator[JournalEntry]:
    """The notes made in a save, except the plan's, with which it begins, and those copied into the journal."""
    planned = (line for each in mission.planned if each.save == account.fight.save for line in each.note_lines)
    known = {*planned, *(note.text for note in mission.journal if note.after_fight == account.number)}
    for noted in account.notes:
        if noted.text not in known:
            yield JournalEntry("note", noted.text, shared=noted.kind == "shared", account=account)


def _fight(account: Account, players: bool) -> JournalEntry:
    state = account.state
    status = plural(state.round, "round") if state and state.round and state.phase == "over" else account.status
    details = []
    if state:
        board = NOVA.players_board(state) if players else NOVA.board(state, "")
        for objective in board.objectives:
            details.append(f"Objective {objective.status}: {objective.name}{' (hidden)' if objective.hidden else ''}")
        fallen = (spark for spark in state.sparks if spark.status in ("dormant", "dead") and not spark.hidden)
        details += (f"{spark.name} is left {spark.status}" for spark in fallen)
    begun = state is None or state.phase != "setup"
    return JournalEntry("fight", account.fight.name, begun, "" if account.is_scene else status, tuple(details), account)
