"""The check of a `[[campaign]]`: that it reads, and that the classes, mods and saves that it names are there."""

from functools import partial

from nova_tui.campaign.ledger import read_ledger
from nova_tui.campaign.model import Campaign, read_campaign
from nova_tui.core.content import Content, Entry
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.text import quoted
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.prep.builds import assemble
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.prep.lookup import ContentLookup, Lookup


def check_campaign(folders: Folders, entry: Entry, content: Content) -> None:
    lookup = ContentLookup(content)
    campaign = entry.read(partial(_read, lookup))
    faults = [
        f"mission {quoted(mission.name)}: fight {account.number}: {account.fault or _drifted(account.drift)}"
        for mission in campaign.missions
        for account in read_ledger(folders, mission).accounts
        if account.fault or account.drift
    ]
    if faults:
        raise Refusal(f"{entry.source}: campaign {quoted(entry.name)}: {'; '.join(faults)}")


def _drifted(drift: list[str]) -> str:
    return f"the fights before it have changed since it began ({'; '.join(drift)})"


def _read(lookup: Lookup, fields: Fields) -> Campaign:
    campaign = read_campaign(lookup, fields)
    for build in campaign.sparks:
        try:
            assemble(build, load_class(lookup, build.class_name))
        except Refusal as refusal:
            raise Refusal(f"spark {quoted(build.name)}: {refusal}") from None
    # Only the mission under way, since a Spark of an earlier one may have left.
    for spark, mod in campaign.current.unlocked if campaign.current else ():
        load_class(lookup, campaign.spark(spark).class_name).mod(mod)
    return campaign
