"""The command bar: a line with completion and history, previewed as it is typed."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from nova_tui.combat.combat import Combat
from nova_tui.combat.preview import Preview, preview_command
from nova_tui.core import syntax
from nova_tui.core.display import Row
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Choice, Pick, Text
from nova_tui.core.search import Searchable, search
from nova_tui.core.text import slug
from nova_tui.ui.canvas.editor import Editor

_LAST_WORD = re.compile(r'[^\s=,"]*\Z')
_USAGE_WORD = re.compile(r"(?<![\w=-])[a-z][a-z-]+=?")


class Bar:
    typing = True

    def __init__(self, combat: Combat, history: list[str], rows: Callable[[], Iterable[Row]]) -> None:
        self.editor = Editor()
        #: Pasted lines that follow the one being edited.
        self.queue: list[str] = []
        #: The completion that Tab last took.
        self.highlight = -1
        self._combat, self._history, self._rows = combat, history, rows
        #: The name of each unit as it is typed, by handle.
        self._names = {row.handle: slug(row.name) for row in rows()}
        self._recalled, self._unsent = len(history), ""
        self._completing: tuple[str, list[Choice], str] | None = None
        self._previewed = ("", Preview())

    def press(self, key: str) -> None:
        if key in ("tab", "shift+tab"):
            if count := len(self.completions):
                self.choose((self.highlight + 1 if key == "tab" else max(0, self.highlight) - 1) % count)
            return
        if key in ("up", "down"):
            self._recall(-1 if key == "up" else 1)
        self.editor.press(key)
        self._forget_completions()

    def paste(self, text: str) -> None:
        first, *rest = re.split(r"\r\n|\r|\n", text.strip("\r\n"))
        self.editor.insert(first)
        self.queue += rest
        self._forget_completions()

    def next_line(self) -> None:
        self.editor.set(self.queue.pop(0))
        self._forget_completions()

    def choose(self, index: int) -> None:
        before, choices, after = self._complete()
        value, alone = choices[index].value, len(choices) == 1
        self.editor.set(before + value + (" " if alone and not value.endswith("=") and not after else ""))
        self.editor.text += after
        self.highlight = index
        if alone:
            self._forget_completions()

    def point_at(self, handle: str) -> None:
        """A click on the board types that unit's name."""
        for unit in self._units():
            if unit.unit == handle:
                self.paste(f"{self._as_typed(unit).value} ")

    @property
    def listed(self) -> list[str]:
        return [choice.value for choice in self.completions]

    @property
    def completions(self) -> list[Choice]:
        return self._complete()[1]

    @property
    def usage(self) -> tuple[str, str] | None:
        verb = self.editor.text.strip().partition(" ")[0].lower()
        found = self._combat.verbs().get(verb)
        return found and (f"{verb} {found[0]}", found[1])

    def refresh(self) -> None:
        """Forgets the preview and the completions, after another step was committed while the bar was open."""
        self._previewed = ("", Preview())
        self._forget_completions()

    @property
    def preview(self) -> Preview:
        if self._previewed[0] != self.editor.text:
            try:
                command = syntax.parse(self.editor.text)
                seen = preview_command(self._combat, command) if command and command.verb != "show" else Preview()
            except Refusal as refusal:
                seen = Preview(refusal=str(refusal))
            self._previewed = (self.editor.text, seen)
        return self._previewed[1]

    def _recall(self, by: int) -> None:
        if self._recalled == len(self._history):
            self._unsent = self.editor.text
        self._recalled = max(0, min(len(self._history), self._recalled + by))
        self.editor.set([*self._history, self._unsent][self._recalled])

    def _forget_completions(self) -> None:
        self._completing, self.highlight = None, -1

    def _complete(self) -> tuple[str, list[Choice], str]:
        """The text before the word at the cursor, what that word could be, and the text after it."""
        if self._completing is None:
            text, after = self.editor.text[: self.editor.cursor], self.editor.text[self.editor.cursor :]
            match = _LAST_WORD.search(text, max(0, len(text) - 100))
            before = text[: match.start()] if match else text
            candidates = [self._as_typed(choice) for choice in self._candidates(before)]
            known = {choice.value: choice for choice in reversed(candidates)}
            found = search(reversed(known.values()), text[len(before) :], _searchable)
            self._completing = before, found, after
        return self._completing

    def _units(self) -> list[Choice]:
        return [Choice(row.handle, row.label, unit=row.handle) for row in self._rows()]

    def _as_typed(self, choice: Choice) -> Choice:
        """A choice as it is typed.

        A unit is its key, unless its handle is its name or the key would name another unit.
        """
        keys = self._combat.system.unit_keys(self._combat.state)
        key = keys.get(choice.value, "") if choice.unit == choice.value else ""
        names_another = key in keys or key in self._names.values()
        keeps_handle = not key or names_another or self._names.get(choice.unit) == choice.value
        return choice if keeps_handle else evolve(choice, value=key)

    def _candidates(self, before: str) -> Iterable[Choice]:
        """The words that may come next. They are the choices of the question that the partial command would ask."""
        verbs, words = self._combat.verbs(), before.split()
        if not words:
            yield from (Choice(verb, verb, about) for verb, (_, about) in sorted(verbs.items()))
            return
        if (verb := words[0].lower()) not in verbs or verb in syntax.PROSE_VERBS:
            return
        in_value = not before[-1].isspace()
        question = None
        with suppress(Refusal):
            question = self._combat.preview(syntax.command(" ".join(words[: len(words) - in_value]))).question
        if isinstance(question, Pick) and not (in_value and not words[-1].startswith(f"{question.key}=")):
            yield from (choice for choice in question.choices if slug(choice.value) == choice.value or in_value)
        elif isinstance(question, Text) and not in_value:
            yield from (Choice(slug(text), text) for text in question.suggestions)
        else:
            yield from self._units()
        if not in_value:
            keys = [f"{question.key}="] if question and isinstance(question, Pick) and question.optional else []
            yield from (Choice(word, word) for word in (*keys, *_USAGE_WORD.findall(verbs[verb][0])))


def _searchable(choice: Choice) -> Searchable:
    """What a completion is found by. A unit is also found by its name, and by the handle that a script would use."""
    return Searchable(choice.label, choice.value, choice.unit) if choice.unit else Searchable(choice.value)
