"""Chooses the reader for a text: by its file's suffix, and else by what is in it, since a paste has no name."""

import re
from collections.abc import Callable
from contextlib import suppress

from nova_tui.core.errors import Refusal
from nova_tui.exchange import limits
from nova_tui.exchange.formats.data import Value, parse_json, parse_yaml, read_data
from nova_tui.exchange.formats.delimited import commonest_delimiter, find_delimiter, read_delimited
from nova_tui.exchange.formats.documents import read_document
from nova_tui.exchange.formats.figures import read_figures
from nova_tui.exchange.formats.grid import Grid
from nova_tui.exchange.formats.markup import TABLE_RULE, TextLine
from nova_tui.exchange.headers import HEALTH, NAME, Headers

_PARSERS: dict[str, Callable[[str], Value]] = {".json": parse_json, ".yaml": parse_yaml, ".yml": parse_yaml}
_DELIMITED = (".csv", ".tsv", ".tab")
_DOCUMENTS = (".md", ".markdown", ".html", ".htm")
TEXT_SUFFIXES = (*_DELIMITED, *_DOCUMENTS, *_PARSERS, ".txt")
#: A terminal's colour codes, which come along when text is copied.
COLOURS = r"\x1b\[[0-9;]*m"
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_LIKE_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
#: What only YAML has: objects in a list, brackets or quotes, or a key below a comment. The rest reads as stat blocks.
_LIKE_YAML = re.compile(r"""(?m)^(?: *+- name: |[\w -]{1,80}: [\[{"'&]|#.*\n[\w -]{1,80}:\n +\w+: )""")


def read_text(text: str, suffix: str, headers: Headers) -> list[Grid]:
    text = re.sub(f"{COLOURS}|\0", "", text)
    bare = _FENCE.sub("", text).replace("\xa0", " ")
    if suffix in _PARSERS or (suffix not in _DOCUMENTS and _LIKE_JSON.match(bare)):
        return [read_data(_PARSERS.get(suffix, parse_json)(bare), headers)]
    limits.check(text.count("\n"), limits.LINES, "lines")
    if suffix not in (*_DELIMITED, *_DOCUMENTS) and _LIKE_YAML.search(bare) and not bare.startswith("---"):
        with suppress(Refusal):
            grid = read_data(parse_yaml(bare), headers)
            if {NAME, HEALTH} <= set(map(headers.field, grid.rows[0].cells)):
                return [grid]
    by_header, by_rows = find_delimiter(bare, headers), commonest_delimiter(bare)
    delimiter = by_header or by_rows
    if suffix in _DOCUMENTS:
        is_delimited = by_header == "\t" or by_header == by_rows != ""
    else:
        is_delimited = bool(by_header) or _begins_with_header(bare, by_rows, suffix in _DELIMITED, headers)
    is_markdown = TABLE_RULE.search(bare) and (delimiter == "|" or suffix not in _DELIMITED)
    grids = [] if is_delimited and delimiter and not is_markdown else read_document(text, headers)
    return [read_delimited(bare, delimiter)] if delimiter and not grids else grids


def _begins_with_header(text: str, delimiter: str, is_expected: bool, headers: Headers) -> bool:
    """Whether a text begins with a header, though an unknown one. No header has a figure of Health in it."""
    first = text.lstrip()[: limits.LINE_LENGTH].partition("\n")[0]
    is_terse = first.count(delimiter) > 1 and not re.search(f"{re.escape(delimiter)} |[0-9]", first)
    return (is_expected or is_terse) and HEALTH not in read_figures([TextLine(1, first)], headers)[0].figures
