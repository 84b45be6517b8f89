"""An encounter as display data, for a GM who runs it from paper."""

from nova_tui.core.character_sheet import CharacterSheet
from nova_tui.core.display import ClockRow, ObjectiveRow
from nova_tui.core.immutable import immutable


@immutable
class Posting:
    """Where one unit stands when it arrives."""

    sheet: CharacterSheet
    #: One of the run sheet's bands, if it has any.
    band: str = ""
    #: Such as the unit's place, or that it is hidden.
    remarks: tuple[str, ...] = ()


@immutable
class Entrance:
    """Units that arrive together: at the start, as a wave, or on a cue."""

    title: str
    units: tuple[Posting, ...]
    when: str = ""


@immutable
class PlaceRow:
    name: str
    band: str


@immutable
class CueRow:
    name: str
    when: str
    say: str = ""
    do: str = ""


@immutable
class RunSheet:
    name: str
    #: The first entrance holds the units that are there from the start.
    entrances: tuple[Entrance, ...]
    subtitle: str = ""
    notes: tuple[str, ...] = ()
    #: The range bands, nearest first. Empty in a system with no ranges.
    bands: tuple[str, ...] = ()
    #: The named places where nobody stands at the start.
    places: tuple[PlaceRow, ...] = ()
    #: The stat blocks of the units that may be summoned.
    summons: tuple[CharacterSheet, ...] = ()
    objectives: tuple[ObjectiveRow, ...] = ()
    clocks: tuple[ClockRow, ...] = ()
    cues: tuple[CueRow, ...] = ()


#: What an entry is on paper: a page for each character, or a run sheet.
Printout = tuple[CharacterSheet, ...] | RunSheet
