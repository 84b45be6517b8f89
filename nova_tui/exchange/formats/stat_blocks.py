"""Stat blocks as people type or copy them: a name, and then labelled figures on one line or several."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from string import capwords
from typing import NamedTuple

from nova_tui.core.limits import NAME_LENGTH
from nova_tui.core.text import slug
from nova_tui.exchange.formats.figures import FigureLine, read_figures
from nova_tui.exchange.formats.grid import Grid, GridRow, labelled_grid
from nova_tui.exchange.formats.markup import TextLine
from nova_tui.exchange.headers import HEALTH, NAME, UNLABELLED, Headers
from nova_tui.exchange.names import DESCRIPTION, could_be_name, is_section, is_sentence, is_titled

#: Separates a name from what follows it on its line, as in `Eel: AC 12` or `Eel | Small`.
_AFTER_NAME = re.compile(r"\s*\|\s*|(?::\s|,\s|\s[-–—]\s|\s\()(?=[^()]*[0-9][^()]*$)")
#: A figure after a label that we do not know, as in `Difficulty: 14 |`.
_FIGURE_ALONE = re.compile(r":\s[-+]?[0-9]\S*+(?! [^\W\d])|:\s[0-9]+[,;]")
#: Separates the name at the head of a list from a description.
_AFTER_HEAD = re.compile(r"(?::|\s[-–—])\s(?=[^\W\d])")


class _Start(NamedTuple):
    line: int
    #: Empty if nothing shows what the block is called.
    name: str
    health: int


def read_stat_blocks(text: Sequence[TextLine], headers: Headers, in_tables: Container[str]) -> Grid:
    """A row for each stat block. Where the text has tables too, a block counts only if they lack its enemy."""
    lines = read_figures(text, headers)
    starts = list(_starts(lines, headers))
    starts = sorted([*starts, *_lacking_health(lines, starts, headers)])
    blocks, outside = [], lines[: starts[0].line] if starts else []
    for start, following in zip(starts, [*(start.line for start in starts[1:]), len(lines)], strict=False):
        first = lines[start.line]
        end = next((n for n in range(start.health + 1, following) if _ends_block(lines[n], first)), following)
        if in_tables and (not start.name or slug(start.name) in in_tables):
            end = start.line
        else:
            blocks.append((first.source.number, _block(start.name, lines[start.line : end], headers)))
        outside += lines[end:following]
    return labelled_grid(blocks, "line", [GridRow(line.source.number, [line.source.text]) for line in outside])


def _starts(lines: list[FigureLine], headers: Headers) -> Iterator[_Start]:
    """A block has one Health, and its name is somewhere after the Health before."""
    healths = [index for index, line in enumerate(lines) if _gives_health(line)]
    labelled = [index for index, line in enumerate(lines) if NAME in line.figures]
    if healths and len(labelled) == len(healths) and not any(map(_name_in, lines[: healths[0] + 1])):
        # Each block has a `Name:`, which may also follow its Health.
        pairs = zip(labelled, healths, strict=True)
        yield from (_Start(min(name, health), lines[name].figures[NAME], health) for name, health in pairs)
        return
    found = [_candidates(lines, before + 1, health, headers) for before, health in pairwise([-1, *healths])]
    # If some block is named by something other than a heading, the headings above such names are of groups.
    headings_group = any(other and not heading for heading, other in found)
    last: _Start | None = None
    for health, (heading, other) in zip(healths, found, strict=True):
        is_grouped = other and headings_group and not DESCRIPTION.match(other.name)
        start = (other if is_grouped else None) or heading or other or _Start(health, "", health)
        is_chapter = not start.name and lines[health].source.heading and not _health_in(lines[health])
        if not is_chapter and not (last and _belongs_above(lines, start, last, by_heading=start is heading)):
            yield (last := start)


def _belongs_above(lines: list[FigureLine], start: _Start, above: _Start, by_heading: bool) -> bool:
    """Whether a Health only repeats that of the block above, or is in a line such as `Mend: Fuel 1, Health 2`."""
    line = lines[start.health]
    is_same = not start.name or (by_heading and start.name == above.name)
    if is_same and _health_in(line) == _health_in(lines[above.health]):
        return True
    is_item = start.line == start.health and line.source.bullet and not line.source.opens
    is_inside = not start.name or (is_item and not lines[above.line].source.bullet)
    return is_inside and (line.listed == "moves" or is_section(line.text) or any(map(str.isdigit, line.text)))


def _gives_health(line: FigureLine) -> bool:
    """A Health of several words and no number explains the rule, and is no enemy's."""
    return HEALTH in line.figures and (bool(_health_in(line)) or len(line.figures[HEALTH].split()) < 4)


def _health_in(line: FigureLine) -> list[str]:
    return re.findall("[0-9]+", line.figures[HEALTH])[:1]


def _candidates(
    lines: list[FigureLine], low: int, health: int, headers: Headers
) -> tuple[_Start | None, _Start | None]:
    """The heading that could name a block, and the best other evidence. A heading gives way to sure evidence."""
    here, upwards = lines[health].source, range(health - 1, low - 1, -1)
    headings = [_Start(n, name, health) for n in upwards if lines[n].source.heading and (name := _name_in(lines[n]))]
    heading = min(headings, key=lambda start: bool(DESCRIPTION.match(start.name)), default=None)
    upwards = range(health - 1, heading.line if heading else low - 1, -1)
    for index in (health, *upwards):
        if name := lines[index].figures.get(NAME, ""):
            return None, _Start(index, name, health)
    own = _name_in(lines[health])
    # In `Elite | Health 9` below a name, the first word is no name. Before a colon it is.
    is_below_name = health > low and _name_in(lines[health - 1])
    if own and not (is_below_name and here.text[len(own) :][:1] != ":" and headers.is_tag(own)):
        # Words such as `Small beast` may also stand before the Health.
        is_sure = here.bullet or here.heading or (is_titled(own) and not DESCRIPTION.match(own))
        return None if is_sure else heading, _Start(health, own, health)
    # Otherwise the name heads the list that holds the Health, or is a title: a short line of its own.
    titles, depth = [], here.depth - here.bullet
    for index in upwards:
        before, source, after = lines[index - 1], lines[index].source, lines[index + 1]
        name = head = _name_in(lines[index])
        if after.source.bullet and after.source.depth > source.depth:
            head = _name_in(lines[index]._replace(text=_AFTER_HEAD.split(lines[index].text, 1)[0]))
        if head and source.bullet and source.depth <= depth:
            return None, _Start(index, head, health)
        depth = min(depth, source.depth - source.bullet)
        # An item is no title, unless it is the only one of its list.
        is_first = source.opens or not (before.source.bullet or before.source.quoted or "" in before.figures.values())
        is_alone = is_first and (after.figures or not (after.source.bullet or after.source.quoted))
        if name and not lines[index].figures and (is_alone or not (source.bullet or source.quoted > here.quoted)):
            titles.append((bool(DESCRIPTION.match(name)), not source.opens, -index, _Start(index, name, health)))
    title = min(titles)[-1] if titles else None
    # A plural above a paragraph that is a name and its figures heads a group, though it be a group of one.
    is_paragraph = title and lines[title.line].source.opens and title.line + 1 == health and is_titled(title.name)
    is_plural = heading and re.search("[^su]s$", heading.name) and title and not DESCRIPTION.match(title.name)
    return None if is_paragraph and is_plural else heading, title


def _name_in(line: FigureLine) -> str:
    """The words at the start of a line, if they could be a name."""
    name, *rest = _AFTER_NAME.split(line.text.removesuffix(":"), 1) if line.figures else [line.text.removesuffix(":")]
    name = name.removesuffix(".") if line.figures else name
    is_label = ":" in name or "|" in name or (rest and _FIGURE_ALONE.match(line.text, len(name)))
    if not could_be_name(name) or (not line.source.heading and (is_label or is_sentence(name))):
        return ""
    return capwords(name) if name.isupper() else name


def _lacking_health(lines: list[FigureLine], starts: list[_Start], headers: Headers) -> Iterator[_Start]:
    """Blocks that begin as the others do but have no Health. They must be refused, not taken for the block above."""
    within = {index for start in starts for index in range(start.line, start.health + 1)}
    looks = {(source.heading, source.bullet, source.depth) for source in (lines[n.line].source for n in starts)}
    for index, ((source, _, figures, *_), below) in enumerate(pairwise(lines)):
        begins = index not in within and not figures and (source.opens or source.bullet)
        alike = (source.heading, source.bullet, source.depth) in looks and below.source.depth >= source.depth
        has_figure = not below.text and headers.numbers & below.figures.keys() and not _gives_health(below)
        if begins and alike and has_figure and (name := _name_in(lines[index])):
            yield _Start(index, name, index)


def _ends_block(line: FigureLine, first: FigureLine) -> bool:
    """Whether a line is a heading as high as the block's own, and names no part of a block."""
    level, own_level = line.source.heading, first.source.heading or 6
    is_high = 0 < level <= own_level and not (line.figures and level >= first.source.heading)
    return is_high and not is_section(line.text) and line.text != first.text


def _block(name: str, lines: list[FigureLine], headers: Headers) -> dict[str, str]:
    block = {NAME: name} if name else {}

    def add(field: str, text: str) -> None:
        block[field] = "\n".join((block.get(field, ""), text.strip().replace("\t", " "))).strip()

    #: The field that the next line may continue, the line of its label, and whether that label stood alone.
    continued, label, bare = "", lines[0].source, False
    #: Lines with no bullet continue such a label too, until one has a bullet.
    previous, alone = label, False
    for index, (source, text, figures, *_) in enumerate(lines):
        if not index and text.lower().startswith(name.lower()):
            text = text[len(name) :].lstrip(" \t:.,|(-–—")
        # Printed stat blocks may use the sign for a quotation as their bullet.
        is_item = source.bullet or source.quoted > label.quoted
        if label.bullet and source.depth <= label.depth and (previous.depth > label.depth or not bare):
            continued = ""
        if continued and is_item and next(iter(figures), None) in block:
            # Among the Moves, `- Harm 1` is a Move.
            add(continued, source.text)
            continue
        if HEALTH in figures and HEALTH in block:
            add(UNLABELLED, source.text if text or len(figures) > 1 else "")
            continue
        wraps = previous.bullet or previous.quoted > label.quoted
        if text and continued and wraps and text[0].islower() and not (is_item or source.opens):
            # An item that was too long for its line, as when copied from a PDF.
            block[continued] += f" {text}"
        elif text and continued and (is_item or (alone and not source.opens)):
            add(continued, text)
        elif text and not (source.heading and slug(text) == slug(name)):
            add(UNLABELLED, text)
            # The bullets below a heading that we do not know are not more of the list above it.
            continued = continued if text.endswith((".", "!", "?")) or len(text) > NAME_LENGTH else ""
        alone = alone and not (text and (is_item or continued in headers.numbers))
        for field, value in figures.items():
            if (field, value) != (NAME, name):
                add(UNLABELLED if field == NAME else field, value)
            label, alone, bare = source, not value, not value
            continued = field if alone or field not in (*headers.numbers, NAME, UNLABELLED) else ""
        previous = source
    return {headers.specs[field].label if field in headers.specs else field: text for field, text in block.items()}
