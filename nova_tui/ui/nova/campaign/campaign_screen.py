"""One campaign: its squad, the mission under way with its fights, and the missions behind it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from nova_tui.campaign import fights
from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.ledger import Account, Ledger, read_ledger
from nova_tui.campaign.model import Campaign, Mission
from nova_tui.core.errors import Refusal
from nova_tui.core.text import slug
from nova_tui.systems.nova.prep.builds import Build, assemble
from nova_tui.systems.nova.prep.carry import Carry
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.state import Unit
from nova_tui.ui.forms import text
from nova_tui.ui.forms.action_list import ActionListScreen, EntryAction, ListEntry, heading
from nova_tui.ui.nova.campaign import cards
from nova_tui.ui.nova.campaign.campaign_actions import CampaignActions
from nova_tui.ui.nova.prep.cards import spark_card

_GAP = ListEntry("", Content())
_NO_FIGHTS = Ledger((), Carry())


class CampaignScreen(ActionListScreen[None]):
    """With `past`, it shows that earlier mission alone. Raises Refusal."""

    DEFAULT_CSS = "CampaignScreen #phases { height: auto; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }"

    def __init__(self, file: CampaignFile, past: int | None = None) -> None:
        self._campaign: Campaign = file.read()
        super().__init__(self._campaign.name)
        self._file, self._past = file, past
        self._index = -1 if past is None else past
        self._actions = CampaignActions(self, file, self._index)
        self._phases = Static(id="phases")
        self._ledger = _NO_FIGHTS
        self._sparks: dict[str, Unit] = {}

    @property
    def mission(self) -> Mission | None:
        missions = self._campaign.missions
        return self._campaign.current if self._past is None else next(iter(missions[self._past :]), None)

    def body(self) -> Iterable[Widget]:
        yield self._phases
        yield from super().body()

    def on_screen_resume(self) -> None:
        """Whatever was done in a fight, the others are checked against it now."""
        if self.mission and self.mission.fights:
            self.attempt(lambda: self._file.change(lambda now: fights.remember(self._file.folders, now, self._index)))
            self.restock()

    def rows(self) -> Iterable[ListEntry]:
        self.attempt(self._read)
        mission = self.mission
        self._phases.update(text.lines([cards.phase_strip(mission, self._ledger), *cards.drift_notice(self._ledger)]))
        if mission:
            yield from self._mission_rows(mission)
        if self._past is None:
            yield from (self._next_row(), *self._debrief_row(), _GAP, heading("Squad"))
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
        if (mission := self.mission) and mission.phase == "deployment":
            acts.append(EntryAction("d", "debrief", partial(self._actions.debrief, mission)))
        return acts

    def _read(self) -> None:
        self._campaign = self._file.read()
        self._ledger = read_ledger(self._file.folders, self.mission) if self.mission else _NO_FIGHTS
        self._sparks = {}
        for build in self._campaign.sparks:
            # One whose class is gone says so on its own card.
            with suppress(Refusal):
                self._sparks[slug(build.name)] = assemble(build, load_class(self._file.lookup, build.class_name))

    def _mission_rows(self, mission: Mission) -> Iterator[ListEntry]:
        actions, card = self._actions, partial(cards.mission_card, mission)
        acts = [EntryAction("enter", "change", partial(actions.replan, mission))]
        acts.append(EntryAction("l", "roll a locale", partial(actions.roll_locale, mission)))
        if self._past is None:
            acts.append(EntryAction("b", "phase back", actions.step_back))
        yield heading(f"Mission {self._index % len(self._campaign.missions) + 1}")
        yield ListEntry("mission", text.strong(mission.name), card, acts)
        stakes = text.muted(mission.reward) if mission.reward and mission.fallout else text.warning("not set")
        yield ListEntry(
            "stakes",
            cards.labelled("Stakes", stakes),
            card,
            [EntryAction("enter", "edit", partial(actions.set_stakes, mission))],
        )
        if mission.phase in ("debriefing", "done"):
            words = cards.labelled("Outcome", mission.outcome.title())
            yield ListEntry(
                "outcome", words, card, [EntryAction("enter", "edit", partial(actions.set_outcome, mission))]
            )
        yield from (_GAP, heading("Fights")) if mission.fights else (_GAP,)
        yield from map(self._fight_row, self._ledger.accounts)

    def _fight_row(self, account: Account) -> ListEntry:
        actions = self._actions
        acts = [EntryAction("enter", "open", partial(actions.resume, account.path))] if account.path.exists() else []
        if account.fault:
            acts.append(EntryAction("s", "another save", partial(actions.relink, account)))
        else:
            acts.append(EntryAction("r", "replay", partial(actions.replay, account.path)))
        if account.carried != account.due:
            acts.append(EntryAction("c", "carry", partial(actions.carry_forward, account)))
        if account.drift:
            acts.append(EntryAction("k", "keep", partial(actions.keep_old, account)))
        else:
            acts.append(EntryAction("x", "forget", partial(actions.forget, account)))
        return ListEntry(f"fight-{account.number}", cards.fight_line(account), partial(cards.fight_card, account), acts)

    def _next_row(self) -> ListEntry:
        actions, mission, sparks = self._actions, self.mission, list(self._sparks.values())
        if mission is None:
            return self._step(
                "next", "New mission", "Roll or pick the next mission, and set its stakes.", actions.brief
            )
        if mission.phase == "briefing":
            return self._step(
                "next", "Deploy", "Swap mods first: they are fixed until the mission is over.", actions.deploy
            )
        if mission.phase == "debriefing":
            return self._step(
                "next", "Close mission", "Each Spark keeps its new mod, to install at a Briefing.", actions.close
            )
        squad = text.lines([text.strong("The squad goes in with"), *cards.squad_rows(sparks, self._ledger.carry)])
        return self._step("next", "Next fight", squad, partial(actions.next_fight, mission, sparks, self._ledger))

    def _debrief_row(self) -> Iterator[ListEntry]:
        if (mission := self.mission) and mission.phase == "deployment":
            about = "Ends the mission, won or lost. Every Spark refills and unlocks a mod."
            yield self._step("debrief", "Debrief", about, partial(self._actions.debrief, mission))

    def _spark_row(self, number: int, build: Build) -> ListEntry:
        actions, mission, unit = self._actions, self.mission, self._sparks.get(slug(build.name))
        first = EntryAction("enter", "swap mods", partial(actions.swap_mods, build))
        note = text.muted(", ".join(mod.name for mod in unit.sheet.mods)) if unit else text.fault("does not load")
        if unit and mission and mission.phase == "deployment":
            note = cards.figures(unit, self._ledger.carry.fitted_to([unit]).sparks[0])
        elif unit and mission and mission.phase == "debriefing":
            cursor = f"spark-{number + 1}" if number + 1 < len(self._campaign.sparks) else "next"
            first = EntryAction("enter", "new mod", partial(actions.unlock, build, cursor))
            note = text.good(f"+ {mod}") if (mod := cards.unlocked(mission, build.name)) else text.warning("pick a mod")
        acts = [
            first,
            EntryAction("e", "edit", partial(actions.edit_spark, build)),
            EntryAction("x", "remove", partial(actions.discharge, build)),
        ]
        words = text.padded(text.strong(build.name), cards.NAME) + note
        return ListEntry(f"spark-{number}", words, partial(spark_card, self._file.lookup, build), acts)

    def _past_rows(self) -> Iterator[ListEntry]:
        done = [(index, mission) for index, mission in enumerate(self._campaign.missions) if mission.phase == "done"]
        yield from (_GAP, heading("Earlier missions")) if done else ()
        for index, mission in reversed(done):
            acts = [EntryAction("enter", "open", partial(self._open_past, index))]
            if mission is self._campaign.missions[-1]:
                acts.append(EntryAction("b", "reopen", self._actions.step_back))
            yield ListEntry(
                f"past-{index}", cards.mission_line(index + 1, mission), partial(cards.mission_card, mission), acts
            )

    def _open_past(self, index: int) -> None:
        self.open(CampaignScreen(self._file, index), otherwise=self.restock)

    def _step(self, row: str, label: str, about: text.Words, do: Callable[[], None]) -> ListEntry:
        rest = cards.mission_card(self.mission) if self.mission else cards.campaign_card(self._campaign)
        return ListEntry(
            row,
            text.title(f"▶ {label}"),
            partial(text.lines, [about, "", rest]),
            [EntryAction("enter", label.lower(), do)],
        )
