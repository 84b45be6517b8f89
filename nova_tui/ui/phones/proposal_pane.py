"""Draws the first of the proposals that wait for the GM, with its preview."""

from nova_tui.ui.canvas.frames import FRAME, scrolling_box
from nova_tui.ui.canvas.line import Line, Span, joined, line, wrap
from nova_tui.ui.play.controller import CombatController
from nova_tui.ui.play.keys import DECLINE_PROPOSAL, TAKE_PROPOSAL, fixed_hint
from nova_tui.ui.play.views.preview import preview_lines
from nova_tui.web.fight import PhoneFight
from nova_tui.web.proposal import Proposal

_PANE = "proposal"
_SCROLLS = {"pageup": -3, "pagedown": 3}


class ProposalPane:
    def __init__(self, controller: CombatController) -> None:
        self._controller = controller
        self._overflows = False

    def scroll(self, key: str) -> bool:
        """True if the key was for this pane. An open prompt's own preview comes first."""
        if key not in _SCROLLS or not self._overflows or self._controller.prompt:
            return False
        self._controller.scrolls.move(_PANE, _SCROLLS[key])
        return True

    def scroll_to_top(self) -> None:
        self._controller.scrolls.pop(_PANE, None)

    def draw(self, fight: PhoneFight | None, width: int, most: int) -> list[Line]:
        self._overflows = False
        waiting = fight.waiting if fight else []
        if fight is None or not waiting:
            return []
        proposal, seen = waiting[0], waiting[0].flow.preview()
        awaited, question = fight.awaited_seat(proposal), proposal.flow.question
        lines = [line(f"Waiting for {awaited}: {question.prompt}", "accent")] if awaited and question else []
        if not (awaited and proposal.copy_of):
            lines += preview_lines(seen if awaited else seen._replace(question=question))
        body = [part for whole in lines or [line(str(proposal.flow.stub))] for part in wrap(whole, width - FRAME, 2)]
        height = max(3, min(most, len(body) + 2))
        self._overflows = len(body) > height - 2
        name = (Span(f" {proposal.seat} ", "chip"), Span(f" {proposal.label}", "bold"))
        others = line(f"{len(waiting) - 1} more", "accent") if waiting[1:] else ()
        more = fixed_hint("pagedown", "more") if self._overflows and not self._controller.prompt else ()
        title = joined((name, *self._keys(fight, proposal), others))
        border = "warning" if seen.warnings else "fuel"
        return scrolling_box(title, body, width, height, self._controller.scrolls, _PANE, border, more)

    def _keys(self, fight: PhoneFight, proposal: Proposal) -> list[Line]:
        hint = self._controller.keymap.hint
        if not fight.awaited_seat(proposal):
            take = "take" if proposal.flow.allowed else "overrule and take"
            return [hint(TAKE_PROPOSAL, take), hint(DECLINE_PROPOSAL, "decline")]
        if proposal.copy_of:
            return [hint(DECLINE_PROPOSAL, "aim it yourself")]
        return [hint(TAKE_PROPOSAL, "answer for them"), hint(DECLINE_PROPOSAL, "decline")]
