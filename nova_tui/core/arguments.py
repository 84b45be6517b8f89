"""A command's words and options as a reducer reads them, and the same again with their names resolved."""

from collections.abc import Callable, Iterable, Mapping

from nova_tui.core.answers import Queues
from nova_tui.core.errors import Malformed
from nova_tui.core.fields import meant_by
from nova_tui.core.questions import NONE, Toggle
from nova_tui.core.syntax import Command
from nova_tui.core.text import listed, nearest, quoted, slug, whole_number


class Arguments:
    def __init__(self, command: Command) -> None:
        self.verb = command.verb
        #: The words not yet read.
        self.words = list(command.words)
        self.ends_in_word = command.ends_in_word
        self.options = Queues(command.options)
        self.toggles: list[Toggle] = []
        #: Every key that was looked for, to suggest in place of a misspelt one.
        self.keys: list[str] = []
        self._other_names: Callable[[], Mapping[str, str]] = dict
        self._said: list[str] = []
        self._flags: list[str] = []
        self._kept: list[tuple[str, str]] = []

    def take(self, count: int | None = 1) -> list[str]:
        """Removes the next `count` words, or all for None. The caller must `say` what they resolve to."""
        taken = self.words[:count]
        del self.words[:count]
        return taken

    def say(self, *words: object) -> None:
        """Adds words to the command as it will be stored."""
        self._said += map(str, words)

    def unsay(self, count: int = 1) -> list[str]:
        """Takes back the last words given to `say`, for a command whose words are not in the order of its questions."""
        taken = self._said[-count:]
        del self._said[-count:]
        return taken

    def keyword(self, *expected: str) -> str | None:
        """Reads the next word if it is one of these."""
        if not self.words or slug(self.words[0]) not in expected:
            return None
        self.say(word := slug(self.words.pop(0)))
        return word

    def flags(self, **labels: str) -> set[str]:
        """Reads any of these flags from the end of the words, and offers each in the preview."""
        found = set()
        while self.words and slug(self.words[-1]) in labels:
            found.add(slug(self.words.pop()))
        self._flags += (flag for flag in labels if flag in found)
        self.toggles += (Toggle(flag, label, flag in found) for flag, label in labels.items() if label)
        return found

    def option(self, key: str) -> str | None:
        """Reads `key=value`, which is stored as typed unless `keep` resolves it."""
        self.keys.append(key)
        value = self.options.take(key)
        if value is not None:
            if self.options.peek(key) is not None:
                raise Malformed(f"{key}= is given twice")
            self.keep(key, value)
        return value

    def keep(self, key: str, value: object) -> None:
        self._kept = [pair for pair in self._kept if pair[0] != key] + [(key, str(value))]

    def number(self, key: str, default: int = 0, low: int = 0) -> int:
        value = self.option(key)
        return default if value is None else whole_number(value, key, low)

    def table(self, keys: Iterable[str], other_names: Callable[[], Mapping[str, str]] = dict) -> dict[str, str]:
        """The values given for any of these keys, as a table for `Fields` to read.

        `other_names` gives the key meant by a name such as `hp`. It is called only to word a refusal.
        """
        self._other_names = other_names
        return {key: value for key in keys if (value := self.option(key)) is not None}

    def refuse_other_names(self) -> None:
        """Refuses an unread option that is another name for a key of the last `table`, such as `hp=`."""
        for key, value in self.options.left():
            if key not in self.keys and slug(value) != NONE:
                meant = meant_by(key, self._other_names())
                if meant in self.keys:
                    raise Malformed(f"nothing asked for {quoted(f'{key}={value}')}; did you mean {meant}=?")

    def finish(self) -> None:
        """Refuses any word or option that the reducer did not read."""
        if self.words:
            raise Malformed(f"{self.verb} does not take {quoted(' '.join(self.words))}")
        self.refuse_other_names()
        for key, value in self.options.left():
            if slug(value) != NONE:
                close = [] if key in self.keys else nearest(key, self.keys)
                hint = f"; did you mean {listed(f'{other}=' for other in close)}?" if close else ""
                raise Malformed(f"nothing asked for {quoted(f'{key}={value}')}{hint}")

    def resolved(self) -> Command:
        return Command(self.verb, (*self._said, *self._flags), tuple(self._kept))
