"""Applies what the GM decided on an earlier reading of a campaign to the campaign as it is now.

A command, an editor or a second screen may have changed it since.
"""

from attrs import frozen

from nova_tui.campaign import loop
from nova_tui.campaign.model import Campaign, Mission, MissionFight, mission_table, read_mission
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.storage.content.merging import merged
from nova_tui.storage.toml.editing import paired
from nova_tui.systems.nova.prep.builds import Build, read_build
from nova_tui.systems.nova.prep.tables import build_table

#: Missions have no id. These tests are tried in order to find the same mission in a changed file.
_SAME_MISSION = (
    lambda old, new: old == new,
    lambda old, new: (old.name, old.plan) == (new.name, new.plan),
    lambda old, new: old.name == new.name,
)


@frozen
class SeenMission:
    """One mission of a campaign, as it was read."""

    campaign: Campaign
    index: int

    @property
    def mission(self) -> Mission:
        return self.campaign.missions[self.index]

    def index_in(self, now: Campaign, force: bool = False) -> int:
        """The mission's index in the campaign as it is now. If another name stands in its place, raises Objection."""
        pairs = paired(self.campaign.missions, now.missions, _SAME_MISSION)
        for new, old in pairs.items():
            if old == self.index:
                return new
        gone = f"{self.mission.name} is no longer in {now.name}"
        if self.index in pairs or self.index >= len(now.missions):
            raise Refusal(gone)
        loop.object_to([f"{gone}, so this would go to {now.missions[self.index].name}, which is in its place"], force)
        return self.index

    def require_latest(self, now: Campaign, force: bool = False) -> None:
        """Refuses unless this is still the last mission and in the same phase, as the loop acts on the last."""
        index = self.index_in(now, force)
        mission = now.missions[index]
        if mission.phase != self.mission.phase:
            raise Refusal(f"{mission.name} has moved on meanwhile; it is now {_phase_words(mission)}")
        if index != len(now.missions) - 1:
            raise Refusal(f"{now.missions[-1].name} has been briefed meanwhile")

    def fight_in(self, now: Campaign, fight: MissionFight, force: bool = False) -> tuple[int, int]:
        """The index of the mission, and the number that one of its fights has now."""
        index = self.index_in(now, force)
        saves = [other.save for other in now.missions[index].fights]
        if fight.save not in saves:
            raise Refusal(f"{fight.name} is no longer a fight of {self.mission.name}")
        return index, saves.index(fight.save) + 1

    def edited(self, after: Mission, now: Campaign, force: bool = False) -> Campaign:
        """`now`, with only what `after` changes in this mission."""
        index = self.index_in(now, force)
        table = merged(mission_table(self.mission), mission_table(after), mission_table(now.missions[index]), force)
        return now.with_mission(index, Fields(table).read(read_mission))


def edited_spark(before: Build, after: Build, now: Campaign, force: bool = False) -> Build:
    """The Spark as it is now, with only what `after` changes in `before`."""
    current = now.spark(before.name)
    return read_build(Fields(merged(build_table(before), build_table(after), build_table(current), force)))


def _phase_words(mission: Mission) -> str:
    return "closed" if mission.phase == "done" else f"in {mission.phase.title()}"
