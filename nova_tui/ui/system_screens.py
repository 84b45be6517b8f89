"""What a rule system adds to the screens that all systems share, as one record found by the system's id."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nova_tui.combat.combat import Combat
from nova_tui.core.immutable import EMPTY, immutable
from nova_tui.core.questions import Pick
from nova_tui.core.system import System
from nova_tui.storage.folders import Folders
from nova_tui.ui.board.field import Battlefield, field_of
from nova_tui.ui.navigation import Navigator
from nova_tui.ui.play.keys import Keymap
from nova_tui.ui.play.presenter import Presenter

if TYPE_CHECKING:
    from textual.content import Content
    from textual.screen import Screen

    from nova_tui.core.content import Entry, Lookup, Table
    from nova_tui.core.content_kinds import ContentKind, FieldSpec
    from nova_tui.ui.forms.rating_view import RatingView


@immutable
class EnemyKeeping:
    """Saves an enemy that was made up in mid-fight to the GM's content. Both functions may raise Refusal."""

    #: Asks which enemy.
    question: Callable[[Combat], Pick]
    #: Saves the enemy with this handle, and says what became of it.
    keep: Callable[[Navigator, Combat, str], str]


@immutable
class Preparation:
    """A system's own preparation screens. By default its lists and forms follow from its kinds of content."""

    #: By kind: makes its `EntryForm` for an entry, or for a new one that starts as a table.
    forms: "Mapping[str, Callable[[Entry | None, Table | None], Any]]" = EMPTY
    #: By kind: makes the screen that lists its entries.
    browsers: "Mapping[str, Callable[[], Screen[Any]]]" = EMPTY
    #: Makes a form that ends with a generated encounter's table.
    generator: Callable[[], Any] | None = None
    #: Makes the panel that says how hard a fight is.
    rating: "Callable[[], RatingView] | None" = None
    #: Choices that New combat offers, and sets with `rule KEY VALUE`.
    house_rules: "tuple[FieldSpec, ...]" = ()
    #: Kinds of content that the rules do not know, but whose entries name the rules' own.
    other_kinds: "tuple[ContentKind[Any], ...]" = ()
    #: Draws a stat block that is in no file yet.
    enemy_card: "Callable[[Lookup, Table], Content] | None" = None


@immutable
class CampaignListing:
    """A campaign as the home screen lists it."""

    name: str
    progress: str
    #: When the campaign was last played, as a file's time.
    changed: float
    #: The title of each of its saves.
    saves: Mapping[Path, str]
    #: The save of the fight that is unfinished, if any.
    in_play: Path | None


@immutable
class Campaigns:
    """The ways into a system's campaigns. Each may raise Refusal."""

    listings: Callable[[Folders], Iterable[CampaignListing]]
    list_screen: "Callable[[], Screen[Any]]"
    #: Makes the screen of the campaign with this name.
    screen: "Callable[[Folders, str], Screen[Any]]"
    #: Gives the GM a copy of the sample, and returns its name.
    sample: Callable[[Folders], str]
    #: Makes the form for a note in the journal. It is given the open screens, the topmost first.
    note_form: "Callable[[Navigator, Sequence[Screen[Any]]], Screen[Any]]"


def _field_from_board(system: System[Any], state: Any, viewpoint: str) -> Battlefield:
    return field_of(system.board(state, viewpoint))


@immutable
class SystemScreens:
    """A system's own screens. The defaults need only the system's display model."""

    presenter: Callable[[Combat, Keymap], Presenter] = Presenter
    #: Who stands where in a state, from one unit's viewpoint.
    field: Callable[[System[Any], Any, str], Battlefield] = _field_from_board
    #: What the GM must be told on opening a save, given its path and its state; "" for nothing.
    opening_warning: Callable[[Folders, Path, Any], str] | None = None
    keeping: EnemyKeeping | None = None
    campaigns: Campaigns | None = None
    #: Returns the system's preparation screens, which are imported on first use.
    preparation: Callable[[], Preparation] = Preparation


@cache
def screens_for(system_id: str) -> SystemScreens:
    """A system with screens of its own has them in `ui/ID/record.py`, as `SCREENS`."""
    package = f"{__package__}.{system_id}"
    if find_spec(package) is None:
        return SystemScreens()
    screens: SystemScreens = import_module(f"{package}.record").SCREENS
    return screens
