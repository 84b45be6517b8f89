"""Writes the changes made on a campaign's screen. Each is on disk before it is shown, or its form closes."""

from collections.abc import Callable
from typing import Any, TypeVar

from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.model import Campaign
from nova_tui.ui.forms.action_list import ActionListScreen
from nova_tui.ui.forms.dialog import Dialog
from nova_tui.ui.forms.saving import open_to_write, overrulable
from nova_tui.ui.forms.screen import PrepScreen

R = TypeVar("R")

#: Is given the campaign as it is on disk, and whether the GM has overruled its objections.
Change = Callable[[Campaign, bool], Campaign]


class ScreenChanges:
    def __init__(self, screen: ActionListScreen[Any], file: CampaignFile) -> None:
        self.screen, self.file = screen, file

    def choose(self, dialog: Dialog[Any], then: Callable[[Any], None]) -> None:
        self.screen.open(dialog, self.screen.guarded(then))

    def by_form(self, form: PrepScreen[R], change: Callable[[R, Campaign, bool], Campaign]) -> None:
        """Opens a form, which stays open until its change is written."""

        def write(result: R, force: bool) -> None:
            self.file.change(lambda now: change(result, now, force))

        open_to_write(self.screen, form, write, lambda _: self.screen.list_entries())

    def make(self, change: Change, verb: str = "Do it", cursor: str = "") -> None:
        def act(force: bool) -> None:
            self.file.change(lambda now: change(now, force))
            self.screen.list_entries(cursor)

        overrulable(self.screen, act, verb)
