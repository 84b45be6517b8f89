"""Stat blocks as people type or copy them: a name, and then labelled figures on one line or several."""

import re
from collections.abc import Iterable, Mapping
from string import capwords
from typing import NamedTuple

from nova_tui.core.limits import NAME_LENGTH
from nova_tui.core.text import slug
from nova_tui.exchange import limits
from nova_tui.exchange.formats.grid import Grid, GridRow
from nova_tui.exchange.formats.markdown import plain_text

#: The column for whatever has no label.
UNLABELLED = "Other lines"
_BULLET = re.compile(r"(?:[-*+·–—>]|\d{1,3}[.)])\s+|[•‣◦◈◆◇▪■●○►▶➤»]\s*")
#: Where a figure may end and other words begin, as in `Harm 2 (Close, loud), Flight`. Brackets are skipped whole.
_FIGURE_END = re.compile(r"\([^()]*\)|[,.;|]\s+(?=([^\W\d_]+))")
_DECORATION = "=-_*~#─━═ \t"
#: What people put between two figures on a line.
_BETWEEN = " \t,;|/·•–—-"


class Labels(NamedTuple):
    """The words that can begin a figure."""

    #: The column that each label fills, by the label's slug.
    columns: Mapping[str, str]
    #: The columns that hold a number. Their labels need no colon.
    numbers: frozenset[str]
    #: Words that belong to the figure before them, as Close does in `Harm 2, Close`.
    choices: frozenset[str]
    name: str
    #: Every block has this one once.
    health: str
    #: Its items may hold a label, as `Expire Harm 2` does.
    keywords: str


class _Line(NamedTuple):
    number: int
    whole: str
    #: What stands before its first label.
    text: str
    figures: list[tuple[str, str]]
    bullet: bool
    #: It is a heading, or the first line after an empty one.
    opens: bool
    heading: bool

    @property
    def could_be_name(self) -> bool:
        short = 0 < len(self.text) <= NAME_LENGTH and not self.text.endswith((".", "!", "?"))
        return short and (bool(self.figures) or not (self.bullet or ":" in self.text.removesuffix(":")))


def read_stat_blocks(lines: list[str], labels: Labels) -> Grid:
    """A grid with a row for each block, which is empty if nothing looks like one."""
    parsed = _parse(lines, labels)
    starts = _starts(parsed, labels)
    blocks = [_block(parsed[start:end], labels) for start, end in zip(starts, [*starts[1:], None], strict=False)]
    header = list(dict.fromkeys(column for block in blocks for column in block))
    rows = [
        GridRow(parsed[start].number, [block.get(column, "") for column in header])
        for start, block in zip(starts, blocks, strict=True)
    ]
    if not rows:
        return Grid([])
    above = tuple(GridRow(line.number, [line.whole]) for line in parsed[: starts[0]])
    return Grid([GridRow(0, header), *rows], unit="line", outside=above)


def _parse(lines: list[str], labels: Labels) -> list[_Line]:
    def any_of(slugs: Iterable[str]) -> str:
        words = (r"[\s_-]".join(map(re.escape, name.split("-"))) for name in sorted(slugs, key=len, reverse=True))
        return "|".join(words) or "(?!)"

    numeric = any_of(name for name, column in labels.columns.items() if column in labels.numbers)
    label = re.compile(
        rf"(?i)(?<![\w\[])(?:({any_of(labels.columns)})\s{{0,4}}(?:[:=：]|\t|$)|({numeric})[\s.–-]{{1,8}}(?=\[?\d))"
    )
    number_first = re.compile(rf"(?i)(^|[,;|:(·•–—-]\s{{0,4}}|\s\s)(\d{{1,6}}) ?({numeric})\b(?! ?[:=]| \[?\d)")
    parsed, opens, healths = [], True, 0
    turned = ever_turned = False
    for number, raw in enumerate(lines, 1):
        if not raw.strip(_DECORATION):
            opens = True
            continue
        limits.check_line(number, raw)
        heading = raw.lstrip().startswith("#")
        bullet = _BULLET.match(raw := raw.strip())
        text = plain_text(raw[bullet.end() :] if bullet else raw).strip("#=*_ ")
        # Once a Health has had its label first, `Mend - 2 Health` is no enemy.
        usual_order = healths > 0 and not ever_turned
        turned = _has_numbers_first(list(number_first.finditer(text)), labels, bool(bullet), turned, usual_order)
        ever_turned = ever_turned or turned
        ordered = number_first.sub(r"\1\3 \2", text) if turned else text
        before, figures = _figures(ordered, label, labels, bool(bullet))
        parsed.append(_Line(number, text, before, figures, bool(bullet), opens or heading, heading))
        if any(column == labels.health for column, _ in figures):
            healths += 1
        limits.check_size(healths)
        opens = False
    return parsed


def _has_numbers_first(
    found: list[re.Match[str]], labels: Labels, bullet: bool, as_above: bool, usual_order: bool
) -> bool:
    """True of `Eel: 3 Health, 2 Harm`, and of a `2 Harm` below that; but not of the move `Mend: 2 Health`."""
    if not found:
        return False
    leads = not found[0].start() and not bullet
    if labels.columns.get(slug(found[0][3])) != labels.health:
        return leads and as_above
    if leads or len(found) > 1:
        return True
    text, end = found[0].string, found[0].end()
    return not (usual_order or bullet or ":" in text[:end] or text[end:].lstrip()[:1].isalpha())


def _figures(text: str, label: re.Pattern[str], labels: Labels, bullet: bool) -> tuple[str, list[tuple[str, str]]]:
    """Splits a line at its labels. In `Expire: Harm 3` the word Harm is none, since no figure stands before it."""
    found: list[tuple[str, re.Match[str]]] = []
    for match in label.finditer(text):
        column = labels.columns.get(slug(match[1] or match[2]))
        bare = bool(match[1]) and match[0].strip() == match[1] and match.end() == len(text)
        if column is None or any(column == seen for seen, _ in found) or (bare and (match.start() or bullet)):
            continue
        if found:
            # A label with no colon counts only after a figure, since free text may contain the same word.
            previous, start = found[-1][0], found[-1][1].end()
            is_figure = previous in labels.numbers or len(text[start : match.start()].split()) == 1
            fits = bool(match[1]) or (
                is_figure and ":" not in text[start : match.start()] and previous != labels.keywords
            )
            fits = fits and bool(text[start : match.start()].strip())
        else:
            fits = not match.start() or (column == labels.health and not _is_prose(text[: match.start()]))
        if fits:
            found.append((column, match))
    if not found:
        return text, []
    ends = [*(match.start() for _, match in found[1:]), len(text)]
    before = text[: found[0][1].start()]
    if before.rstrip().endswith("("):
        text = text.removesuffix(")")
    figures = [(column, _trimmed(text[match.end() : end])) for (column, match), end in zip(found, ends, strict=True)]
    return before.strip(_BETWEEN + ":("), [part for figure in figures for part in _parted(*figure, labels)]


def _parted(column: str, value: str, labels: Labels) -> list[tuple[str, str]]:
    """A number, and apart from it whatever follows it with no label."""
    if column in labels.numbers and value[:1].isdigit():
        for end in _FIGURE_END.finditer(value):
            if end[1] and end[1].lower() not in labels.choices:
                return [(column, value[: end.start()]), (UNLABELLED, value[end.end() :])]
    return [(column, value)]


def _trimmed(value: str) -> str:
    return value.strip().rstrip(_BETWEEN)


def _is_prose(before_health: str) -> bool:
    """A name is set off from its figures by a sign, a wide gap or capitals, unlike `It regains health 2`."""
    words = before_health.split()
    set_off = before_health.endswith(("  ", "\t")) or before_health.rstrip().endswith(tuple(":,(|–—-"))
    return ":" in before_health.rstrip().removesuffix(":") or not (set_off or all(w[0].isupper() for w in words))


def _starts(lines: list[_Line], labels: Labels) -> list[int]:
    """Each block has one Health, and its name is the likeliest of the lines since the Health before."""
    starts, after = [], 0
    for index, line in enumerate(lines):
        if any(column == labels.health for column, _ in line.figures):
            starts.append(_name_line(lines, after, index, labels))
            after = index + 1
    # A block that lacks its Health must be refused, and not taken for more of the one above.
    for index, line in enumerate(lines[:-1] if starts else ()):
        following = lines[index + 1]
        figures = any(column in labels.numbers for column, _ in following.figures)
        if line.opens and line.could_be_name and not line.figures and figures and not following.text:
            starts.append(index)
    return sorted(set(starts))


def _name_line(lines: list[_Line], low: int, health: int, labels: Labels) -> int:
    if lines[health].text:
        return health
    above = range(health, low - 1, -1)
    labelled = [index for index in above if any(column == labels.name for column, _ in lines[index].figures)]
    names = [index for index in above if lines[index].could_be_name]
    headings = [index for index in names if lines[index].heading]
    opening = [index for index in names if lines[index].opens]
    # With no empty lines between the blocks, the first name above the Health is all there is to go by.
    return (labelled or headings or opening or names or [health])[0]


def _block(lines: list[_Line], labels: Labels) -> dict[str, str]:
    name = lines[0].text.removesuffix(":")
    block = {labels.name: capwords(name) if name.isupper() else name}
    #: The column that the next line continues, if it is a bullet or follows a label that stood alone.
    continued, listing = "", False
    for index, line in enumerate(lines):
        if continued and line.bullet and line.figures and line.figures[0][0] in block:
            # Among the Moves, `- Harm 1` is a Move.
            _add(block, continued, line.whole)
            continue
        if index and line.text:
            if continued and lines[index - 1].bullet and line.text[0].islower() and not (line.bullet or line.opens):
                # An item that was too long for its line, as when copied from a PDF.
                block[continued] += f" {line.text}"
            elif continued and (line.bullet or (listing and not line.opens)):
                _add(block, continued, line.text)
            else:
                _add(block, UNLABELLED, line.text)
                # The bullets below a heading that we do not know are not more of the list above it.
                continued = "" if line.could_be_name else continued
            listing = listing and not line.bullet and continued not in labels.numbers
        for column, value in line.figures:
            _add(block, column, value)
            listing = not value
            continued = column if listing or column not in (*labels.numbers, labels.name) else ""
    return block


def _add(block: dict[str, str], column: str, text: str) -> None:
    block[column] = f"{block.get(column, '')}\n{text}".strip()
