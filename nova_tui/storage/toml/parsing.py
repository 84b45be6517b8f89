"""Parses a TOML file, whole or an entry at a time, and words its syntax errors."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from nova_tui.core import limits
from nova_tui.core.errors import Refusal
from nova_tui.core.text import clean, quoted
from nova_tui.storage.decoding import decode_around_faults, read_bytes, refuse_undecoded
from nova_tui.storage.folders import BUILT_IN_CONTENT
from nova_tui.storage.toml.mending import Section, has_endless_key, mended, sections

_PLAINER = {"cannot overwrite a value": "a key is given twice", "illegal character '\\n'": "a quote is not closed"}
_HINTS = {
    "[“”„‘’«»]": 'replace the curly quotes with straight ones (")',
    r"^[^=\"']*=\s*\[?\s*[^\W\d]": 'put text in "double quotes"',
    r"^[\w\s-]+:": "write key = value",
}


@lru_cache(maxsize=16)
def loaded(text: str) -> Mapping[str, Any]:
    """Parses TOML, with a cache since one edit reads a file several times. The result must not be changed."""
    return tomllib.loads(text)


def check_pieces(text: str, what: str) -> None:
    limits.within(range(text.count("\n") + text.count(",")), limits.CONTENT_PIECES, what, "lines and commas")


class TomlText:
    def __init__(self, path: Path, data: bytes | None = None) -> None:
        """With `data`, nothing is read, and the path is only what messages call it."""
        self.path = path
        self._typed = decode_around_faults(read_bytes(path, limits.CONTENT_BYTES) if data is None else data, path)
        check_pieces(self._typed, f"{path}: the file")
        if has_endless_key(self._typed):
            raise Refusal(f"{path}: a key is nested more than {limits.NESTING} deep")
        # Our own files need no mending, and the demo waits for them.
        self._text = self._typed if path.is_relative_to(BUILT_IN_CONTENT) else mended(self._typed)

    @property
    def salvageable(self) -> bool:
        """Whether to parse the entries one by one. With thousands of headings that would take seconds."""
        return len(re.findall(r"^[ \t]*+\[", self._text, re.MULTILINE)) <= limits.LIST_LENGTH * 2

    def blocks(self) -> list[list[Section]]:
        """The lines above the first heading; then each entry, with its subtables wherever they stand."""
        blocks: list[list[Section]] = []
        latest: dict[tuple[str, ...], list[Section]] = {}
        for section in sections(self._text):
            if len(section.path) < 2 or section.path[:1] not in latest:
                blocks.append([])
                latest[section.path[:1]] = blocks[-1]
            latest[section.path[:1]].append(section)
        return blocks

    def parse(self, block: Sequence[Section] = ()) -> dict[str, Any]:
        """One block, or else the whole file. Raises Refusal."""
        block = block or [Section((), 1, self._text)]
        for section in block:
            refuse_undecoded(section.text, self.path, section.first_line)
        try:
            return dict(plain(loaded("".join(section.text for section in block))))
        except RecursionError:
            raise Refusal(f"{self.path}: nested more than {limits.NESTING} deep") from None
        except ValueError as error:
            raise Refusal(f"{self.path}{self._syntax_fault(block, str(error))}") from None
        except Refusal as refusal:
            raise Refusal(f"{self.path}: {refusal}") from None

    @cached_property
    def _lines(self) -> list[str]:
        return ["", *self._typed.split("\n")]

    def _syntax_fault(self, block: Sequence[Section], message: str) -> str:
        place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", message)
        if not place:
            return f": a number has too many digits; the limit is {limits.DIGITS}"
        numbers = [part.first_line + n for part in block for n in range(part.text.removesuffix("\n").count("\n") + 1)]
        before = numbers[: int(place[1] or len(numbers))]
        number = next((number for number in reversed(before) if self._lines[number].strip()), before[-1])
        line, cause = self._lines[number].strip(), clean(message[: place.start()]).lower()[:100]
        hint = next((f"; {hint}" for pattern, hint in _HINTS.items() if re.search(pattern, line[:200])), "")
        return f", line {number}: {_PLAINER.get(cause, cause)} in {quoted(line)}{hint}"


def plain(value: Any, depth: int = 0) -> Any:
    """A parsed value reduced to what JSON can hold, since a step stores the entries that it read."""
    if depth > limits.NESTING:
        raise Refusal(f"nested more than {limits.NESTING} deep")
    if isinstance(value, Mapping):
        return {key: plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item, depth + 1) for item in value]
    if isinstance(value, int) and abs(value) > 10**30:
        raise Refusal(f"a number has too many digits; the limit is {limits.DIGITS}")
    return value if value is None or isinstance(value, str | int) else str(value)
