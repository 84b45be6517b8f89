"""One campaign: its squad, the mission under way with its fights, and the missions behind it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from nova_tui.campaign import fights
from nova_tui.campaign.edits import SeenMission
from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.ledger import Account, Ledger, read_ledger
from nova_tui.campaign.model import Campaign, Mission
from nova_tui.core.errors import Refusal
from nova_tui.core.text import plural, slug
from nova_tui.systems.nova.prep.builds import Build, assemble
from nova_tui.systems.nova.prep.carry import Carry
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.state import Unit
from nova_tui.ui.forms import text
from nova_tui.ui.forms.action_list import ActionListScreen, EntryAction, ListEntry, heading
from nova_tui.ui.forms.key_order import in_turn
from nova_tui.ui.nova.campaign import cards
from nova_tui.ui.nova.campaign.between_form import VERBS
from nova_tui.ui.nova.campaign.campaign_actions import CampaignActions
from nova_tui.ui.nova.campaign.changes import ScreenChanges
from nova_tui.ui.nova.campaign.hand_outs import hand_out_campaign, hand_out_spark
from nova_tui.ui.nova.campaign.mission_actions import MissionActions
from nova_tui.ui.nova.prep.cards import spark_card

_GAP = ListEntry("", Content())
_NO_FIGHTS = Ledger((), Carry())
#: How often the screen looks for a change that something else has made to the file.
_LOOK_SECONDS = 1.0


class CampaignScreen(ActionListScreen[None]):
    """With `past`, it shows that earlier mission alone. Raises Refusal."""

    DEFAULT_CSS = "CampaignScreen #phases { height: auto; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }"
    BINDINGS: ClassVar[list[BindingType]] = [in_turn("plus", "act('+')")]

    def __init__(self, file: CampaignFile, past: SeenMission | None = None) -> None:
        self._campaign: Campaign = file.read()
        super().__init__(self._campaign.name)
        self._file, self._past = file, past
        #: The mission on the screen.
        self._seen: SeenMission | None = None
        self._changes = ScreenChanges(self, file)
        self._actions = CampaignActions(self._changes)
        self._phases = Static(id="phases")
        self._ledger = _NO_FIGHTS
        self._sparks: dict[str, Unit] = {}
        self._stamp = file.stamp()

    @property
    def mission(self) -> Mission | None:
        return self._seen.mission if self._seen else None

    def body(self) -> Iterable[Widget]:
        yield self._phases
        yield from super().body()

    def on_mount(self) -> None:
        self.set_interval(_LOOK_SECONDS, self._follow_the_file)

    def on_screen_resume(self) -> None:
        """Whatever was done in a fight, the others are checked against it now."""
        if (seen := self._seen) and seen.mission.fights:
            # This only backs up the fights' figures, so a failure is left for the GM's next action to report.
            with suppress(Refusal):
                self._file.change(lambda now: fights.remember(self._file.folders, now, seen.index_in(now)))
            self.list_entries()
        self._follow_the_file()

    def rows(self) -> Iterable[ListEntry]:
        self.attempt(self._read)
        strip = cards.phase_strip(self.mission, self._ledger)
        self._phases.update(text.lines([strip, *cards.drift_notice(self._ledger)]))
        if self._seen:
            yield from self._mission_rows(self._seen)
        if self._past is None:
            yield from (self._next_row(), *self._deployment_rows(), _GAP, heading("Squad"))
            yield from (self._spark_row(number, build) for number, build in enumerate(self._campaign.sparks))
            joining = partial(text.plain, "A prepared Spark or a new one, at full Health and Fuel.")
            yield ListEntry(
                "join", text.muted("+ Add a Spark"), joining, [EntryAction("enter", "add", self._actions.add_spark)]
            )
            yield from self._past_rows()

    def acts(self) -> Sequence[EntryAction]:
        if self._past is not None:
            return ()
        step = self._next_row().acts[0]
        acts = [EntryAction("n", step.label, step.do)]
        if (seen := self._seen) and seen.mission.phase == "deployment":
            acts.append(EntryAction("d", "debrief", self._on(seen).debrief))
        # On a Spark and on a fight, x takes that away.
        if self.row and not self.row.id.startswith(("spark-", "fight-")):
            acts.append(EntryAction("x", "hand out", partial(hand_out_campaign, self, self._file)))
        return acts

    def _on(self, seen: SeenMission) -> MissionActions:
        return MissionActions(self._changes, seen)

    def _follow_the_file(self) -> None:
        if self.is_active and self._file.stamp() != self._stamp:
            self.list_entries()

    def _read(self) -> None:
        self._stamp = self._file.stamp()
        campaign = self._campaign = self._file.read()
        self._seen, self._ledger, self._sparks = None, _NO_FIGHTS, {}
        if self._past:
            # It may have been renamed on this very screen.
            self._past = self._seen = SeenMission(campaign, self._past.index_in(campaign, force=True))
        elif campaign.current:
            self._seen = SeenMission(campaign, len(campaign.missions) - 1)
        if self._seen:
            self._ledger = read_ledger(self._file.folders, self._seen.mission)
        for build in campaign.sparks:
            # A Spark whose class is missing shows the fault on its own card.
            with suppress(Refusal):
                self._sparks[slug(build.name)] = assemble(build, load_class(self._file.lookup, build.class_name))
        if warning := self._file.warning():
            self.tell(text.warning(warning))

    def _mission_rows(self, seen: SeenMission) -> Iterator[ListEntry]:
        mission, actions = seen.mission, self._on(seen)
        card = partial(cards.mission_card, mission)
        acts = [EntryAction("enter", "change", actions.replan), EntryAction("l", "roll a locale", actions.roll_locale)]
        if self._past is None:
            acts.append(EntryAction("b", "phase back", actions.step_back))
        yield heading(f"Mission {seen.index + 1}")
        yield ListEntry("mission", text.strong(mission.name), card, acts)
        stakes = text.muted(mission.reward) if mission.reward and mission.fallout else text.warning("not set")
        yield ListEntry(
            "stakes", cards.labelled("Stakes", stakes), card, [EntryAction("enter", "edit", actions.set_stakes)]
        )
        if mission.phase in ("debriefing", "done"):
            words = cards.labelled("Outcome", mission.outcome.title())
            outcome = partial(cards.outcome_card, mission, self._ledger)
            yield ListEntry("outcome", words, outcome, [EntryAction("enter", "edit", actions.set_outcome)])
        yield from (_GAP, heading("Fights")) if mission.fights else (_GAP,)
        yield from (self._fight_row(account, mission, actions) for account in self._ledger.accounts)

    def _fight_row(self, account: Account, mission: Mission, actions: MissionActions) -> ListEntry:
        acts = [EntryAction("enter", "open", partial(self.tracker.play, account.path))] if account.path.exists() else []
        if account.fault:
            acts.append(EntryAction("s", "another save", partial(actions.relink, account)))
        else:
            acts.append(EntryAction("r", "replay", partial(self.tracker.replay, account.path)))
        if account.carried != account.due:
            acts.append(EntryAction("c", "carry", partial(actions.carry_forward, account)))
        if account.drift:
            acts.append(EntryAction("k", "keep", partial(actions.keep_old, account)))
        else:
            acts.append(EntryAction("x", "forget", partial(actions.forget, account)))
        card = partial(cards.fight_card, account, mission.steps_after(account.number - 1))
        return ListEntry(f"fight-{account.number}", cards.fight_line(account), card, acts)

    def _next_row(self) -> ListEntry:
        if self._seen is None:
            about = "Roll or pick the next mission, and set its stakes."
            return self._step("next", "New mission", about, self._actions.brief)
        actions, phase, sparks = self._on(self._seen), self._seen.mission.phase, list(self._sparks.values())
        if phase == "briefing":
            about = "Swap mods first: they are fixed until the mission is over."
            return self._step("next", "Deploy", about, actions.deploy)
        if phase == "debriefing":
            about = "Each Spark keeps its new mod, to install at a Briefing."
            return self._step("next", "Close mission", about, actions.close)
        squad = text.lines([text.strong("The squad goes in with"), *cards.squad_rows(sparks, self._ledger.carry)])
        return self._step("next", "Next fight", squad, partial(actions.next_fight, sparks))

    def _deployment_rows(self) -> Iterator[ListEntry]:
        if self._seen is None or self._seen.mission.phase != "deployment":
            return
        actions, mission = self._on(self._seen), self._seen.mission
        about = "Ends the mission, won or lost. Every Spark refills and unlocks a mod."
        yield self._step(
            "debrief", "Debrief", text.lines([about, *cards.objective_rows(self._ledger)]), actions.debrief
        )
        steps = mission.steps_after(len(mission.fights))
        words = text.joined("  Between fights", text.muted(plural(len(steps), "step") if steps else ""), between="  ")
        card = partial(cards.between_card, steps, list(self._sparks.values()), self._ledger.carry)
        acts = [EntryAction("enter", "choose", actions.choose_between_fights), *_between_acts(actions)]
        if steps:
            acts.append(EntryAction("u", "undo", partial(actions.take_back, steps[-1])))
        yield ListEntry("between", words, card, acts)

    def _spark_row(self, number: int, build: Build) -> ListEntry:
        actions, seen, unit = self._actions, self._seen, self._sparks.get(slug(build.name))
        acts = [
            EntryAction("enter", "swap mods", partial(actions.swap_mods, build.name)),
            EntryAction("e", "edit", partial(actions.edit_spark, build.name)),
            EntryAction("x", "remove", partial(actions.discharge, build.name)),
            EntryAction("p", "print", partial(hand_out_spark, self, self._file, build.name)),
        ]
        note = text.muted(", ".join(mod.name for mod in unit.sheet.mods)) if unit else text.fault("does not load")
        if unit and seen and seen.mission.phase == "deployment":
            note = cards.figures(unit, self._ledger.carry.fitted_to([unit]).sparks[0])
            acts += _between_acts(self._on(seen), unit.handle)
        elif unit and seen and seen.mission.phase == "debriefing":
            cursor = f"spark-{number + 1}" if number + 1 < len(self._campaign.sparks) else "next"
            acts[0] = EntryAction("enter", "new mod", partial(self._on(seen).unlock, build, cursor))
            mod = cards.unlocked(seen.mission, build.name)
            note = text.good(f"+ {mod}") if mod else text.warning("pick a mod")
        words = text.padded(text.strong(build.name), cards.NAME) + note
        return ListEntry(f"spark-{number}", words, partial(spark_card, self._file.lookup, build), acts)

    def _past_rows(self) -> Iterator[ListEntry]:
        missions = self._campaign.missions
        done = [SeenMission(self._campaign, index) for index, each in enumerate(missions) if each.phase == "done"]
        yield from (_GAP, heading("Earlier missions")) if done else ()
        for seen in reversed(done):
            acts = [EntryAction("enter", "open", partial(self._open_past, seen))]
            if seen.mission is missions[-1]:
                acts.append(EntryAction("b", "reopen", self._on(seen).step_back))
            words = cards.mission_line(seen.index + 1, seen.mission)
            yield ListEntry(f"past-{seen.index}", words, partial(cards.mission_card, seen.mission), acts)

    def _open_past(self, seen: SeenMission) -> None:
        self.open(CampaignScreen(self._file, seen), otherwise=self.list_entries)

    def _step(self, row: str, label: str, about: text.Words, do: Callable[[], None]) -> ListEntry:
        rest = cards.mission_card(self.mission) if self.mission else cards.campaign_card(self._campaign)
        return ListEntry(
            row,
            text.title(f"▶ {label}"),
            partial(text.lines, [about, "", rest]),
            [EntryAction("enter", label.lower(), do)],
        )


def _between_acts(actions: MissionActions, spark: str = "") -> list[EntryAction]:
    return [EntryAction(about.key, verb, partial(actions.between_fights, verb, spark)) for verb, about in VERBS.items()]
