"""The players' part between fights: each may propose their own reward, and where their mods are installed."""

from collections.abc import Callable, Sequence
from typing import Literal

from nova_tui.combat.preview import Preview
from nova_tui.core.campaign_view import (
    CampaignCharacter,
    ModsWanted,
    PlayersCampaign,
    RewardWanted,
    Wanted,
    WantedPreview,
)
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal
from nova_tui.phones import notices
from nova_tui.phones.answers import read_index
from nova_tui.phones.gm_side import Card, Waiting
from nova_tui.phones.proposal import Stage
from nova_tui.phones.seats import Seat, Seats

#: Writes a change into the campaign. Raises Refusal in the GM's words.
Grant = Callable[[Wanted], None]
Topic = Literal["reward", "mods"]

_LABELS: dict[Topic, str] = {"reward": "Reward", "mods": "Mods"}


class PhoneCampaign:
    def __init__(self, seats: Seats, known: PlayersCampaign, grant: Grant) -> None:
        self.seats, self.known, self.grant = seats, known, grant
        #: At most one proposal for each seat, in the order in which they were sent.
        self.proposals: list[CampaignProposal] = []

    @property
    def characters(self) -> dict[str, CampaignCharacter]:
        """The campaign's characters, by the name of the seat."""
        return {character.sheet.name: character for character in self.known.view.characters}

    @property
    def handles(self) -> dict[str, str]:
        return {name: character.sheet.handle for name, character in self.characters.items()}

    @property
    def waiting(self) -> list[Waiting]:
        return [proposal for proposal in self.proposals if proposal.stage is Stage.OFFERED]

    def follow(self, known: PlayersCampaign, has_seats: bool) -> None:
        """Takes in the changed campaign. `has_seats` is False while a fight is open, since the seats follow that."""
        before, self.known = self.handles, known
        if has_seats:
            if renamed := _renamed(list(before), list(self.handles)):
                # A campaign's handles are made from its names, so they do not carry a seat through a new name.
                old, new = renamed
                if seat := self.seats.named(old):
                    seat.handle = self.handles[new]
            self.seats.follow(self.handles, are_renamed=False)
        for proposal in self.proposals:
            proposal.campaign_changed()

    def sync(self) -> None:
        self.proposals = [proposal for proposal in self.proposals if not proposal.stage.is_over]

    def close(self) -> None:
        for proposal in self.proposals:
            if not proposal.stage.is_over:
                proposal.drop(notices.GM_LEFT.format(proposal.label))
        self.sync()

    def seat_lost(self, seat: Seat) -> None:
        if proposal := self.proposal_of(seat):
            proposal.drop(notices.NOT_DONE.format(proposal.label))

    def topics(self, seat: Seat) -> list[Topic]:
        character = self.characters.get(seat.name)
        has: dict[Topic, object] = {"reward": character and character.rewards, "mods": character and character.mods}
        return [topic for topic, choices in has.items() if choices]

    def proposal_of(self, seat: Seat) -> "CampaignProposal | None":
        return next((proposal for proposal in self.proposals if proposal.seat is seat), None)

    def begin(self, seat: Seat, values: Sequence[str]) -> None:
        if self.proposal_of(seat):
            raise Refusal("One thing at a time: the last is not settled yet.")
        topics = self.topics(seat)
        self.proposals.append(CampaignProposal(self, seat, topics[read_index(values, topics)]))

    def under_way(self, seat: Seat) -> "CampaignProposal":
        proposal = self.proposal_of(seat)
        if proposal is None:
            raise Refusal("Choose what to do first.")
        if proposal.stage is Stage.PLANNED:
            self.proposals.sort(key=lambda other: other is proposal)
        return proposal


def _renamed(before: Sequence[str], now: Sequence[str]) -> tuple[str, str] | None:
    """The old name and the new, if the squad is as it was but for one name."""
    changed = [(old, new) for old, new in zip(before, now, strict=False) if old != new]
    return changed[0] if len(before) == len(now) and len(changed) == 1 else None


class CampaignProposal:
    """A reward or an install of mods. It has a `Proposal`'s events, but is only ever planned, offered or over."""

    def __init__(self, campaign: PhoneCampaign, seat: Seat, topic: Topic) -> None:
        self._campaign, self.seat, self.topic, self.label = campaign, seat, topic, _LABELS[topic]
        self.stage = Stage.PLANNED
        self.character = campaign.characters[seat.name]
        #: The player's last choice, which Back keeps.
        self.wanted: Wanted | None = None
        #: None while its player is choosing.
        self.preview: WantedPreview | None = None

    def answer(self, values: Sequence[str]) -> None:
        if self.preview:
            raise Refusal("Nothing is being asked.")
        wanted = self._read(values)
        self.wanted, self.preview = wanted, self._campaign.known.preview(wanted)

    def toggle(self, values: Sequence[str]) -> None:
        raise Refusal("That is not on the list.")

    def back(self, values: Sequence[str]) -> None:
        self._check_planned()
        self.preview = None

    def send(self, values: Sequence[str]) -> None:
        self._check_planned()
        if self.preview is None:
            raise Refusal("Answer the question first.")
        self.stage = Stage.OFFERED
        if self.seat.trusted:
            try:
                self.take()
            except Refusal:
                raise Refusal("It could not be done at once, and waits for the GM.") from None

    def withdraw(self) -> None:
        self.stage = Stage.DROPPED

    def take(self) -> None:
        assert self.wanted is not None
        assert self.preview is not None
        # Granting changes the campaign, which must not return this proposal to its player.
        self.stage = Stage.COMMITTED
        try:
            self._campaign.grant(self.wanted)
        except Refusal:
            self.stage = Stage.OFFERED
            raise
        self._tell(notices.DONE.format(self.preview.summary))

    def decline(self) -> None:
        self.drop(notices.DECLINED.format(self.preview.summary if self.preview else self.label))

    def campaign_changed(self) -> None:
        if self.stage.is_over:
            return
        if self.topic not in self._campaign.topics(self.seat):
            self.drop(notices.GM_LEFT.format(self.label))
            return
        seen = (self._choices, self.preview)
        self.character = self._campaign.characters[self.seat.name]
        if self._choices != seen[0]:
            self.wanted = self.preview = None
        elif self.wanted and self.preview:
            try:
                self.preview = self._campaign.known.preview(self.wanted)
            except Refusal:
                self.preview = None
        if (self._choices, self.preview) != seen:
            self.stage = Stage.PLANNED
            self._tell(notices.CHARACTER_CHANGED.format(self.seat.name))

    def drop(self, notice: str) -> None:
        self.stage = Stage.DROPPED
        self._tell(notice)

    def card(self) -> Card:
        assert self.preview is not None
        lines = tuple(map(LogLine, (self.preview.summary, *self.preview.changes)))
        return Card(self.seat.name, self.label, preview=Preview(lines))

    @property
    def _choices(self) -> object:
        return self.character.mods if self.topic == "mods" else (self.character.rewards, self.character.reward)

    def _read(self, values: Sequence[str]) -> Wanted:
        character, handle = self.character, self.character.sheet.handle
        if self.topic == "reward":
            return RewardWanted(handle, character.rewards[read_index(values, character.rewards)].value)
        if len(values) != len(character.mods):
            raise Refusal("Say where each mod goes.")
        chosen = zip(character.mods, values, strict=True)
        return ModsWanted(handle, tuple(mod.places[read_index([value], mod.places)].value for mod, value in chosen))

    def _check_planned(self) -> None:
        if self.stage is not Stage.PLANNED:
            raise Refusal("It has been sent already.")

    def _tell(self, notice: str) -> None:
        self._campaign.seats.tell(self.seat.device, notice)
