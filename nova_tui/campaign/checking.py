"""The check of a `[[campaign]]`: that it reads, and that the classes, mods and saves that it names are there."""

from nova_tui.campaign.kind import CAMPAIGN
from nova_tui.campaign.ledger import mission_ledger
from nova_tui.core.content import Content, Entry
from nova_tui.core.errors import Refusal
from nova_tui.core.text import quoted
from nova_tui.storage.folders import Folders


def check_campaign(folders: Folders, entry: Entry, content: Content) -> None:
    campaign = CAMPAIGN.check(entry, content)
    faults = [
        f"mission {quoted(mission.name)}: fight {account.number}: {account.fault or _drifted(account.drift)}"
        for index, mission in enumerate(campaign.missions)
        for account in mission_ledger(folders, campaign, index).accounts
        if account.fault or account.drift
    ]
    if faults:
        raise Refusal(f"{entry.source}: campaign {quoted(entry.name)}: {'; '.join(faults)}")


def _drifted(drift: list[str]) -> str:
    return f"the fights before it have changed since it began ({'; '.join(drift)})"
