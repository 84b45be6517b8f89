"""Stat blocks as people type or copy them: a name, and then labelled figures on one line or several."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise, takewhile
from string import capwords
from typing import NamedTuple

from nova_tui.core.limits import NAME_LENGTH
from nova_tui.core.text import slug
from nova_tui.exchange.formats.figures import FigureLine, read_figures
from nova_tui.exchange.formats.grid import UNLABELLED, Grid, GridRow, Labels, labelled_grid
from nova_tui.exchange.formats.markup import TextLine
from nova_tui.exchange.formats.names import describes, is_section, is_sentence, is_titled

#: Separates a name from what follows it on its line, as in `Eel: AC 12` or `Eel | Small`.
_AFTER_NAME = re.compile(r"\s*\|\s*|(?:: |, |\s[-–—]\s|\s\()(?=[^()]*[0-9][^()]*$)")
#: A figure after a label that we do not know, as in `Difficulty: 14 |`.
_FIGURE_ALONE = re.compile(r": [-+]?[0-9]\S*+(?! [^\W\d])|: [0-9]+[,;]")


class _Start(NamedTuple):
    line: int
    #: Empty if nothing shows what the block is called.
    name: str


def read_stat_blocks(text: Sequence[TextLine], labels: Labels, in_tables: Container[str]) -> Grid:
    """A row for each stat block. Where the text has tables too, a block counts only if they lack its enemy."""
    lines = read_figures(text, labels)
    starts = _with_those_lacking_health(lines, list(_starts(lines, labels)), labels)
    blocks, outside = [], lines[: starts[0][0].line] if starts else []
    for (start, health), following in zip(starts, [*(start.line for start, _ in starts[1:]), len(lines)], strict=False):
        end = next((n for n in range(health + 1, following) if _ends_block(lines[n], lines[start.line])), following)
        if in_tables and (not start.name or slug(start.name) in in_tables):
            end = start.line
        else:
            blocks.append((lines[start.line].source.number, _block(start.name, lines[start.line : end], labels)))
        outside += lines[end:following]
    return labelled_grid(blocks, "line", [GridRow(line.source.number, [line.source.text]) for line in outside])


def _starts(lines: list[FigureLine], labels: Labels) -> Iterator[tuple[_Start, int]]:
    """Each block's start and the line of its Health. A block has one Health, and its name follows the Health before."""
    healths = [index for index, line in enumerate(lines) if line.has(labels.health)]
    # Every block has its `Name:` on the same side of its Health.
    first = next((index for index, line in enumerate(lines) if line.has(labels.name)), 0)
    follow = bool(healths) and first > healths[0] and not any(n.source.opens for n in lines[healths[0] + 1 : first + 1])
    follow = follow and not any(map(_name_in, lines[: healths[0] + 1]))
    found = [_candidates(lines, before + 1, health, labels, follow) for before, health in pairwise([-1, *healths])]
    last_name, last_figure, last_is_item = "", None, False
    for number, health in enumerate(healths):
        heading, other = found[number]
        # If the neighbouring block is named by something other than a heading, a heading here names the group.
        beside = found[number + 1] if found[number + 1 :] else found[number - 1]
        start = (other if beside[1] and not beside[0] else None) or heading or other or _Start(health, "")
        line, figure = lines[health], dict(lines[health].figures)[labels.health]
        repeats = figure == last_figure and (not start.name or (start is heading and start.name == last_name))
        # The Health of `Mend: Fuel 1, Health 2` or of `Temporary HP 2` is a part of the block above.
        is_below = start.line == health and line.source.bullet and not (last_is_item or line.source.opens)
        is_part = (
            last_name and (is_below or not start.name) and (is_section(line.text) or re.search("[0-9]", line.text))
        )
        if not (repeats or is_part):
            last_name, last_figure, last_is_item = start.name, figure, lines[start.line].source.bullet
            yield start, health


def _candidates(
    lines: list[FigureLine], low: int, health: int, labels: Labels, names_follow: bool
) -> tuple[_Start | None, _Start | None]:
    """The heading that could name a block, and the best other evidence. A heading gives way to sure evidence."""
    above, here = range(health - 1, low - 1, -1), lines[health].source
    below = takewhile(lambda index: not lines[index].has(labels.health), range(health + 1, len(lines)))
    for index in (health, *(below if names_follow else above)):
        if name := dict(lines[index].figures).get(labels.name):
            return None, _Start(min(index, health), name)
    named = [_Start(index, name) for index in above if (name := _name_in(lines[index]))]
    heading = next((start for start in named if lines[start.line].source.heading), None)
    if own := _name_in(lines[health]):
        # Words such as `Small beast` may also stand before the Health.
        return None if here.bullet or here.heading or is_titled(own) else heading, _Start(health, own)
    titles, depth = [], here.depth - here.bullet
    for index in range(health - 1, heading.line if heading else low - 1, -1):
        source, after, name = lines[index].source, lines[index + 1], _name_in(lines[index])
        if name and source.bullet and source.depth <= depth:
            return None, _Start(index, name)
        depth = min(depth, source.depth - source.bullet)
        is_item = source.bullet or source.quoted > here.quoted
        before = lines[index - 1]
        is_first = source.opens or not (before.source.bullet or before.source.quoted or before.begins_list)
        stands_alone = is_first and (after.figures or not (after.source.bullet or after.source.quoted))
        if name and not lines[index].figures and (stands_alone or not is_item):
            titles.append(_Start(index, name))
    # The nearest title, if that is all there is to go by.
    best = min(titles, key=lambda title: (describes(title.name), not lines[title.line].source.opens), default=None)
    return heading, best


def _name_in(line: FigureLine) -> str:
    """The words at the start of a line, if they could be a name."""
    name, *rest = _AFTER_NAME.split(line.text.removesuffix(":"), 1) if line.figures else [line.text.removesuffix(":")]
    if not name or len(name) > NAME_LENGTH or is_section(name) or not any(map(str.isalpha, name)):
        return ""
    is_label = ":" in name or "|" in name or (rest and _FIGURE_ALONE.match(line.text, len(name)))
    if not line.source.heading and (is_label or is_sentence(name if line.figures else line.text)):
        return ""
    return capwords(name) if name.isupper() else name


def _with_those_lacking_health(
    lines: list[FigureLine], starts: list[tuple[_Start, int]], labels: Labels
) -> list[tuple[_Start, int]]:
    """Adds the starts of blocks that lack their Health, which must be refused and not taken for the block above."""
    within = {index for start, health in starts for index in range(start.line, health + 1)}
    looks = {(source.heading, source.bullet, source.depth) for source in (lines[s.line].source for s, _ in starts)}
    for index, (line, following) in enumerate(pairwise(lines)):
        source = line.source
        figures = not following.text and any(map(following.has, labels.numbers)) and not following.has(labels.health)
        if figures and not line.figures and index not in within and (source.opens or source.bullet):
            alike = (source.heading, source.bullet, source.depth) in looks and following.source.depth >= source.depth
            starts += [(_Start(index, name), index)] if alike and (name := _name_in(line)) else []
    return sorted(starts)


def _ends_block(line: FigureLine, first: FigureLine) -> bool:
    """Whether a line ends a block: it is a heading as high as the block's own, and names no part of a block."""
    is_high = 0 < line.source.heading <= (first.source.heading or 6)
    return is_high and not line.figures and not is_section(line.text) and line.text != first.text


def _block(name: str, lines: list[FigureLine], labels: Labels) -> dict[str, str]:
    block = {labels.name: name} if name else {}
    #: The column that the next line may continue, the line of its label, and whether that label stood alone.
    continued, label, bare = "", lines[0].source, False
    #: Lines with no bullet continue such a label too, until one has a bullet.
    previous, alone = label, False
    for index, line in enumerate(lines):
        source, text = line.source, line.text
        if not index and name:
            text = "".join(_AFTER_NAME.split(text, 1)[1:]) if line.figures else ""
        # Printed stat blocks may use the sign for a quotation as their bullet.
        is_item = source.bullet or source.quoted > label.quoted
        if label.bullet and source.depth <= label.depth and (previous.depth > label.depth or not bare):
            continued = ""
        if line.figures and line.figures[0][0] in block and continued and is_item:
            # Among the Moves, `- Harm 1` is a Move.
            _add(block, continued, source.text)
            continue
        if line.has(labels.health) and labels.health in block:
            _add(block, UNLABELLED, source.text if text or line.figures[1:] else "")
            continue
        wraps = previous.bullet or previous.quoted > label.quoted
        if text and continued and wraps and text[0].islower() and not (is_item or source.opens):
            # An item that was too long for its line, as when copied from a PDF.
            block[continued] += f" {text}"
        elif text and continued and (is_item or (alone and not source.opens)):
            _add(block, continued, text)
        elif text and not (source.heading and slug(text) == slug(name)):
            _add(block, UNLABELLED, text)
            # The bullets below a heading that we do not know are not more of the list above it.
            continued = continued if text.endswith((".", "!", "?")) or len(text) > NAME_LENGTH else ""
        alone = alone and not (text and (is_item or continued in labels.numbers))
        for column, value in line.figures:
            _add(block, column, "" if (column, value) == (labels.name, name) else value)
            label, alone, bare = source, not value, not value
            continued = column if alone or column not in (*labels.numbers, labels.name, UNLABELLED) else ""
        previous = source
    return block


def _add(block: dict[str, str], column: str, text: str) -> None:
    block[column] = f"{block.get(column, '')}\n{text}".strip()
