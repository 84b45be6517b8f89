"""What the keys of a campaign's screen do to the squad, and how they brief a new mission."""

from attrs import evolve

from nova_tui.campaign import loop
from nova_tui.campaign.edits import SeenMission, edited_spark
from nova_tui.campaign.model import Campaign
from nova_tui.core.content import Table
from nova_tui.core.fields import Fields
from nova_tui.core.text import slug
from nova_tui.systems.nova.prep.builds import read_build
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.prep.missions import Plan
from nova_tui.ui.forms.dialog import Dialog, Item
from nova_tui.ui.forms.saving import open_to_write
from nova_tui.ui.nova.campaign.changes import ScreenChanges
from nova_tui.ui.nova.campaign.forms import ModsForm, RecruitForm
from nova_tui.ui.nova.campaign.mission_actions import MissionActions
from nova_tui.ui.nova.campaign.mission_roller import MissionRoller
from nova_tui.ui.nova.prep.sparks import about_spark


class CampaignActions:
    def __init__(self, changes: ScreenChanges) -> None:
        self._changes, self._screen, self._file = changes, changes.screen, changes.file

    def brief(self) -> None:
        def write(plan: Plan, force: bool) -> Campaign:
            return self._file.change(lambda now: loop.brief(now, plan))

        def briefed(campaign: Campaign) -> None:
            self._screen.list_entries("next")
            MissionActions(self._changes, SeenMission(campaign, len(campaign.missions) - 1)).set_stakes()

        open_to_write(self._screen, MissionRoller(verb="brief it"), write, briefed)

    def swap_mods(self, name: str) -> None:
        build, lookup = self._file.read().spark(name), self._file.lookup

        def swap(table: Table, now: Campaign, force: bool) -> Campaign:
            mods = edited_spark(build, evolve(build, mods=table["mods"]), now, force).mods
            return loop.swap_mods(lookup, now, name, mods, force)

        self._changes.by_form(ModsForm(build, load_class(lookup, build.class_name)), swap)

    def edit_spark(self, name: str = "") -> None:
        """With no name, it builds a new one."""
        campaign = self._file.read()
        before = campaign.spark(name) if name else None

        def enlist(table: Table, now: Campaign, force: bool) -> Campaign:
            build = read_build(Fields(table))
            if before:
                build = edited_spark(before, build, now, force)
            return loop.enlist(self._file.lookup, now, build, name, force)

        self._changes.by_form(RecruitForm(before, campaign.sparks), enlist)

    def add_spark(self) -> None:
        lookup = self._file.lookup

        def chosen(name: str) -> None:
            if not name:
                self.edit_spark()
                return
            build = lookup.entry("spark", slug(name)).read(read_build)
            self._changes.make(lambda now, force: loop.enlist(lookup, now, build, force=force))

        prepared = (Item(e.name, e.name, about_spark(e)) for e in self._file.library.entries("spark"))
        self._changes.choose(Dialog("Add a Spark", [Item("", "Build a new Spark…"), *prepared]), chosen)

    def discharge(self, name: str) -> None:
        self._changes.make(lambda now, force: loop.discharge(now, name, force), "Remove it")
