"""The players' phones between fights: what they are shown of a campaign, and their proposals on its screens."""

from collections.abc import Callable
from functools import partial

from textual.content import Content
from textual.widgets import Static

from nova_tui.campaign.file import CampaignFile
from nova_tui.core.campaign_view import Wanted
from nova_tui.ui.forms import text
from nova_tui.ui.forms.action_list import EntryAction
from nova_tui.ui.navigation import Navigator

#: The keys that open the phones, and take or decline a proposal. They are the same as in a fight.
OPEN_KEY, TAKE_KEY, DECLINE_KEY = "W", "]", "["


class PhoneLink:
    """Gives a campaign to the phones, once the GM has opened them."""

    def __init__(self, tracker: Navigator, file: CampaignFile) -> None:
        self._tracker, self._file = tracker, file
        #: The file's stamp when the phones were last given the campaign.
        self._given: object = None

    def follow(self, saves_changed: bool = False) -> None:
        """Gives the phones the campaign if it has changed. Raises Refusal, and the phones then keep what they have."""
        hub = self._tracker.phone_hub
        if hub and (saves_changed or self._given != self._file.stamp()):
            from nova_tui.campaign.players import PlayersSnapshot

            self._given = self._file.stamp()
            hub.show_campaign(PlayersSnapshot(self._file), self._grant)

    def close(self) -> None:
        if hub := self._tracker.phone_hub:
            hub.show_campaign(None, self._grant)

    def _grant(self, wanted: Wanted) -> None:
        from nova_tui.campaign.players import grant

        grant(self._file, wanted)
        self.follow()


class ProposalBox(Static):
    """The first proposal that waits for the GM. It takes no room while there is none."""

    DEFAULT_CSS = """
    ProposalBox { display: none; height: auto; max-height: 8; padding: 0 1; border: round $secondary; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._shown: object = None
        #: The label of each key that acts on the proposal.
        self._keys: dict[str, str] = {}

    def follow(self, tracker: Navigator) -> bool:
        """Shows the first waiting proposal, and returns whether what is shown has changed."""
        hub = tracker.phone_hub
        card = hub.players.show_first() if hub else None
        shown = (card, len(hub.players.waiting)) if hub and card else None
        if shown == self._shown:
            return False
        self._shown, self._keys, self.display = shown, {}, shown is not None
        if hub and card:
            self._keys = {key: label for key, label in ((TAKE_KEY, card.take), (DECLINE_KEY, card.decline)) if label}
            hints = (text.joined(text.title(key), label, between=" ") for key, label in self._keys.items())
            others = len(hub.players.waiting) - 1
            more = text.muted(f"{others} more") if others else Content()
            self.border_title = text.joined(text.strong(f"{card.name}: {card.label}"), *hints, more, between="  ")
            self.update(text.lines(filter(None, (card.heading, *(line.text for line in card.preview.lines)))))
        return True

    def acts(self, decide: Callable[[bool], None]) -> list[EntryAction]:
        return [EntryAction(key, label, partial(decide, key == TAKE_KEY)) for key, label in self._keys.items()]
