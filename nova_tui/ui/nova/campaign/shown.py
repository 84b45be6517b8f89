"""A campaign as its screen last read it."""

from collections.abc import Mapping
from contextlib import suppress

from attrs import frozen

from nova_tui.campaign.edits import SeenMission
from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.ledger import Ledger, at_home, mission_ledger
from nova_tui.campaign.model import Campaign, Planned
from nova_tui.core.content import Lookup
from nova_tui.core.errors import Refusal
from nova_tui.core.text import slug
from nova_tui.systems.nova.prep.builds import assemble
from nova_tui.systems.nova.prep.carry import Carry
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.prep.encounters import load_encounter
from nova_tui.systems.nova.state import Unit
from nova_tui.ui.nova.prep.encounter_card import total_cost


@frozen
class Shown:
    campaign: Campaign
    #: The mission on the screen. In downtime there is none.
    seen: SeenMission | None
    #: That mission's saves, or in downtime the last one's.
    ledger: Ledger
    #: Each Spark that loads, at its maxima, by handle.
    sparks: Mapping[str, Unit]
    #: What each encounter in the plan takes from the pool, by its name there. One that does not load is left out.
    costs: Mapping[str, int]

    @property
    def phase(self) -> str:
        return self.seen.mission.phase if self.seen else "done"

    @property
    def carry(self) -> Carry:
        """What the squad would take into a save that was set up now."""
        return self.ledger.carry if self.phase in ("briefing", "deployment") else at_home(self.ledger.carry)

    @property
    def present(self) -> list[Unit]:
        return [unit for handle, unit in self.sparks.items() if handle not in self.campaign.absent]

    def planned_cost(self, but: Planned | None = None) -> int:
        waiting = (each for each in self.seen.mission.planned if each.waiting and each != but) if self.seen else ()
        return sum(self.costs.get(each.encounter, 0) for each in waiting)


def read_shown(file: CampaignFile, past: SeenMission | None = None) -> Shown:
    """Reads what a campaign's screen shows; with `past`, for that earlier mission. Raises Refusal."""
    campaign = file.read()
    # The earlier mission may have been renamed on this very screen.
    index = past.index_in(campaign, force=True) if past else len(campaign.missions) - 1
    seen = SeenMission(campaign, index) if past or campaign.current else None
    ledger = mission_ledger(file.folders, campaign, index) if campaign.missions else Ledger((), Carry())
    sparks = {}
    for build in campaign.sparks:
        # A Spark whose class is missing shows the fault on its own card.
        with suppress(Refusal):
            sparks[slug(build.name)] = assemble(build, load_class(file.lookup, build.class_name))
    return Shown(campaign, seen, ledger, sparks, _costs(file.lookup, seen.mission.planned if seen else ()))


def _costs(lookup: Lookup, plan: tuple[Planned, ...]) -> dict[str, int]:
    costs = {}
    for name in {each.encounter for each in plan if each.encounter and not each.save}:
        with suppress(Refusal):
            costs[name] = total_cost(lookup, load_encounter(lookup, slug(name)).groups)
    return costs
