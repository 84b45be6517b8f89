"""What a campaign's screens share: they follow its file, and write each change before it is shown."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from textual.app import ComposeResult

from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.model import Campaign
from nova_tui.ui.forms.action_list import ActionListScreen, EntryAction
from nova_tui.ui.forms.dialog import Dialog
from nova_tui.ui.forms.saving import open_to_write, overrulable
from nova_tui.ui.forms.screen import PrepScreen
from nova_tui.ui.navigation import NOTE_KEY
from nova_tui.ui.nova.campaign.phone_link import ProposalBox

R = TypeVar("R")

#: A change, which is given the campaign as it is on disk, and whether the GM has overruled its objections.
Change = Callable[[Campaign, bool], Campaign]

#: How often a screen looks for a change that something else has made to the file.
_LOOK_SECONDS = 1.0
PHONE_SECONDS = 0.2


class ScreenChanges:
    def __init__(self, screen: ActionListScreen[Any], file: CampaignFile) -> None:
        self.screen, self.file = screen, file

    def choose(self, dialog: Dialog[Any], then: Callable[[Any], None]) -> None:
        self.screen.open(dialog, self.screen.guarded(then))

    def by_form(
        self, form: PrepScreen[R], change: Callable[[R, Campaign, bool], Campaign], cursor: Callable[[], str] = str
    ) -> None:
        """Opens a form, which stays open until its change is written. `cursor` then names the row to go to."""

        def write(result: R, force: bool) -> None:
            self.file.change(lambda now: change(result, now, force))

        open_to_write(self.screen, form, write, lambda _: self.screen.list_entries(cursor()))

    def make(self, change: Change, verb: str = "Do it", cursor: str = "") -> None:
        def act(force: bool) -> None:
            self.file.change(lambda now: change(now, force))
            self.screen.list_entries(cursor)

        overrulable(self.screen, act, verb)


class CampaignListScreen(ActionListScreen[None]):
    """One of a campaign's screens."""

    def __init__(self, title: str, file: CampaignFile) -> None:
        super().__init__(title)
        self.file = file
        self.changes = ScreenChanges(self, file)
        self._stamp = file.stamp()
        self._was_covered = False
        self._proposal = ProposalBox()

    def compose(self) -> ComposeResult:
        *body, message, key_bar = super().compose()
        yield from (*body, self._proposal, message, key_bar)

    def on_mount(self) -> None:
        self.set_interval(_LOOK_SECONDS, self._follow_the_file)
        self.set_interval(PHONE_SECONDS, self._follow_proposals)

    def on_screen_suspend(self) -> None:
        self._was_covered = True

    def on_screen_resume(self) -> None:
        if self._was_covered:
            self.catch_up()

    def catch_up(self) -> None:
        """Shows whatever was done on the screens that covered this one."""
        self._follow_the_file()

    def list_entries(self, wanted: str = "") -> None:
        self._stamp = self.file.stamp()
        self.attempt(lambda: super(CampaignListScreen, self).list_entries(wanted))

    def acts(self) -> Sequence[EntryAction]:
        """The actions of any row. The app takes the note's key itself, so it is here only for its hint and a click."""
        return [*self._proposal.acts(self._decide), EntryAction(NOTE_KEY, "note", self.tracker.write_note)]

    def _follow_proposals(self) -> None:
        if self.is_active and self._proposal.follow(self.tracker):
            self.show_keys()

    def _decide(self, take: bool) -> None:
        try:
            if hub := self.tracker.phone_hub:
                hub.decide(take)
        finally:
            self._follow_proposals()
        self._follow_the_file()

    def _follow_the_file(self) -> None:
        if self.is_active and self.file.stamp() != self._stamp:
            self.list_entries()
