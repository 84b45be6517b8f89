"""`nova-tui run -` at a terminal: a fight in plain lines, for screen readers and slow links."""

import io
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module

from nova_tui import systems
from nova_tui.cli.line_questions import answer_to, is_choice, question_lines
from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft
from nova_tui.combat.flow import Flow
from nova_tui.combat.script import Script
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal, SaveError
from nova_tui.core.questions import Question
from nova_tui.core.syntax import Command
from nova_tui.core.text import clean, unknown
from nova_tui.storage.decoding import refuse_undecoded

_SOURCE = "the terminal"
_HELP = (
    "help COMMAND explains one. Type only a command's first word, and it asks for the rest.",
    "At a question: back takes back an answer, ? repeats it in full, and cancel or Ctrl+C gives up.",
    "show prints the board. quit leaves. A new fight of another game begins with system ID.",
)


class _Cancelled(Exception):
    """The GM gave up a command."""


class LineMode:
    def __init__(self, script: Script, report: Callable[[Draft | None], None], as_json: bool) -> None:
        """`report` prints a committed step, or for None the board."""
        self._script = script
        self._report = report
        # Prompts stay out of output that is meant for a file or a program.
        self._terminal = sys.stdout if sys.stdout.isatty() and not as_json else sys.stderr
        #: The log lines of the open command that have been said already.
        self._said: set[str] = set()

    def run(self, greeting: str) -> None:
        """Plays until `quit` or the end of the input."""
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8", errors="surrogateescape")
        # Importing it gives `input` line editing and history. Windows has those without it.
        with suppress(ImportError):
            import_module("readline")
        self._say(greeting, "help lists the commands, show prints the board, and quit leaves.")
        while True:
            try:
                command = syntax.parse(self._read("> "))
                if command and command.verb in ("quit", "exit"):
                    return
                if command:
                    self._act_on(command)
            except Refusal as refusal:
                self._say(f"Refused: {refusal}")
            except _Cancelled:
                self._say("Cancelled. Nothing has changed.")
            except KeyboardInterrupt:
                self._say("", "quit leaves.")
            except EOFError:
                self._say("")
                return

    def _act_on(self, command: Command) -> None:
        if command.verb in ("help", "?"):
            self._help(command.words)
        elif command.verb == "show":
            self._report(None)
        elif not self._script.set_up(command, _SOURCE):
            flow = Flow(self._script.combat, command)
            self._said.clear()
            while not flow.committed:
                self._advance(flow)
            self._report(flow.draft)

    def _advance(self, flow: Flow) -> None:
        try:
            if not flow.allowed:
                self._ask_to_overrule(flow)
            elif flow.question:
                self._ask(flow, flow.question)
            else:
                self._mention_lapses(flow)
                flow.commit()
        except SaveError as error:
            # The answers and any dice typed are kept, for when the disk has room again.
            self._say(f"Refused: {error}")
            if not self._confirm("Try again?"):
                raise _Cancelled from None

    def _mention_lapses(self, flow: Flow) -> None:
        if lapses := [lapse for lapse in flow.draft.lapses if lapse not in self._said]:
            self._say(*(f"Note: {lapse}" for lapse in lapses))
            if not flow.stub.force and not self._confirm("Go ahead?"):
                raise _Cancelled
            self._said.update(lapses)

    def _ask_to_overrule(self, flow: Flow) -> None:
        self._say_so_far(flow)
        self._say(*(f"Warning: {warning}" for warning in flow.draft.warnings if warning not in self._said))
        if self._confirm("Overrule?"):
            self._said.update(flow.draft.warnings)
            flow.overrule()
        elif not flow.back():
            raise _Cancelled

    def _ask(self, flow: Flow, question: Question) -> None:
        """Asks a question until a reply is accepted or the GM goes back."""
        self._say_so_far(flow)
        self._say(*question_lines(question), *_toggle_lines(flow))
        while True:
            try:
                reply = self._reply(f"{question.key.rpartition('.')[2]}> ")
                if reply != "?":
                    _take(flow, question, reply)
                    return
                self._say(*question_lines(question, in_full=True), *_toggle_lines(flow))
            except SaveError:
                raise
            except Refusal as refusal:
                self._say(f"Refused: {refusal}", "Answer again, or cancel.")

    def _confirm(self, question: str) -> bool:
        while True:
            with suppress(Refusal):
                reply = self._reply(f"{question} (yes or no) ").lower()
                if reply == "cancel":
                    raise _Cancelled
                if reply in ("y", "yes", "!", "n", "no", "back", ""):
                    return reply in ("y", "yes", "!")

    def _say_so_far(self, flow: Flow) -> None:
        """Prints the open command's new log lines, since a question may depend on an earlier result such as a roll."""
        new = [line.text for line in self._script.combat.lines(flow.draft) if line.text not in self._said]
        self._said.update(new)
        self._say(*(f"Pending: {text}" for text in new))

    def _help(self, words: tuple[str, ...]) -> None:
        # Opening the combat just to list its verbs would fix its system, before any `system` line.
        verbs = (self._script.combat if self._script.is_open else Combat(systems.load(systems.DEFAULT))).verbs()
        if not words:
            self._say(f"Commands: {', '.join(sorted(verbs))}.", *_HELP)
        elif (verb := words[0].lower()) in verbs:
            usage, about = verbs[verb]
            self._say(f"{verb} {usage}", about)
        else:
            raise unknown("command", verb, verbs)

    def _reply(self, prompt: str) -> str:
        try:
            return clean(self._read(prompt)).strip()
        except KeyboardInterrupt:
            self._say("")
            raise _Cancelled from None

    def _read(self, prompt: str) -> str:
        if self._terminal is sys.stdout:
            text = input(prompt)
        else:
            print(prompt, end="", file=self._terminal, flush=True)
            text = input()
        try:
            refuse_undecoded(text, _SOURCE)
        except Refusal:
            raise Refusal("that was not UTF-8 text; set the terminal's encoding to UTF-8") from None
        return text

    def _say(self, *lines: str) -> None:
        for line in lines:
            print(clean(line), file=self._terminal, flush=True)


def _take(flow: Flow, question: Question, reply: str) -> None:
    # A choice wins over our own words, since a unit may be named Back or Cancel.
    word = "" if is_choice(question, reply) else reply.lower()
    if word == "cancel":
        raise _Cancelled
    if word == "back":
        if not flow.back():
            raise _Cancelled
    elif word in (toggle.flag for toggle in flow.toggles()):
        flow.toggle(word)
    elif (answer := answer_to(question, reply)) is not None:
        flow.answer(answer)
    else:
        flow.commit()


def _toggle_lines(flow: Flow) -> Iterable[str]:
    return (f"  {toggle.flag} switches {'off' if toggle.on else 'on'}: {toggle.label}" for toggle in flow.toggles())
