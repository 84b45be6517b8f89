"""Chooses the reader for a text: by its file's suffix, and else by what is in it, since a paste has no name."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from nova_tui.core.errors import Refusal
from nova_tui.exchange import limits
from nova_tui.exchange.formats.data import Value, parse_json, parse_yaml, read_data
from nova_tui.exchange.formats.delimited import commonest_delimiter, find_delimiter, read_delimited
from nova_tui.exchange.formats.documents import read_document
from nova_tui.exchange.formats.figures import read_figures
from nova_tui.exchange.formats.grid import Grid, Labels
from nova_tui.exchange.formats.markup import TextLine, is_rule

_PARSERS: dict[str, Callable[[str], Value]] = {".json": parse_json, ".yaml": parse_yaml, ".yml": parse_yaml}
_DELIMITED = (".csv", ".tsv", ".tab")
_DOCUMENTS = (".md", ".markdown", ".html", ".htm")
TEXT_SUFFIXES = (*_DELIMITED, *_DOCUMENTS, *_PARSERS, ".txt")
#: A terminal's colour codes, which come along when text is copied.
COLOURS = r"\x1b\[[0-9;]*m"
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_LIKE_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
#: A key with another indented below it, or a list whose first item has a key.
_LIKE_YAML = re.compile(r"(?:(?:#.*|---)?\n)*+(?:[^\n:]+:\n(?: *#.*\n)*+ +(?:- )?|- )[\w -]+:\s")


def read_text(text: str, suffix: str, score: Callable[[Sequence[str]], int], labels: Labels) -> list[Grid]:
    """The tables in a text. `score` says how good a header some cells make; 0 if they make none."""
    text = re.sub(f"{COLOURS}|\0", "", text)
    bare = _FENCE.sub("", text).replace("\xa0", " ")
    if suffix in _PARSERS or (suffix not in _DOCUMENTS and _LIKE_JSON.match(bare)):
        return [read_data(_PARSERS.get(suffix, parse_json)(bare), labels)]
    if text.count("\n") > limits.LINES:
        raise Refusal(f"it has more than {limits.LINES:,} lines, which is the limit; import it in parts")
    if suffix not in (*_DELIMITED, *_DOCUMENTS) and _LIKE_YAML.match(bare):
        with suppress(Refusal):
            grid = read_data(parse_yaml(bare), labels)
            if {labels.name, labels.health} <= set(map(labels.column_of, grid.rows[0].cells)):
                return [grid]
    has_rule = any(map(is_rule, bare.split("\n")))
    delimiter = find_delimiter(bare, score)
    if suffix in _DOCUMENTS:
        is_delimited = bool(delimiter) and delimiter == commonest_delimiter(bare)
    else:
        is_delimited = bool(delimiter) or _is_table(bare, suffix, labels)
    delimiter = delimiter or commonest_delimiter(bare)
    if is_delimited and not (has_rule and (delimiter == "|" or suffix not in _DELIMITED)):
        return [read_delimited(bare, delimiter)]
    grids = read_document(text, labels)
    return [read_delimited(bare, delimiter)] if delimiter and not grids else grids


def _is_table(text: str, suffix: str, labels: Labels) -> bool:
    """Whether a text is rows of cells, though its header is unknown. No header has a figure of Health in it."""
    first = text.lstrip()[: limits.LINE_LENGTH].partition("\n")[0]
    if read_figures([TextLine(1, first)], labels)[0].has(labels.health) or not (delimiter := commonest_delimiter(text)):
        return False
    return suffix in _DELIMITED or (
        first.count(delimiter) > 1 and not re.search(f"{re.escape(delimiter)} |[0-9]", first)
    )
