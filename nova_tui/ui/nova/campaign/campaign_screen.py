"""One campaign: what happened last time, the mission under way with its plan, the squad, and the earlier missions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from nova_tui.campaign import fights
from nova_tui.campaign.edits import SeenMission
from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.journal import last_time
from nova_tui.core.errors import Refusal
from nova_tui.core.text import listed, slug
from nova_tui.ui.forms import text
from nova_tui.ui.forms.action_list import GAP, REMOVE_KEY, EntryAction, ListEntry, heading
from nova_tui.ui.nova.campaign import cards, journal_cards
from nova_tui.ui.nova.campaign.changes import PHONE_SECONDS, CampaignListScreen
from nova_tui.ui.nova.campaign.city_screen import CityScreen
from nova_tui.ui.nova.campaign.hand_outs import hand_out_campaign
from nova_tui.ui.nova.campaign.journal_screen import JournalScreen
from nova_tui.ui.nova.campaign.mission_actions import MissionActions
from nova_tui.ui.nova.campaign.mission_rows import MissionRows
from nova_tui.ui.nova.campaign.phone_link import OPEN_KEY, PhoneLink
from nova_tui.ui.nova.campaign.plan_ratings import PlanRatings
from nova_tui.ui.nova.campaign.session_zero import SessionZeroScreen, session_zero_card
from nova_tui.ui.nova.campaign.shown import Shown, read_shown
from nova_tui.ui.nova.campaign.squad_rows import squad_rows

_RATING_POLL_SECONDS = 0.25
_CARD_MARGIN, _ROWS_AROUND_THE_CARD = 4, 7


class CampaignScreen(CampaignListScreen):
    """A campaign's screen. With `past`, it shows that earlier mission alone. Making one may raise Refusal."""

    DEFAULT_CSS = "CampaignScreen #phases { height: auto; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }"

    def __init__(self, file: CampaignFile, past: SeenMission | None = None) -> None:
        self._shown = read_shown(file, past)
        super().__init__(self._shown.campaign.name, file)
        self._is_past = past is not None
        self._phases = Static(id="phases")
        self._ratings = PlanRatings(self, file)
        self._phones: PhoneLink | None = None

    def body(self) -> Iterable[Widget]:
        yield self._phases
        yield from super().body()

    def on_mount(self) -> None:
        self.set_interval(_RATING_POLL_SECONDS, self._take_ratings)
        if not self._is_past:
            self._phones = PhoneLink(self.tracker, self.file)
            self.set_interval(PHONE_SECONDS, self._follow_phones)

    def on_unmount(self) -> None:
        if self._phones:
            self._phones.close()
        self._ratings.stop()

    def on_resize(self) -> None:
        self.list_entries()

    def on_screen_suspend(self) -> None:
        self._ratings.stop()

    def catch_up(self) -> None:
        """Reads the campaign again, and checks its other fights against whatever was just done in one."""
        shown = self._shown
        if any(each.carried != each.fight.carried for each in self._reread().ledger.accounts):
            seen = shown.seen or SeenMission(shown.campaign, len(shown.campaign.missions) - 1)
            # This only backs up the fights' figures, so a failure is left for the GM's next action to report.
            with suppress(Refusal):
                self.file.change(lambda now: fights.remember(self.file.folders, now, seen.index_in(now)))
        self.list_entries()
        self._point_out_leavers()
        self._follow_phones(saves_changed=shown.ledger != self._shown.ledger)

    def rows(self) -> Iterable[ListEntry]:
        shown = self._reread()
        self._phases.update(text.lines([cards.phase_strip(shown), *cards.drift_notice(shown.ledger)]))
        if warning := self.file.warning():
            self.tell(text.warning(warning))
        if self._is_past:
            return self._mission().rows()
        rows = [*self._campaign_rows(), GAP, *self._mission().rows(), *self._mission().steps(), GAP]
        return [*rows, *squad_rows(self.changes, shown), *self._past_rows()]

    def acts(self) -> Sequence[EntryAction]:
        acts = [] if self._is_past else self._mission().acts()
        acts += (*super().acts(), EntryAction("J", "", self._open_journal), EntryAction("C", "", self._open_city))
        if not self._is_past:
            # A narrow screen has no room for this hint beside the keys of a save or a part of the plan.
            label = "phones" if self.row and not self.row.id.startswith(("plan-", "fight-")) else ""
            acts.append(EntryAction(OPEN_KEY, label, partial(self.tracker.show_phones, (OPEN_KEY,))))
        # A row that can be removed has so many keys of its own that this one goes without a hint.
        is_crowded = self.row and any(act.key == REMOVE_KEY for act in self.row.acts)
        acts.append(EntryAction("x", "" if is_crowded else "hand out", partial(hand_out_campaign, self, self.file)))
        return acts

    def _reread(self) -> Shown:
        """Reads the campaign's file again. If it no longer reads, the screen says so and keeps what it had."""
        try:
            self._shown = read_shown(self.file, self._shown.seen if self._is_past else None)
        except Refusal as refusal:
            self.tell(text.fault(str(refusal)))
        return self._shown

    def _point_out_leavers(self) -> None:
        campaign, accounts = self._shown.campaign, self._shown.ledger.accounts
        state = accounts[-1].state if accounts and self._shown.phase == "deployment" else None
        gone = [handle for handle, each in state.departed.items() if each.left] if state else []
        if names := [build.name for build in campaign.present if slug(build.name) in gone]:
            self.tell(text.warning(f"{listed(names, 'and')} left. Press a on a Spark to have it sit out the rest."))

    def _mission(self) -> MissionRows:
        return MissionRows(self.changes, self._shown, self._ratings, self._is_past)

    def _follow_phones(self, saves_changed: bool = False) -> None:
        # A file that does not read is reported where the screen reads it.
        with suppress(Refusal):
            if self._phones:
                self._phones.follow(saves_changed)

    def _take_ratings(self) -> None:
        if self.is_active and not self._is_past and self._ratings.advance(self._shown):
            self.list_entries()

    def _campaign_rows(self) -> Iterator[ListEntry]:
        campaign = self._shown.campaign
        if not campaign.missions:
            words = cards.labelled("Session 0", text.muted("set the stage"))
            begin = EntryAction("enter", "open", self._opener(SessionZeroScreen))
            yield ListEntry("session-zero", words, partial(session_zero_card, campaign), [begin])
        yield ListEntry(
            "journal",
            cards.keyed("Journal", "J", "last time" if any(each.fights for each in campaign.missions) else ""),
            self._last_time_card,
            [EntryAction("enter", "open", self._open_journal)],
        )
        yield ListEntry(
            "city",
            cards.keyed("City", "C", campaign.city.name),
            partial(journal_cards.city_card, campaign),
            [EntryAction("enter", "open", self._open_city)],
        )

    def _last_time_card(self) -> Content:
        """The card about last time, sized from the terminal, since it is first drawn before the screen is laid out."""
        columns, rows = self.app.size
        chapter = last_time(self.file.folders, self._shown.campaign)
        return journal_cards.last_time_card(chapter, columns // 2 - _CARD_MARGIN, rows - _ROWS_AROUND_THE_CARD)

    def _past_rows(self) -> Iterator[ListEntry]:
        campaign = self._shown.campaign
        done = [SeenMission(campaign, index) for index, each in enumerate(campaign.missions) if each.phase == "done"]
        yield from (GAP, heading("Earlier missions")) if done else ()
        for seen in reversed(done):
            acts = [EntryAction("enter", "open", self._opener(partial(CampaignScreen, past=seen)))]
            if seen.mission is campaign.missions[-1]:
                acts.append(EntryAction("b", "reopen", MissionActions(self.changes, seen).step_back))
            words = cards.mission_line(seen.index + 1, seen.mission)
            yield ListEntry(f"past-{seen.index}", words, partial(cards.mission_card, seen.mission), acts)

    def _opener(self, screen: Callable[[CampaignFile], CampaignListScreen]) -> Callable[[], None]:
        return lambda: self.open(screen(self.file), otherwise=self.list_entries)

    def _open_journal(self) -> None:
        self._opener(JournalScreen)()

    def _open_city(self) -> None:
        self._opener(CityScreen)()
