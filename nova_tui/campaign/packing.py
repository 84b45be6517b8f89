"""A campaign, its squad and its Sparks as entries for a pack, each Spark with the mods that it has earned."""

from functools import partial

from nova_tui.campaign.file import CampaignFile, list_campaigns
from nova_tui.campaign.ledger import next_carry
from nova_tui.campaign.model import Campaign, campaign_table, read_campaign
from nova_tui.core.content import ContentLookup, Entry, plain_keys
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import listed, plural, quoted, slug
from nova_tui.storage.content.library import Library
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.prep.builds import Build
from nova_tui.systems.nova.prep.tables import build_table


def spark_entry(campaign: Campaign, spark: Build) -> Entry:
    return Entry("spark", spark.name, build_table(spark), _source(campaign))


def squad_entry(campaign: Campaign) -> Entry:
    """A campaign's squad with its Sparks written out inside it, so that they take no name from the other GM's."""
    table = {"name": campaign.name, "spark": list(map(build_table, campaign.sparks))}
    return Entry("squad", campaign.name, table, _source(campaign))


def campaign_entry(campaign: Campaign) -> Entry:
    """A campaign without its lists of fights, since their saves stay behind."""
    missions = tuple(evolve(mission, fights=()) for mission in campaign.missions)
    return Entry("campaign", campaign.name, campaign_table(evolve(campaign, missions=missions)), _source(campaign))


def left_behind(folders: Folders, campaign: Campaign) -> str:
    """What a `.toml` pack of the campaign lacks, or "" if it has no saves."""
    saves = sum(len(mission.fights) for mission in campaign.missions)
    lost = ["the record of each fight and scene"]
    if (mission := campaign.current) and mission.phase == "deployment" and mission.fights:
        lost.append(f"how {mission.name} stands in mid-mission: the squad will arrive healed, with its pool unspent")
    if saves and next_carry(folders, campaign).kept:
        lost.insert(1, "the clocks, allies, tags and boosts that outlast them")
    opening = f"a .toml pack of {campaign.name} leaves out its {plural(saves, 'save')}, and so"
    return f"{opening} {listed(lost, 'and')}. A .zip archive takes it whole" if saves else ""


def useful_to(campaign: Entry, library: Library) -> list[Entry]:
    """What a campaign is played with but can be read without: its plans' encounters, and the mods it may yet earn."""
    read = campaign.read(partial(read_campaign, ContentLookup(library)))
    planned = (each.encounter for mission in read.missions for each in mission.planned if each.encounter)
    encounters = filter(None, (library.find("encounter", slug(name)) for name in planned))
    classes = {slug(spark.class_name) for spark in read.sparks}
    mods = (mod for mod in library.entries("mod") if slug(str(plain_keys(mod.table).get("class", ""))) in classes)
    return [*encounters, *mods]


def entry_in_campaign(folders: Folders, library: Library, kind: str, name: str, chosen: str = "") -> Entry | None:
    """The entry as a campaign has it, if one does. A campaign's Spark has mods that its first entry lacks."""
    if kind == "campaign":
        return campaign_entry(CampaignFile(folders, name).read())
    if chosen:
        campaign = CampaignFile(folders, chosen).read()
        if kind == "squad":
            return squad_entry(campaign)
        return spark_entry(campaign, campaign.spark(name))
    campaigns = list_campaigns(folders)[0] if kind in ("spark", "squad") else []
    if kind == "squad":
        named = [campaign for campaign in campaigns if slug(campaign.name) == slug(name)]
        return squad_entry(named[0]) if named and not library.find(kind, name) else None
    having = [campaign for campaign in campaigns if any(slug(spark.name) == slug(name) for spark in campaign.sparks)]
    if len(having) > 1:
        where = listed((quoted(campaign.name) for campaign in having), "and")
        raise Refusal(f"{quoted(name)} is in the campaigns {where}; say which with --campaign")
    return spark_entry(having[0], having[0].spark(name)) if having else None


def _source(campaign: Campaign) -> str:
    return f"the campaign {campaign.name}"
