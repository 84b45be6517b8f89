"""The key state machine of a combat. It is synchronous and has no widgets, so keys act in the order typed.

With no prompt open, a key is a command. With one open it is the prompt's, except for `Keymap.in_questions`.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from nova_tui.combat.combat import REDO_AGAIN, Combat
from nova_tui.combat.draft import Draft
from nova_tui.combat.flow import Flow
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal, SaveError
from nova_tui.core.history import Step
from nova_tui.core.syntax import Command
from nova_tui.core.text import plural, whole_number
from nova_tui.storage.settings import Settings
from nova_tui.ui.board.field import Select
from nova_tui.ui.canvas.frames import Scroll
from nova_tui.ui.canvas.line import Line
from nova_tui.ui.play.answer_inputs import DIGITS
from nova_tui.ui.play.bar import Bar
from nova_tui.ui.play.choice_keys import ChoiceKeys
from nova_tui.ui.play.flow import KeyedFlow
from nova_tui.ui.play.follow_up import command_after, last_verb
from nova_tui.ui.play.keys import DECLINE_PROPOSAL, TAKE_PROPOSAL, Choose, Click, Keymap
from nova_tui.ui.play.menu import AppMenu, Palette
from nova_tui.ui.play.own_prompt import OwnPrompt
from nova_tui.ui.play.view_state import SCROLLS, ViewState
from nova_tui.ui.system_screens import screens_for

#: The pages that take the board's place, by the id of the key that opens each.
PAGES = ("squad-screen", "enemies-screen", "gm-screen", "log", "help")
#: These verbs open the history screen if they are given no step.
_NEED_A_STEP = ("jump", "branch", "strike", "amend", "insert")

Prompt = KeyedFlow | Bar | AppMenu | OwnPrompt


class Message(NamedTuple):
    text: str = ""
    style: str = ""


class UnseenStep(NamedTuple):
    """A step that a phone has played since the GM's last key, so that the next key may be meant for the old state."""

    by: str
    #: Whether the step changed whose turn it is, or what a digit does.
    changed_keys: bool


class CombatController(ViewState):
    def __init__(self, combat: Combat, settings: Settings, leave: Callable[[str], None]) -> None:
        """`leave` is given the id of any key that leads out of the combat screen."""
        self.combat = combat
        self.keymap = Keymap(combat.system, settings)
        super().__init__(screens_for(combat.system.id).presenter(combat, self.keymap))
        self.prompt: Prompt | None = None
        self.message = Message(f"Settings not used: {self.keymap.fault}", "alarm") if self.keymap.fault else Message()
        #: False from a failed write until the next good one.
        self.saved = True
        #: The verbs played since the screen opened.
        self.played: set[str] = set()
        self.unseen: UnseenStep | None = None
        #: Shows the fight as it was before a step, for the GM to give a forgotten one. The screen sets it.
        self.show_before: Callable[[int], None] = lambda number: leave("insert")
        self._leave = leave
        self._typed: list[str] = []
        self._choice_keys = ChoiceKeys()
        #: Whether the open command came from a key or a click, so that its follow-up is wanted.
        self._follows_up = False
        #: The last command that opened by itself.
        self._followed_up: Flow | None = None
        #: Whether the open question is one that a player is answering on their phone.
        self.awaits_player: Callable[[], bool] = lambda: False
        #: The verb of the log's last step just before the latest commit. After an undo, it is the verb taken back.
        self._verb_before = ""
        #: What the GM agreed to let lapse on ending the last turn, so that beginning the next does not ask again.
        self._accepted_lapses: tuple[str, ...] = ()

    @property
    def waiting(self) -> bool:
        """Whether the open question opened by itself, and the GM has not touched it."""
        return isinstance(self.prompt, KeyedFlow) and self.prompt.waiting

    @property
    def busy(self) -> bool:
        """Whether the GM is in the middle of a command, which no other step may change."""
        return self.prompt is not None and not self.waiting

    @property
    def typing(self) -> bool:
        """Whether letters are text just now."""
        return self.prompt is not None and self.prompt.typing

    @property
    def banner(self) -> Line:
        """What stands in the header's place, if the screen does not show the present."""
        return ()

    def command_of(self, key: str) -> str:
        """The id of the command that this key gives just now; "" if it is an answer, or nothing."""
        if self.prompt is None:
            return self.keymap.ids.get(key, "")
        return "" if self.typing and len(key) == 1 else self.keymap.in_questions.get(key, "")

    def press(self, key: str) -> None:
        with self.acting():
            if key_id := self.command_of(key):
                self.invoke(key_id)
            elif self.prompt is None:
                self._press_fixed_key(key)
            elif key in ("pageup", "pagedown") and not isinstance(self.prompt, AppMenu):
                self.scrolls.move("preview", SCROLLS[key] // 2)
            elif isinstance(self.prompt, Bar):
                self._press_in_bar(self.prompt, key)
            elif key in self.offers_to_take:
                self.begin(self.presenter.numbered()[key])
            else:
                self.prompt.press(key)
        self.unseen = None

    @property
    def offers_to_take(self) -> list[str]:
        """The digits that answer a command which has stopped to say that an offer would lapse."""
        stopped = isinstance(self.prompt, KeyedFlow) and self.prompt.stopped_by_lapse
        return self.presenter.offer_digits() if stopped else []

    def paste(self, text: str) -> None:
        with self.acting():
            if self.prompt is None or self.waiting:
                self.invoke("command")
            if isinstance(self.prompt, Bar | KeyedFlow | AppMenu):
                self.prompt.paste(text)

    def click(self, action: Hashable) -> None:
        if isinstance(action, Scroll):
            self.scrolls.move(*action)
        elif isinstance(action, Click) and action.kind == "key":
            self.press(action.value)
        else:
            with self.acting():
                self._click(action)
            self.unseen = None

    def begin(self, command: Command | str, typed: bool = False) -> None:
        """Opens a command. One that was `typed` in the bar has had its preview, and is taken as it stands."""
        command = syntax.command(command) if isinstance(command, str) else command
        if command.verb in _NEED_A_STEP and not command.words:
            self.prompt = None
            self._leave("history")
        elif command.verb == "insert" and len(command.words) == 1:
            self.show_before(whole_number(command.words[0], "the step"))
            self.prompt = None
        else:
            prompt = self.open(self._flow_of(command))
            prompt.careful = not typed and self._needs_a_look(command)
            self._follows_up = not typed
            if self.page in ("log", "help") and command.verb not in ("undo", "redo"):
                self.page = ""
            prompt.begin(accepted=typed)

    def open(self, flow: Flow) -> KeyedFlow:
        prompt = KeyedFlow(flow, self._choice_keys, self.selected)
        self._show(prompt)
        return prompt

    def commit(self, command: Command, by: str = "", unseen: bool = False) -> Draft:
        """Commits a command.

        `by` is the seat that asked for it, and it is `unseen` if no key of the GM's commits it.
        """
        active, self._verb_before = self.presenter.field().active, last_verb(self.combat)
        digits = self.presenter.numbered() if unseen else {}
        could_redo = any(True for _ in self.combat.history.ahead())
        draft = self.combat.commit(command, by=by)
        if not draft.committed:
            return draft
        self._note(draft, active, keeps_selection=bool(by))
        if unseen:
            self.mark_unseen(by, (active, digits) != (self.presenter.field().active, self.presenter.numbered()))
        if could_redo and isinstance(draft.record, Step):
            self._offer_stranded()
        return draft

    def mark_unseen(self, by: str, changed_keys: bool = True) -> None:
        """Notes that this seat has just caused a step with no key of the GM's."""
        self.unseen = UnseenStep(by, changed_keys or bool(self.unseen and self.unseen.changed_keys))
        if isinstance(self.prompt, KeyedFlow) and self.prompt.waiting:
            self.prompt.careful = True

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Turns a refusal into the message, and closes a prompt that has ended."""
        self.message = Message()
        try:
            yield
            if isinstance(menu := self.prompt, AppMenu) and menu.over:
                self.prompt = None
                if menu.value:
                    menu.chosen(menu.value)
            if isinstance(own := self.prompt, OwnPrompt) and own.over:
                self.prompt = None
                if own.then:
                    self.begin(own.then, typed=True)
        except Refusal as refusal:
            if isinstance(refusal, SaveError):
                self.saved = False
            self.message = Message(str(refusal), "alarm")
        if isinstance(ended := self.prompt, KeyedFlow) and ended.over:
            self.prompt = None
            if ended.flow.committed:
                self._after_commit(ended.flow)

    def _after_commit(self, flow: Flow) -> None:
        verb = flow.stub.verb
        if not self._follows_up:
            return
        if command := command_after(self.combat, verb, self._verb_before):
            with suppress(Refusal):
                self._followed_up = self._flow_of(syntax.command(command))
                self.open(self._followed_up).waiting = True
        elif flow is self._followed_up and verb == self._verb_before and not self.message.text:
            # A GM who has lost count would type one more pair of letters, which would now be hotkeys.
            self.message = Message(f"That was the last {verb}. Letters are commands again.", "accent")

    def _needs_a_look(self, command: Command) -> bool:
        """Whether a command must show its whole preview and wait for Enter, though it could commit at once."""
        if command == REDO_AGAIN:
            return True
        return self.unseen is not None and (self.unseen.changed_keys or command.verb == "undo")

    def _offer_stranded(self) -> None:
        if count := len(self.combat.history.stranded()):
            left, them = plural(count, "undone step is", "undone steps are"), "it" if count == 1 else "them"
            offer = f"{left} left behind · {self.keymap.name('redo')} plays {them} again"
            self.message = Message(" · ".join(filter(None, (self.message.text, offer))), self.message.style or "accent")

    def _flow_of(self, command: Command) -> Flow:
        flow = Flow(self.combat, self.presenter.aimed(command, self.selected), self.commit)
        flow.extras, flow.accepted_lapses = partial(self.presenter.extras, command), self._accepted_lapses
        return flow

    def _show(self, prompt: Prompt) -> None:
        self.prompt = prompt
        for pane in ("choices", "preview"):
            self.scrolls.pop(pane, None)

    def _press_fixed_key(self, key: str) -> None:
        if key in DIGITS and (command := self.presenter.numbered().get(key)):
            self.begin(command)
        elif key in DIGITS and (handle := self.presenter.selected_by_digit().get(key)):
            self.selected = handle
        elif key == "ctrl+c":
            self.message = Message(f"Press {self.keymap.name('quit')} to quit. Everything so far is saved.", "accent")
        else:
            self.navigate(key)

    def _click(self, action: Hashable) -> None:
        """Handles a click. A click on something that has gone since it was drawn does nothing."""
        prompt = self.prompt
        if isinstance(action, Select) and prompt:
            prompt.point_at(action.handle)
        elif isinstance(action, Select):
            self.toggle_selection(action.handle)
        elif isinstance(action, Choose):
            if prompt and action.value in prompt.listed[action.row : action.row + 1]:
                prompt.choose(action.row)
        elif isinstance(action, Click) and action.kind == "toggle":
            if isinstance(prompt, KeyedFlow) and any(one.flag == action.value for one in prompt.toggles.values()):
                prompt.toggle(action.value)
        elif isinstance(action, Click):
            if action.value not in (TAKE_PROPOSAL, DECLINE_PROPOSAL):
                self.prompt = None
            (self.invoke if action.kind == "id" else self.begin)(action.value)

    def invoke(self, key_id: str) -> None:
        history = self.combat.history
        if key_id in self.keymap.hotkeys:
            self.begin(self.keymap.hotkeys[key_id].command)
        elif key_id in PAGES:
            self.toggle_page(key_id)
        elif key_id == "map":
            self.toggle_map()
        elif key_id == "command":
            self._show(Bar(self.combat, self._typed, self.presenter.rows))
        elif key_id == "menu":
            self._show(Palette(self.combat, self.keymap, self.invoke))
        elif key_id == "suggest":
            self._suggest()
        elif key_id == "redo" and next(history.ahead(), None) is None and history.stranded():
            self.begin(REDO_AGAIN)
        elif key_id in ("undo", "redo") or key_id not in self.keymap.keys:
            self.begin(key_id)
        else:
            self._leave(key_id)

    def _suggest(self) -> None:
        def taken() -> None:
            self.saved, self.selected = True, ""
            self.message = Message(f"Played. {self.keymap.name('undo')} takes the whole turn back.", "accent")

        self._show(self.presenter.suggested_turn(taken))
        self.page = ""

    def _press_in_bar(self, bar: Bar, key: str) -> None:
        if key in ("escape", "ctrl+c") or (key == "backspace" and not bar.editor.text and not bar.queue):
            self.prompt = None
        elif key != "enter":
            bar.press(key)
        elif bar.queue:
            self._play_pasted(bar)
        elif command := self._read(bar):
            self.begin(command, typed=True)
        else:
            self.prompt = None

    def _play_pasted(self, bar: Bar) -> None:
        """Plays the pasted lines as a script does. A refused line stays in the bar, with the rest behind it."""
        while True:
            if command := self._read(bar):
                active = self.presenter.field().active
                self._note(self.combat.play(command), active)
            if not bar.queue:
                break
            bar.next_line()
        self.prompt = None

    def _read(self, bar: Bar) -> Command | None:
        if bar.editor.text.strip() and self._typed[-1:] != [bar.editor.text]:
            self._typed.append(bar.editor.text)
        command = syntax.parse(bar.editor.text)
        if command == Command("show"):
            self.page = ""
            return None
        return command

    def _note(self, draft: Draft, active_before: str, keeps_selection: bool = False) -> None:
        """Updates the selection and the message after a commit. A turn that a phone begins keeps the GM's selection."""
        active = self.presenter.field().active
        self.saved = True
        self.played.add(draft.command.verb)
        self._accepted_lapses = draft.lapses if active_before and not active else ()
        if (active != active_before and not keeps_selection) or (
            self.selected and self.selected not in self.presenter.order()
        ):
            self.selected = ""
        if not isinstance(draft.record, Step) and draft.lines:
            self.message = Message(draft.lines[0].text, "accent")
        elif notices := self.combat.content_notices(draft):
            self.message = Message(f"! {notices[0]}", "warning")
