"""What the keys of a campaign's screen do to a mission's plan, and how they start its scenes and fights."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from nova_tui.campaign import fights, loop, planning
from nova_tui.campaign.edits import SeenMission
from nova_tui.campaign.model import Campaign, Mission, Planned, planned_table, read_planned
from nova_tui.core.content import Table
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.core.text import slug
from nova_tui.storage.content.merging import merged
from nova_tui.ui.forms.saving import open_to_write, overrulable
from nova_tui.ui.nova.campaign.changes import ScreenChanges
from nova_tui.ui.nova.campaign.planned_forms import PlannedForm, StartForm
from nova_tui.ui.nova.campaign.shown import Shown


class PlanActions:
    def __init__(self, changes: ScreenChanges, shown: Shown, seen: SeenMission) -> None:
        self._changes, self._shown, self._seen = changes, shown, seen
        self._screen, self._file = changes.screen, changes.file

    def add(self) -> None:
        def change(table: Table, now: Campaign, force: bool) -> Campaign:
            return self._changed(partial(planning.add, planned=Fields(table).read(read_planned)), now, force)

        self._changes.by_form(PlannedForm(self._shown, self._seen.mission), change)

    def edit(self, planned: Planned) -> None:
        def change(table: Table, now: Campaign, force: bool) -> Campaign:
            def edited(mission: Mission) -> Mission:
                current = planned_table(planning.planned_called(mission, planned.name))
                after = merged(planned_table(evolve(planned, skipped=False)), table, current, force)
                return planning.replace(mission, planned.name, Fields(after).read(read_planned))

            return self._changed(edited, now, force)

        self._changes.by_form(PlannedForm(self._shown, self._seen.mission, planned), change)

    def move(self, planned: Planned, by: int) -> None:
        def moved(mission: Mission) -> Mission:
            place = planning.unplayed(mission).index(planning.planned_called(mission, planned.name))
            return planning.move(mission, planned.name, place + by)

        self._changes.make(partial(self._changed, moved))

    def skip(self, planned: Planned) -> None:
        def skipped(mission: Mission) -> Mission:
            current = planning.planned_called(mission, planned.name)
            return planning.replace(mission, planned.name, evolve(current, skipped=not planned.skipped))

        self._changes.make(partial(self._changed, skipped))

    def remove(self, planned: Planned) -> None:
        def change(now: Campaign, force: bool) -> Campaign:
            loop.object_to([f"{planned.name} leaves the plan, with its notes"], force)
            return self._changed(partial(planning.replace, name=planned.name), now, force)

        self._changes.make(change, "Remove it")

    def play(self, planned: Planned) -> None:
        def act(force: bool) -> None:
            with self._file.locked():
                current = planning.planned_called(self._latest(force), planned.name)
                path = fights.start(self._file, current, force)
            self._open(path)

        overrulable(self._screen, act, "Start")

    def improvise(self, kind: str) -> None:
        def write(table: Table, force: bool) -> Path:
            with self._file.locked():
                name = table.get("name", "")
                if planning.find_planned(self._latest(force), name):
                    raise Refusal(f"{name} is in the plan; press p on it there, or give this one another name")
                return fights.start(self._file, Planned(name, kind, slug(table.get("encounter", ""))), force)

        open_to_write(self._screen, StartForm(self._shown, self._seen.mission, kind), write, self._open, "Start")

    def _latest(self, force: bool) -> Mission:
        campaign = self._file.read()
        self._seen.require_latest(campaign, force)
        return campaign.missions[-1]

    def _open(self, path: Path) -> None:
        self._screen.list_entries(f"fight-{len(self._file.read().missions[-1].fights)}")
        self._screen.tracker.play(path)

    def _changed(self, change: Callable[[Mission], Mission], now: Campaign, force: bool) -> Campaign:
        index = self._seen.index_in(now, force)
        return now.with_mission(index, change(now.missions[index]))
