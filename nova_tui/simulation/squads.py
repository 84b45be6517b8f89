"""The lines that bring a squad into a fight that is to be rated."""

from collections.abc import Iterable

from nova_tui.campaign.fights import squad_as_it_stands
from nova_tui.campaign.file import CampaignFile
from nova_tui.combat.rehearsal import Lineup
from nova_tui.core.content import missing
from nova_tui.core.errors import Refusal
from nova_tui.core.syntax import Command
from nova_tui.core.text import slug
from nova_tui.storage.content.library import Library
from nova_tui.storage.content.writing import latest_first
from nova_tui.storage.folders import Folders

#: A prefix that says that a name is a campaign's, where a squad has the same name.
_CAMPAIGN = "campaign:"


def prepared_squad(name: str) -> tuple[str, ...]:
    return (str(Command("squad", (name,))),)


def prepared_sparks(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(str(Command("spark", (name,))) for name in names)


def campaign_squad(folders: Folders, name: str) -> tuple[str, ...]:
    """A campaign's squad, with its house rules and the Health and Fuel that it carries in the mission under way."""
    return squad_as_it_stands(folders, CampaignFile(folders, name).read())


def named_squad(folders: Folders, name: str) -> tuple[str, ...]:
    """A prepared squad, or else a campaign's."""
    if name.lower().startswith(_CAMPAIGN):
        return campaign_squad(folders, name[len(_CAMPAIGN) :])
    library = Library("nova", folders.content)
    if not name.lower().endswith(".toml") and library.find("squad", name) is None:
        if library.find("campaign", name):
            return campaign_squad(folders, name)
        campaigns = ", ".join(slug(entry.name) for entry in library.entries("campaign"))
        raise Refusal(f"{missing(library, 'squad', name)}" + (f" (or a campaign: {campaigns})" if campaigns else ""))
    return prepared_squad(name)


def known_squads(library: Library) -> list[Lineup]:
    """The campaigns' squads and the prepared ones. The last one saved comes first, as the likeliest to be in play."""
    entries = sorted((*library.entries("campaign"), *library.entries("squad")), key=latest_first)
    return [
        Lineup(entry.name, campaign=entry.name)
        if entry.kind == "campaign"
        else Lineup(entry.name, prepared_squad(slug(entry.name)))
        for entry in entries
    ]
