"""A campaign as its players may know it, as display data, and what a player may propose between fights."""

from typing import Protocol

from nova_tui.core.character_sheet import CharacterSheet, Feature
from nova_tui.core.immutable import immutable


@immutable
class JournalLine:
    #: Such as "Fight 2" or "Outcome". The GM's own note has none.
    label: str
    #: The text may have line breaks.
    text: str


@immutable
class JournalChapter:
    title: str
    lines: tuple[JournalLine, ...] = ()


@immutable
class CityEntry:
    name: str
    about: str = ""
    #: The name of the character that it is tied to.
    tied_to: str = ""


@immutable
class CitySection:
    title: str
    entries: tuple[CityEntry, ...]


@immutable
class Option:
    #: What a proposal sends back.
    value: str
    label: str
    about: str = ""


@immutable
class OwnedMod:
    """One copy of a mod, and where it may be installed."""

    name: str
    text: str
    #: Where the mod can go. The first option, whose value is "", leaves it uninstalled.
    places: tuple[Option, ...]
    #: The value of the place where the mod is now.
    installed: str = ""


@immutable
class CampaignCharacter:
    #: The sheet's handle is the one that the character has in the campaign's fights.
    sheet: CharacterSheet
    absent: bool = False
    #: The rewards that the player may propose. Empty unless a reward is due.
    rewards: tuple[Option, ...] = ()
    #: The value of the reward already given, which the player may still change.
    reward: str = ""
    #: Empty while the character's mods may not be changed.
    mods: tuple[OwnedMod, ...] = ()


@immutable
class CampaignView:
    name: str
    #: Such as "Mission 2, The Relay: Briefing".
    status: str
    characters: tuple[CampaignCharacter, ...] = ()
    #: The oldest chapter first.
    journal: tuple[JournalChapter, ...] = ()
    #: The city's name, and what everyone knows of it.
    city: Feature = Feature("", "")
    city_sections: tuple[CitySection, ...] = ()
    #: What the table has agreed, such as its limits.
    agreements: tuple[Feature, ...] = ()


@immutable
class RewardWanted:
    handle: str
    reward: str


@immutable
class ModsWanted:
    handle: str
    #: The value of one place for each `OwnedMod`.
    places: tuple[str, ...]


Wanted = RewardWanted | ModsWanted


@immutable
class WantedPreview:
    #: One line, for the player and the GM: "Flint installs Lethal on Singe".
    summary: str
    #: The sheet after the change. A reward that has only one place to go is shown as if installed.
    sheet: CharacterSheet
    #: Each figure or ability that changes, as "Health 6 → 7".
    changes: tuple[str, ...] = ()


class PlayersCampaign(Protocol):
    """All that the phones are given of a campaign. It is a snapshot, and no result or refusal holds a secret."""

    @property
    def view(self) -> CampaignView: ...

    def preview(self, wanted: Wanted) -> WantedPreview:
        """What a proposal would change. Raises Refusal if the rules do not allow it, or not now."""
