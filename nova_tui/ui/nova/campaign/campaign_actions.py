"""What the keys of a campaign's screen do. Each change is on disk before it is shown."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from nova_tui.campaign import fights, loop
from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.ledger import Account, Ledger
from nova_tui.campaign.model import Campaign, Mission
from nova_tui.core.content import Table
from nova_tui.core.fields import Fields
from nova_tui.core.text import slug
from nova_tui.systems.nova.prep.builds import Build, read_build
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.prep.missions import Plan
from nova_tui.systems.nova.state import Unit
from nova_tui.ui.forms.action_list import ActionListScreen
from nova_tui.ui.forms.dialog import Dialog, Item
from nova_tui.ui.nova.campaign.forms import BriefingForm, ModsForm, OutcomeForm, RecruitForm
from nova_tui.ui.nova.campaign.mission_roller import MissionRoller, roll_locale
from nova_tui.ui.nova.campaign.start_forms import FightForm
from nova_tui.ui.nova.prep.sparks import about_spark

#: Is given the campaign as it is on disk, and whether the GM has overruled its objections.
Change = Callable[[Campaign, bool], Campaign]


class CampaignActions:
    def __init__(self, screen: ActionListScreen[Any], file: CampaignFile, index: int) -> None:
        """`index` is that of the mission on the screen."""
        self._screen, self._file, self._index = screen, file, index

    def brief(self) -> None:
        def briefed(plan: Plan) -> None:
            campaign = self._file.change(lambda campaign: loop.brief(campaign, plan))
            self._screen.restock("next")
            self.set_stakes(campaign.missions[-1])

        self._open(MissionRoller(verb="brief it"), briefed)

    def replan(self, mission: Mission) -> None:
        self._open(MissionRoller(mission.plan, "keep"), lambda plan: self._edit(plan=plan))

    def roll_locale(self, mission: Mission) -> None:
        roll_locale(self._screen, mission.plan, lambda plan: self._edit(plan=plan))

    def set_stakes(self, mission: Mission) -> None:
        self._open(BriefingForm(mission), lambda table: self._edit(**table))

    def set_outcome(self, mission: Mission) -> None:
        self._open(OutcomeForm(mission), lambda table: self._edit(**table))

    def deploy(self) -> None:
        self._change(loop.deploy, "Deploy", "next")

    def debrief(self, mission: Mission) -> None:
        def settle(table: Table) -> None:
            # Kept even if the GM then thinks better of debriefing.
            self._edit(aftermath=table["aftermath"])
            folders, outcome = self._file.folders, table["outcome"]
            self._change(
                lambda campaign, force: fights.debrief(folders, campaign, outcome, force), "Debrief", "spark-0"
            )

        self._open(OutcomeForm(mission), settle)

    def close(self) -> None:
        self._change(partial(loop.close, self._file.lookup), "Close the mission", "next")

    def step_back(self) -> None:
        self._change(loop.step_back, "Call it off", "next")

    def next_fight(self, mission: Mission, sparks: list[Unit], ledger: Ledger) -> None:
        def start(table: Table, force: bool) -> None:
            path = fights.start_fight(self._file, table.get("name", ""), slug(table.get("encounter", "")), force)
            self._screen.restock(f"fight-{len(mission.fights) + 1}")
            self.resume(path)

        self._open(FightForm(mission, sparks, ledger), lambda table: self._overrulable(partial(start, table), "Start"))

    def resume(self, path: Path) -> None:
        self._screen.tracker.play(path)

    def replay(self, path: Path) -> None:
        self._screen.tracker.replay(path)

    def carry_forward(self, account: Account) -> None:
        """The fight's own screen previews the revision, and asks whatever it now needs to."""
        self._screen.tracker.revise(account.path, lambda combat: fights.revision(combat, account))

    def keep_old(self, account: Account) -> None:
        self._change(lambda campaign, _: fights.keep_old(campaign, self._index, account))

    def relink(self, account: Account) -> None:
        def link(save: str) -> None:
            self._change(
                lambda campaign, _: fights.relink(self._file.folders, campaign, self._index, account.number, save)
            )

        saves = [Item(path.stem, path.stem) for path in self._file.folders.list_saves()]
        self._open(Dialog(f"The save of {account.fight.name}", saves), link)

    def forget(self, account: Account) -> None:
        self._change(lambda campaign, force: fights.forget(campaign, self._index, account.number, force), "Forget it")

    def swap_mods(self, build: Build) -> None:
        def swap(table: Table) -> None:
            lookup = self._file.lookup
            self._change(lambda campaign, force: loop.swap_mods(lookup, campaign, build.name, table["mods"], force))

        self._open(ModsForm(build, load_class(self._file.lookup, build.class_name)), swap)

    def unlock(self, build: Build, cursor: str) -> None:
        def choose(mod: str) -> None:
            self._change(lambda campaign, _: loop.unlock(self._file.lookup, campaign, build.name, mod), cursor=cursor)

        items = [Item(mod.id, mod.name, mod.text) for mod in loop.unlockable(self._file.lookup, build)]
        self._open(Dialog(f"{build.name}'s new mod", items), choose)

    def edit_spark(self, build: Build | None) -> None:
        form = RecruitForm(build, self._file.read().sparks)
        self._open(form, lambda table: self._enlist(read_build(Fields(table)), build.name if build else ""))

    def add_spark(self) -> None:
        def chosen(name: str) -> None:
            if name:
                self._enlist(self._file.lookup.entry("spark", slug(name)).read(read_build))
            else:
                self.edit_spark(None)

        prepared = (Item(e.name, e.name, about_spark(e)) for e in self._file.library.entries("spark"))
        self._open(Dialog("Add a Spark", [Item("", "Build a new Spark…"), *prepared]), chosen)

    def discharge(self, build: Build) -> None:
        self._change(lambda campaign, force: loop.discharge(campaign, build.name, force), "Remove it")

    def _enlist(self, build: Build, replacing: str = "") -> None:
        self._change(lambda campaign, force: loop.enlist(self._file.lookup, campaign, build, replacing, force))

    def _open(self, screen: Any, then: Callable[[Any], None]) -> None:
        self._screen.open(screen, self._screen.guarded(then))

    def _edit(self, **changes: Any) -> None:
        self._change(lambda campaign, _: loop.edit(campaign, self._index, **changes))

    def _change(self, change: Change, verb: str = "Do it", cursor: str = "") -> None:
        def act(force: bool) -> None:
            self._file.change(lambda campaign: change(campaign, force))
            self._screen.restock(cursor)

        self._overrulable(act, verb)

    def _overrulable(self, act: Callable[[bool], None], verb: str) -> None:
        try:
            act(False)
        except loop.Objection as objection:
            about = f"{str(objection)[:1].upper()}{str(objection)[1:]}."
            self._open(Dialog("Are you sure?", [Item(None, "Not yet"), Item(True, verb)], about=about), act)
