"""Plays a script: a command on each line, and also `system`, `define` and `show`, which only scripts have."""

import json
from collections.abc import Callable, Iterable, Iterator

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft
from nova_tui.core import limits, syntax
from nova_tui.core.content import Entry
from nova_tui.core.errors import Refusal
from nova_tui.core.syntax import Command
from nova_tui.core.text import one_of, slug
from nova_tui.storage.toml.parsing import plain


class Script:
    """A script being played. `open_combat` is not called until the first command, which may be a `system` line."""

    def __init__(self, source: str, open_combat: Callable[[str], Combat]) -> None:
        self._source = source
        self._open = open_combat
        self._combat: Combat | None = None

    @property
    def combat(self) -> Combat:
        if self._combat is None:
            self._combat = self._open(systems.DEFAULT)
        return self._combat

    @property
    def is_open(self) -> bool:
        return self._combat is not None

    def play(self, lines: Iterable[str], first_line: int = 1) -> Iterator[Draft | None]:
        """Yields each command's draft once it is committed, though not yet synced; and None for each `show`."""
        for number, line in enumerate(lines, first_line):
            try:
                command = syntax.parse(line)
                if command is None or self.set_up(command, f"{self._source}, line {number}"):
                    continue
                if command.verb == "show":
                    _words(command, 0, "show")
                    yield None
                else:
                    yield self.combat.play(command, sync=False)
            except Refusal as refusal:
                raise Refusal(f"{self._source}, line {number}: {refusal}") from None

    def set_up(self, command: Command, source: str) -> bool:
        """Obeys a `system` or a `define` line. False for any other."""
        if command.verb == "system":
            self._choose_system(command)
        elif command.verb == "define":
            self._define(command, source)
        return command.verb in ("system", "define")

    def refresh_content(self) -> None:
        if self._combat is not None:
            self._combat.library.refresh()

    def sync(self) -> None:
        if self._combat is not None:
            self._combat.sync()

    def close(self) -> None:
        if self._combat is not None:
            self._combat.close()

    def _choose_system(self, command: Command) -> None:
        wanted = one_of(_words(command, 1, "system ID")[0], systems.NAMES, "system")
        if self._combat is None:
            self._combat = self._open(wanted)
        if self._combat.system.id != wanted:
            raise Refusal(f"this is a {self._combat.system.id} combat; `system` must be a new combat's first line")

    def _define(self, command: Command, source: str) -> None:
        """Obeys `define`, by which an exported script carries an entry that its combat read. `null` hides the entry."""
        kind, name, text = _words(command, 3, 'define KIND NAME "JSON"')
        try:
            table = json.loads(text)
        except RecursionError:
            raise Refusal(f"nested more than {limits.NESTING} deep") from None
        except ValueError:
            table = text
        if table is None:
            self.combat.library.forget(slug(kind), name)
        elif isinstance(table, dict):
            self.combat.library.define(Entry(slug(kind), name, plain(table), source))
        else:
            raise Refusal("define needs a JSON object with the entry's keys, or null")


def _words(command: Command, count: int, usage: str) -> tuple[str, ...]:
    if len(command.words) != count or command.options:
        raise Refusal(f"the line should read: {usage}")
    return command.words
