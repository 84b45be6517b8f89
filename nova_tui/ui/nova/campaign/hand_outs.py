"""What can be made of a campaign for the players, or for another GM."""

from pathlib import Path
from typing import Any

from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.model import Campaign
from nova_tui.campaign.packing import campaign_entry, left_behind, spark_entry, squad_entry
from nova_tui.core.text import slug
from nova_tui.storage.output import write_output
from nova_tui.ui.forms.hand_outs import HandOut, archive_of, everything_of, offer, pack_of, sheet_of
from nova_tui.ui.forms.screen import PrepScreen


def hand_out_campaign(screen: PrepScreen[Any], file: CampaignFile) -> None:
    campaign = file.read()
    name, squad = campaign.name, squad_entry(campaign)
    entry, lacks = campaign_entry(campaign), left_behind(file.folders, campaign)
    offer(
        screen,
        [
            _story(file, campaign, "The story, for the players", "With no secrets", True),
            _story(file, campaign, "The story, for you", "With your notes", False),
            sheet_of(screen, "Print the squad's sheets", squad),
            pack_of(screen, "Pack the squad", f"{name} squad", [squad]),
            archive_of(screen, "Pack the campaign whole", name, [entry]),
            pack_of(screen, "Pack the campaign as text", f"{name} pack", [entry], lacks=lacks),
            everything_of(screen),
        ],
    )


def hand_out_spark(screen: PrepScreen[Any], file: CampaignFile, name: str) -> None:
    campaign = file.read()
    entry = spark_entry(campaign, campaign.spark(name))
    offer(screen, [sheet_of(screen, f"Print {name}", entry), pack_of(screen, f"Pack {name}", name, [entry])])


def _story(file: CampaignFile, campaign: Campaign, label: str, about: str, players: bool) -> HandOut:
    def write(path: Path) -> None:
        from nova_tui.campaign.story import story
        from nova_tui.handouts.reports.exporting import format_of

        write_output(path, story(file, format_of(path), players))

    stem = slug(f"{campaign.name} {'story' if players else 'gm story'}")
    return HandOut(label, f"{about}, as .html or .md", stem, ".html", write)
