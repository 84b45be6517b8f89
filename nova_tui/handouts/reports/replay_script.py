"""A script that plays the same combat again, with its dice and answers, and needs none of the GM's files."""

import json
from collections.abc import Iterator
from typing import Any

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.history import Step, whole_command
from nova_tui.core.syntax import Command
from nova_tui.core.text import clean
from nova_tui.storage.content.library import Library


def report(past: CombatHistory) -> str:
    lines = ["# Play this combat again with: nova-tui run FILE", f"system {past.system.id}"]
    definitions = _Definitions(past.system.id)
    for number in range(1, len(past) + 1):
        step = past.history.step(number)
        lines += (*definitions.needed_by(step), str(whole_command(step)))
    return "\n".join(lines) + "\n"


class _Definitions:
    """Tracks which entry each name will mean when the script is run: the built-in one, or the last defined."""

    def __init__(self, system: str) -> None:
        self._built_in = Library(system)
        self._known: dict[str, str] = {}

    def needed_by(self, step: Step) -> Iterator[str]:
        for key, table in step.blocks.items():
            kind, _, name = key.partition("/")
            if key not in self._known:
                entry = self._built_in.find(kind, name)
                self._known[key] = _json(entry and entry.table)
            if self._known[key] != (text := _json(table)):
                self._known[key] = text
                yield str(Command("define", (kind, name, text)))


def _json(table: Any) -> str:
    """The value as JSON, escaped only if reading the line would otherwise change it."""
    text = json.dumps(table, ensure_ascii=False)
    return text if clean(text) == text else json.dumps(table)
