"""A campaign, its squad and its Sparks as entries for a pack, each Spark with the mods that it has earned."""

from attrs import evolve

from nova_tui.campaign.model import Campaign, campaign_table
from nova_tui.core.content import Entry
from nova_tui.systems.nova.prep.builds import Build
from nova_tui.systems.nova.prep.tables import build_table


def spark_entry(campaign: Campaign, spark: Build) -> Entry:
    return Entry("spark", spark.name, build_table(spark), _source(campaign))


def squad_entry(campaign: Campaign) -> Entry:
    """Its Sparks are written out inside it, so that they take no name from the other GM's."""
    table = {"name": campaign.name, "spark": list(map(build_table, campaign.sparks))}
    return Entry("squad", campaign.name, table, _source(campaign))


def campaign_entry(campaign: Campaign) -> Entry:
    """Without its list of fights, since their saves stay behind."""
    missions = tuple(evolve(mission, fights=()) for mission in campaign.missions)
    return Entry("campaign", campaign.name, campaign_table(evolve(campaign, missions=missions)), _source(campaign))


def _source(campaign: Campaign) -> str:
    return f"the campaign {campaign.name}"
