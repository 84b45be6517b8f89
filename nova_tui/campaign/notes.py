"""Writes and changes the GM's notes in the journal. Each function returns the changed campaign."""

from datetime import date

from nova_tui.campaign import loop
from nova_tui.campaign.model import Campaign, Note
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve


def notes_of(campaign: Campaign, chapter: int) -> tuple[Note, ...]:
    """A chapter's notes. Chapter 0 is the time before the first mission, and each mission's number is its chapter's."""
    return campaign.missions[chapter - 1].journal if chapter else campaign.journal


def has(campaign: Campaign, note: Note) -> bool:
    return any(note in notes_of(campaign, number) for number in range(len(campaign.missions) + 1))


def write(campaign: Campaign, text: str, secret: bool = False) -> Campaign:
    """Adds a note at the moment that the campaign has reached."""
    words = Fields({"the-note": text}).paragraphs("the-note")
    if not words:
        raise Refusal("the note is empty")
    note = Note(words, secret, date.today().isoformat())
    for mission in campaign.missions[-1:]:
        note = evolve(note, phase=mission.phase, after_fight=len(mission.fights))
    return add(campaign, len(campaign.missions), note)


def add(campaign: Campaign, chapter: int, note: Note) -> Campaign:
    return _with_notes(campaign, chapter, (*notes_of(campaign, chapter), note))


def replace(campaign: Campaign, chapter: int, old: Note, *new: Note) -> Campaign:
    """Replaces a note, or deletes it. It is sought in other chapters too, as an earlier mission may have gone since."""
    for number in sorted(range(len(campaign.missions) + 1), key=lambda number: number != chapter):
        notes = notes_of(campaign, number)
        if old in notes:
            index = notes.index(old)
            return _with_notes(campaign, number, (*notes[:index], *new, *notes[index + 1 :]))
    raise Refusal("that note has been changed or deleted meanwhile")


def _with_notes(campaign: Campaign, chapter: int, notes: tuple[Note, ...]) -> Campaign:
    return loop.edit(campaign, chapter - 1, journal=notes) if chapter else evolve(campaign, journal=notes)
