"""What the keys of a campaign's screen do to the mission that it shows, and to that mission's fights."""

from collections.abc import Callable
from functools import partial

from nova_tui.campaign import between, fights, loop, mods
from nova_tui.campaign.edits import SeenMission
from nova_tui.campaign.ledger import Account, mission_ledger
from nova_tui.campaign.model import BetweenStep, Campaign, Mission
from nova_tui.core.content import Table
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.systems.nova.prep.missions import Plan
from nova_tui.ui.forms import text
from nova_tui.ui.forms.dialog import Dialog, Item
from nova_tui.ui.forms.saving import open_to_write
from nova_tui.ui.forms.screen import PrepScreen
from nova_tui.ui.nova.campaign.changes import Change, ScreenChanges
from nova_tui.ui.nova.campaign.forms import BriefingForm, OutcomeForm
from nova_tui.ui.nova.campaign.mission_roller import MissionRoller, roll_locale
from nova_tui.ui.nova.campaign.mod_actions import offer_installs


def brief(changes: ScreenChanges) -> None:
    def write(plan: Plan, force: bool) -> Campaign:
        return changes.file.change(lambda now: loop.brief(now, plan))

    def briefed(campaign: Campaign) -> None:
        changes.screen.list_entries("add")
        MissionActions(changes, SeenMission(campaign, len(campaign.missions) - 1)).set_stakes()

    open_to_write(changes.screen, MissionRoller(verb="brief it"), write, briefed)


class MissionActions:
    """Each action applies to the mission that the GM saw, even if the file has changed since, or says why it cannot."""

    def __init__(self, changes: ScreenChanges, seen: SeenMission) -> None:
        self._changes, self._seen = changes, seen
        self._screen, self._file = changes.screen, changes.file

    def replan(self) -> None:
        seen = self._fresh()

        def change(plan: Plan, now: Campaign, force: bool) -> Campaign:
            return seen.edited(evolve(seen.mission, plan=plan), now, force)

        self._changes.by_form(MissionRoller(seen.mission.plan, "keep"), change)

    def roll_locale(self) -> None:
        seen = self._fresh()

        def keep(plan: Plan) -> None:
            self._changes.make(partial(seen.edited, evolve(seen.mission, plan=plan)))

        roll_locale(self._screen, seen.mission.plan, keep)

    def set_stakes(self) -> None:
        self._edit_texts(BriefingForm)

    def set_outcome(self) -> None:
        ledger = mission_ledger(self._file.folders, self._seen.campaign, self._seen.index)
        self._edit_texts(lambda mission: OutcomeForm(mission, ledger))

    def deploy(self) -> None:
        deploy = partial(self._step, loop.deploy, "Deploy")
        if mods.left_behind(self._file.lookup, self._file.read()):
            offer_installs(self._changes, deploy)
        else:
            deploy()

    def debrief(self) -> None:
        seen, folders = self._fresh(), self._file.folders

        def write(table: Table, force: bool) -> None:
            def change(now: Campaign) -> Campaign:
                now = seen.edited(evolve(seen.mission, **table), now, force)
                if seen.index_in(now, force) != len(now.missions) - 1 or not now.current:
                    # The mission was closed meanwhile, so the outcome and the aftermath are all that is left to write.
                    return now
                return fights.debrief(folders, now, table["outcome"], force)

            self._file.change(change)

        form = OutcomeForm(seen.mission, mission_ledger(folders, seen.campaign, seen.index))
        first = next((f"spark-{seen.campaign.sparks.index(build)}" for build in seen.campaign.present), "next")
        open_to_write(self._screen, form, write, lambda _: self._screen.list_entries(first), "Debrief")

    def close(self) -> None:
        self._step(partial(loop.close, self._file.lookup), "Close the mission")

    def step_back(self) -> None:
        self._step(partial(loop.step_back, self._file.lookup), "Call it off")

    def take_back(self, step: BetweenStep) -> None:
        def change(now: Campaign, force: bool) -> Campaign:
            if now.missions[-1].between[-1:] != (step,):
                raise Refusal("that is no longer the last thing that happened")
            return between.take_back(now)

        self._step(change, "Take it back", "between")
        self._screen.tell(text.muted(f"Took back: {'; '.join(step.log.splitlines())}"))

    def carry_forward(self, account: Account) -> None:
        """Opens the fight, whose own screen previews the revision and asks whatever it now needs to."""
        self._screen.tracker.revise(account.path, lambda combat: fights.revision(combat, account))

    def keep_old(self, account: Account) -> None:
        def change(now: Campaign, force: bool) -> Campaign:
            index, number = self._seen.fight_in(now, account.fight, force)
            return fights.keep_old(now, index, evolve(account, number=number, fight=now.missions[index].fight(number)))

        self._changes.make(change)

    def relink(self, account: Account) -> None:
        folders = self._file.folders

        def link(save: str) -> None:
            self._changes.make(
                lambda now, force: fights.relink(folders, now, *self._seen.fight_in(now, account.fight, force), save)
            )

        saves = [Item(path.stem, path.stem) for path in folders.list_saves()]
        self._changes.choose(Dialog(f"The save of {account.fight.name}", saves), link)

    def forget(self, account: Account) -> None:
        self._changes.make(
            lambda now, force: fights.forget(now, *self._seen.fight_in(now, account.fight, force), force), "Forget it"
        )

    def _fresh(self) -> SeenMission:
        """The mission as the file has it now, since a form must not start from what was last shown."""
        now = self._file.read()
        return SeenMission(now, self._seen.index_in(now))

    def _edit_texts(self, form: Callable[[Mission], PrepScreen[Table]]) -> None:
        seen = self._fresh()
        self._changes.by_form(
            form(seen.mission), lambda table, now, force: seen.edited(evolve(seen.mission, **table), now, force)
        )

    def _step(self, change: Change, verb: str, cursor: str = "next") -> None:
        def checked(now: Campaign, force: bool) -> Campaign:
            self._seen.require_latest(now, force)
            return change(now, force)

        self._changes.make(checked, verb, cursor)
