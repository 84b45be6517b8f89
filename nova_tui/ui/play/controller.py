"""The key state machine of a combat. It is synchronous and has no widgets, so keys act in the order typed."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft
from nova_tui.combat.flow import Flow
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal, SaveError
from nova_tui.core.history import Step
from nova_tui.core.syntax import Command
from nova_tui.storage.settings import Settings
from nova_tui.ui.board.field import Select
from nova_tui.ui.canvas.frames import Scroll, Scrolls
from nova_tui.ui.play.answer_inputs import DIGITS
from nova_tui.ui.play.bar import Bar
from nova_tui.ui.play.choice_keys import ChoiceKeys
from nova_tui.ui.play.flow import KeyedFlow
from nova_tui.ui.play.follow_up import FollowUp, command_after, last_verb
from nova_tui.ui.play.keys import Click, Keymap
from nova_tui.ui.play.menu import AppMenu, everything
from nova_tui.ui.play.own_prompt import OwnPrompt
from nova_tui.ui.system_screens import screens_for

#: The pages that take the board's place, by the id of the key that opens each.
PAGES = ("squad-screen", "enemies-screen", "gm-screen", "log", "help")
#: With no step named, these are chosen on the history screen.
_NEED_A_STEP = ("jump", "branch", "strike", "amend")
_SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -(10**6), "end": 10**6}
_SIDEWAYS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}


class Message(NamedTuple):
    text: str = ""
    style: str = ""


class CombatController:
    def __init__(self, combat: Combat, settings: Settings, leave: Callable[[str], None]) -> None:
        """`leave` is given the id of any key that leads out of the combat screen."""
        self.combat = combat
        self.keymap = Keymap(combat.system, settings)
        self.presenter = screens_for(combat.system.id).presenter(combat, self.keymap)
        self.prompt: KeyedFlow | Bar | AppMenu | OwnPrompt | None = None
        self.page = ""
        self.selected = ""
        self.scrolls = Scrolls()
        #: The panes of the open page, which the arrows scroll.
        self.panes: list[str] = []
        self.message = Message(f"Settings not used: {self.keymap.fault}", "alarm") if self.keymap.fault else Message()
        #: False from a failed write until the next good one.
        self.saved = True
        #: The verbs played since the screen opened.
        self.played: set[str] = set()
        self._leave = leave
        self._typed: list[str] = []
        self._choice_keys = ChoiceKeys()
        #: Whether the open command came from a key or a click, so that its follow-up is wanted.
        self._follows_up = False
        #: The verb of the last step as the latest command was committed, which for an undo is the one taken back.
        self._verb_before = ""
        #: What the GM agreed to let lapse on ending the last turn, so that beginning the next does not ask again.
        self._accepted_lapses: tuple[str, ...] = ()

    @property
    def waiting(self) -> bool:
        """The open question is a follow-up that the GM has not touched, so anything else may take its place."""
        return isinstance(self.prompt, KeyedFlow) and self.prompt.waiting

    def press(self, key: str) -> None:
        with self.acting():
            if self.prompt is None:
                self._press_hotkey(key)
            elif isinstance(self.prompt, KeyedFlow) and self._gives_way(self.prompt, key):
                self._press_past(self.prompt, key)
            elif key in ("pageup", "pagedown"):
                self.scrolls.move("preview", _SCROLLS[key] // 2)
            elif isinstance(self.prompt, Bar):
                self._press_in_bar(self.prompt, key)
            elif isinstance(self.prompt, KeyedFlow | OwnPrompt) and self._breaks_off(self.prompt, key):
                self._invoke("command")
            else:
                self.prompt.press(key)

    def paste(self, text: str) -> None:
        with self.acting():
            if self.prompt is None or self.waiting:
                self._invoke("command")
            if isinstance(self.prompt, Bar | KeyedFlow):
                self.prompt.paste(text)

    def click(self, action: Hashable) -> None:
        if isinstance(action, Scroll):
            self.scrolls.move(*action)
        elif isinstance(action, Click) and action.kind == "key":
            self.press(action.value)
        else:
            with self.acting():
                self._click(action)

    def begin(self, command: Command | str, typed: bool = False) -> None:
        """A command that was `typed` in the bar has had its preview, and is taken as it stands."""
        command = syntax.command(command) if isinstance(command, str) else command
        if command.verb in _NEED_A_STEP and not command.words:
            self.prompt = None
            self._leave("history")
            return
        prompt = self.open(self._flow_of(command))
        self._follows_up = not typed
        if self.page in ("log", "help") and command.verb not in ("undo", "redo"):
            self.page = ""
        prompt.begin(accepted=typed)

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
        except Refusal as refusal:
            if isinstance(refusal, SaveError):
                self.saved = False
            self.message = Message(str(refusal), "alarm")
        if isinstance(self.prompt, OwnPrompt) and self.prompt.over:
            self.prompt = None
        if isinstance(ended := self.prompt, KeyedFlow) and ended.over:
            self.prompt = None
            if ended.flow.committed and self._follows_up:
                self._follow_up(ended.flow.stub.verb)
            if isinstance(ended, FollowUp) and ended.flow.committed and ended.flow.stub.verb == "attack":
                self._say_if_last_attack()

    def _say_if_last_attack(self) -> None:
        """A GM who has lost count would type one more pair of letters."""
        if self.prompt is None and not self.message.text:
            self.message = Message("That was the last attack. Letters are hotkeys again.", "accent")

    def _flow_of(self, command: Command) -> Flow:
        flow = Flow(self.combat, self.presenter.aimed(command, self.selected), self.commit)
        flow.extras, flow.accepted_lapses = partial(self.presenter.extras, command), self._accepted_lapses
        return flow

    def open(self, flow: Flow) -> KeyedFlow:
        prompt = KeyedFlow(flow, self._choice_keys, self.selected)
        self._show(prompt)
        return prompt

    def _show(self, prompt: KeyedFlow | OwnPrompt) -> None:
        self.prompt = prompt
        for pane in ("choices", "preview"):
            self.scrolls.pop(pane, None)

    def _follow_up(self, verb: str) -> None:
        if command := command_after(self.combat, verb, self._verb_before):
            with suppress(Refusal):
                flow = self._flow_of(syntax.command(command))
                self._show(FollowUp(flow, self._choice_keys, self.selected, self.keymap, self.presenter.is_enemy))

    def _press_hotkey(self, key: str) -> None:
        if key in self.keymap.ids:
            self._invoke(self.keymap.ids[key])
        elif key in DIGITS and (command := self.presenter.numbered().get(key)):
            self.begin(command)
        else:
            self._navigate(key)

    def _press_past(self, prompt: KeyedFlow, key: str) -> None:
        """A hotkey that is refused leaves the question open, so that the letters typed next still answer it."""
        self.prompt = None
        try:
            self._press_hotkey(key)
        except Refusal as refusal:
            if self.prompt is not None:
                raise
            self.prompt = prompt
            if prompt.knows(key):
                raise Refusal(f"{key} is a hotkey here, and {refusal}. A small {key.lower()} chooses") from refusal
            raise

    def _gives_way(self, prompt: KeyedFlow, key: str) -> bool:
        """Whether this key has its usual meaning although a question is open."""
        if prompt.stopped_by_lapse:
            # Not a Power's digit: that was meant for the turn that has not begun.
            return key in self.presenter.offer_digits()
        has_meaning = key in self.keymap.ids or key in self.presenter.numbered()
        return has_meaning and isinstance(prompt, FollowUp) and prompt.yields_to(key)

    def _breaks_off(self, prompt: KeyedFlow | OwnPrompt, key: str) -> bool:
        """Whether this key leaves the open question for the command bar, so that what follows is no answer."""
        typing = isinstance(prompt, KeyedFlow) and prompt.answer_input is not None and prompt.answer_input.typing
        return key == ":" and self.keymap.ids.get(key) == "command" and not typing

    def _click(self, action: Hashable) -> None:
        if isinstance(action, Select):
            if isinstance(self.prompt, KeyedFlow | AppMenu | OwnPrompt):
                self.prompt.point_at(action.handle)
            elif isinstance(self.prompt, Bar):
                self.prompt.paste(f"{action.handle} ")
            else:
                self.selected = "" if action.handle == self.selected else action.handle
        elif isinstance(action, Click) and action.kind == "choice" and self.prompt:
            self.prompt.choose(int(action.value))
        elif isinstance(action, Click) and action.kind == "toggle" and isinstance(self.prompt, KeyedFlow):
            self.prompt.toggle(action.value)
        elif isinstance(action, Click) and action.kind in ("id", "command"):
            self.prompt = None
            (self._invoke if action.kind == "id" else self.begin)(action.value)

    def _invoke(self, key_id: str) -> None:
        if key_id in self.keymap.hotkeys:
            self.begin(self.keymap.hotkeys[key_id].command)
        elif key_id in PAGES:
            self.page, self.panes = "" if self.page == key_id else key_id, []
            self.scrolls.pop("page", None)
        elif key_id == "command":
            self.prompt = Bar(self.combat, self._typed, self.presenter.units)
        elif key_id == "menu":
            self.prompt = AppMenu(everything(self.combat, self.keymap), self._invoke, searching=True)
        elif key_id == "suggest":
            self._suggest()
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

    def _navigate(self, key: str) -> None:
        if key == "escape" and self.page:
            self.page = ""
        elif key == "escape":
            self.selected = ""
        elif key == "ctrl+c":
            self.message = Message(f"Press {self.keymap.name('quit')} to quit. Everything so far is saved.", "accent")
        elif self.page and key in _SIDEWAYS:
            self.scrolls.move("page", _SIDEWAYS[key])
        elif self.page and key in _SCROLLS:
            for pane in self.panes:
                self.scrolls.move(pane, _SCROLLS[key])
        elif key in _SIDEWAYS or key in _SCROLLS:
            self._select(self.presenter.order(squad=key in _SIDEWAYS), (_SIDEWAYS | _SCROLLS)[key])

    def _select(self, handles: list[str], by: int) -> None:
        if not handles:
            return
        here = self.selected or self.presenter.field().active
        outside = -1 if by > 0 else len(handles)
        place = by + (handles.index(here) if here in handles else outside)
        # A single step wraps around, and a longer one stops at the end.
        self.selected = handles[place % len(handles) if abs(by) == 1 else max(0, min(len(handles) - 1, place))]

    def _press_in_bar(self, bar: Bar, key: str) -> None:
        if key in ("escape", "ctrl+c") or (key == "backspace" and not bar.editor.text and not bar.queue):
            self.prompt = None
        elif key != "enter":
            bar.press(key)
        elif bar.queue:
            self._play_pasted(bar)
        else:
            command = self._read(bar)
            if command is None:
                self.prompt = None
            else:
                self.begin(command, typed=True)

    def _play_pasted(self, bar: Bar) -> None:
        """Several lines play as a script does. A refused one stays in the bar, with the rest behind it."""
        while True:
            if command := self._read(bar):
                self._note(self.combat.play(command), self.presenter.field().active)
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

    def commit(self, command: Command, by: str = "") -> Draft:
        """`by` is the seat that asked for it. A turn that a phone begins does not lose the GM's selection."""
        active, self._verb_before = self.presenter.field().active, last_verb(self.combat)
        draft = self.combat.commit(command, by=by)
        if draft.committed:
            self._note(draft, self.presenter.field().active if by else active)
        return draft

    def _note(self, draft: Draft, active_before: str) -> None:
        self.saved = True
        self.played.add(draft.command.verb)
        self._accepted_lapses = draft.lapses if draft.command.verb == "end" else ()
        if self.presenter.field().active != active_before or (
            self.selected and self.selected not in self.presenter.order()
        ):
            self.selected = ""
        if not isinstance(draft.record, Step) and draft.lines:
            self.message = Message(draft.lines[0].text, "accent")
        elif notices := self.combat.content_notices(draft):
            self.message = Message(f"! {notices[0]}", "warning")
