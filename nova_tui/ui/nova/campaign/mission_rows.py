"""The rows of a campaign's screen for one mission: its stakes, its saves and its plan, and the steps that come next."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.content import Content

from nova_tui.campaign import mods
from nova_tui.campaign.edits import SeenMission
from nova_tui.campaign.ledger import Account
from nova_tui.campaign.model import Planned
from nova_tui.campaign.planning import unplayed
from nova_tui.core.text import plural, slug
from nova_tui.systems.nova.prep.encounters import load_encounter
from nova_tui.ui.canvas.line import cells
from nova_tui.ui.forms import text
from nova_tui.ui.forms.action_list import GAP, REMOVE_KEY, EntryAction, ListEntry, heading
from nova_tui.ui.nova.campaign import cards
from nova_tui.ui.nova.campaign.changes import ScreenChanges
from nova_tui.ui.nova.campaign.mission_actions import MissionActions, brief
from nova_tui.ui.nova.campaign.mod_actions import offer_installs
from nova_tui.ui.nova.campaign.plan_actions import PlanActions
from nova_tui.ui.nova.campaign.plan_ratings import PlanRatings
from nova_tui.ui.nova.campaign.shown import Shown
from nova_tui.ui.nova.prep.encounter_card import Pool, encounter_card

_LEAST_NAME, _AFTER_NAME = 10, 14
_ADDING = (
    "A scene is a fight with no rounds: rolls, Powers, Harm, clocks and reviving all work in it.",
    "",
    "A fight may have an encounter, prepared or made on the spot.",
    "",
    "Once the squad is deployed, n plays the plan in order. You can always skip, reorder or improvise.",
)


class MissionRows:
    def __init__(self, changes: ScreenChanges, shown: Shown, ratings: PlanRatings, is_past: bool) -> None:
        self._changes, self._shown, self._ratings, self._is_past = changes, shown, ratings, is_past
        self._size = changes.screen.app.size

    def rows(self) -> Iterator[ListEntry]:
        shown, seen = self._shown, self._shown.seen
        if seen is None:
            yield heading("Downtime" if shown.campaign.missions else "The first mission")
            yield from (self._fight_row(each, self._last) for each in shown.ledger.accounts if each.fight.downtime)
            return
        yield from (*self._briefing_rows(seen), *self._gap)
        yield from (self._fight_row(account, seen) for account in shown.ledger.accounts)
        if shown.phase in ("briefing", "deployment"):
            plan = PlanActions(self._changes, shown, seen)
            yield from (self._planned_row(planned, plan) for planned in unplayed(seen.mission))
            adding = [EntryAction("enter", "add", plan.add)]
            yield ListEntry("add", text.muted("+ Plan a scene or a fight"), partial(text.lines, _ADDING), adding)
        if shown.phase == "deployment" and (steps := seen.mission.steps_after(len(seen.mission.fights))):
            words = cards.labelled("Since then", text.muted(plural(len(steps), "step")))
            card = partial(cards.between_card, steps, shown.present, shown.ledger.carry)
            undo = EntryAction("u", "undo", partial(self._on(seen).take_back, steps[-1]))
            yield ListEntry("between", words, card, [undo])

    def steps(self) -> Iterator[ListEntry]:
        shown, seen = self._shown, self._shown.seen
        yield from self._gap if seen else ()
        if shown.phase == "briefing" and (idle := mods.left_behind(self._changes.file.lookup, shown.campaign)):
            about = text.lines([*map(text.warning, idle), "", "Mods are fixed once the squad is deployed."])
            yield self._step("install", "Install new mods", about, partial(offer_installs, self._changes))
        yield self._next_row()
        if seen and shown.phase == "deployment":
            ending = "Ends the mission, won or lost. Every Spark refills and unlocks a mod."
            about = text.lines([ending, *cards.objective_rows(shown.ledger)])
            yield self._step("debrief", "Debrief", about, self._on(seen).debrief)

    def acts(self) -> list[EntryAction]:
        """The actions that work on any row."""
        shown, step = self._shown, self._next_row().acts[0]
        acts = [EntryAction("n", step.label, step.do)]
        if shown.phase != "briefing" and shown.campaign.missions:
            plan = PlanActions(self._changes, shown, self._last)
            acts.append(EntryAction("s", "scene", partial(plan.improvise, "scene")))
        if shown.seen and shown.phase == "deployment":
            if shown.seen.mission.next_planned:
                acts.append(EntryAction("f", "fight", partial(plan.improvise, "fight")))
            else:
                acts.append(EntryAction("f", "", step.do))
            acts.append(EntryAction("d", "debrief", self._on(shown.seen).debrief))
        return acts

    @property
    def _column(self) -> int:
        """The width of the column for the names of saves and of the plan's parts."""
        names = [each.fight.name for each in self._shown.ledger.accounts]
        names += (each.name for each in self._shown.seen.mission.planned) if self._shown.seen else ()
        return min(max(map(cells, names), default=0) + 1, max(_LEAST_NAME, self._size.width * 2 // 5 - _AFTER_NAME))

    @property
    def _gap(self) -> list[ListEntry]:
        return [GAP] if self._changes.screen.has_class("-tall") else []

    @property
    def _last(self) -> SeenMission:
        return SeenMission(self._shown.campaign, len(self._shown.campaign.missions) - 1)

    def _on(self, seen: SeenMission) -> MissionActions:
        return MissionActions(self._changes, seen)

    def _briefing_rows(self, seen: SeenMission) -> Iterator[ListEntry]:
        mission, actions = seen.mission, self._on(seen)
        card = partial(cards.mission_card, mission)
        acts = [EntryAction("enter", "change", actions.replan), EntryAction("l", "roll a locale", actions.roll_locale)]
        if not self._is_past:
            acts.append(EntryAction("b", "phase back", actions.step_back))
        words = text.padded(text.title(f"Mission {seen.index + 1}"), cards.LABEL) + text.strong(mission.name)
        yield ListEntry("mission", words, card, acts)
        stakes = text.muted(mission.reward) if mission.reward and mission.fallout else text.warning("not set")
        setting = [EntryAction("enter", "edit", actions.set_stakes)]
        yield ListEntry("stakes", cards.labelled("Stakes", stakes), card, setting)
        if mission.phase in ("debriefing", "done"):
            words = cards.labelled("Outcome", mission.outcome.title())
            outcome = partial(cards.outcome_card, mission, self._shown.ledger)
            yield ListEntry("outcome", words, outcome, [EntryAction("enter", "edit", actions.set_outcome)])

    def _fight_row(self, account: Account, seen: SeenMission) -> ListEntry:
        tracker, actions = self._changes.screen.tracker, self._on(seen)
        acts = [EntryAction("enter", "open", partial(tracker.play, account.path))] if account.path.exists() else []
        if account.fault:
            acts.append(EntryAction("l", "link a save", partial(actions.relink, account)))
        else:
            acts.append(EntryAction("r", "replay", partial(tracker.replay, account.path)))
        if account.carried != account.due:
            acts.append(EntryAction("c", "carry", partial(actions.carry_forward, account)))
        if account.drift:
            acts.append(EntryAction("k", "keep", partial(actions.keep_old, account)))
        acts.append(EntryAction(REMOVE_KEY, "forget", partial(actions.forget, account)))
        card = partial(cards.fight_card, account, seen.mission)
        return ListEntry(f"fight-{account.number}", cards.fight_line(account, self._column), card, acts)

    def _planned_row(self, planned: Planned, plan: PlanActions) -> ListEntry:
        acts = [EntryAction("enter", "edit", partial(plan.edit, planned))]
        if self._shown.phase == "deployment":
            acts.append(EntryAction("p", "play", partial(plan.play, planned)))
        acts += (
            EntryAction("<", "up", partial(plan.move, planned, -1)),
            EntryAction(">", "down", partial(plan.move, planned, 1)),
            EntryAction("k", "unskip" if planned.skipped else "skip", partial(plan.skip, planned)),
            EntryAction(REMOVE_KEY, "remove", partial(plan.remove, planned)),
        )
        line = cards.planned_line(planned, self._shown.costs, self._ratings.grade(planned.encounter), self._column)
        return ListEntry(f"plan-{slug(planned.name)}", line, partial(self._planned_card, planned), acts)

    def _planned_card(self, planned: Planned) -> Content:
        shown, lookup = self._shown, self._changes.file.lookup
        rows = [text.title(planned.name), text.muted(f"A {planned.kind}{', skipped' if planned.skipped else ''}")]
        rows += text.after_gap([text.prose(planned.notes)] if planned.notes else [])
        rows += text.after_gap(self._ratings.rows(planned))
        if planned.encounter and shown.seen:
            pool = Pool(shown.seen.mission.plan.pool, shown.ledger.carry.spent + shown.planned_cost(but=planned))
            rows += (Content(), encounter_card(lookup, load_encounter(lookup, slug(planned.encounter)), pool))
        return text.lines(rows)

    def _next_row(self) -> ListEntry:
        shown, seen = self._shown, self._shown.seen
        if seen is None:
            about = "Roll or pick the next mission, and set its stakes."
            return self._step("next", "New mission", about, partial(brief, self._changes))
        if shown.phase == "briefing":
            about = "Swap mods first: they are fixed until the mission is over."
            return self._step("next", "Deploy", about, self._on(seen).deploy)
        if shown.phase == "debriefing":
            about = "Each Spark keeps its new mod, to install at a Briefing."
            return self._step("next", "Close mission", about, self._on(seen).close)
        plan, planned = PlanActions(self._changes, shown, seen), seen.mission.next_planned
        squad = text.lines(cards.going_in(shown.present, shown.ledger.carry))
        if planned is None:
            starting = EntryAction("enter", "next fight", partial(plan.improvise, "fight"))
            card = partial(text.lines, [squad, "", cards.mission_card(seen.mission)])
            return ListEntry("next", text.title("▶ Next fight"), card, [starting])
        return ListEntry(
            "next",
            text.title(f"▶ Next: {planned.name}"),
            lambda: text.lines([squad, "", self._planned_card(planned)]),
            [EntryAction("enter", "next", partial(plan.play, planned))],
        )

    def _step(self, row: str, label: str, about: text.Words, do: Callable[[], None]) -> ListEntry:
        shown = self._shown

        def card() -> Content:
            rest = cards.mission_card(shown.seen.mission) if shown.seen else cards.campaign_card(shown.campaign)
            return text.lines([about, *text.after_gap(cards.kept_rows(shown.carry)), "", rest])

        return ListEntry(row, text.title(f"▶ {label}"), card, [EntryAction("enter", label.lower(), do)])
