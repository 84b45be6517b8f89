"""Finds the labelled figures in lines of text, such as `Health 3, Harm 2` or `3 HP`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from nova_tui.core.text import slug
from nova_tui.exchange import limits
from nova_tui.exchange.formats.grid import UNLABELLED, Labels
from nova_tui.exchange.formats.markup import TextLine
from nova_tui.exchange.formats.names import is_sentence

#: Where a figure may end and other words begin, as in `Harm 2 (Close, loud), Flight`. Brackets are skipped whole.
_FIGURE_END = re.compile(r"\([^()]*\)|(?:[,.;]|\s?[|•·])\s+(?=([0-9]+ )?([^\W\d_]+(?:/[^\W\d_]+)*))")
#: What people put between two figures on a line.
_BETWEEN = " \t,;|/·•–—-"
_BARS = ("|", "•", "·")


class FigureLine(NamedTuple):
    source: TextLine
    #: What stands before the line's first label.
    text: str
    #: The line's figures, each with its column.
    figures: list[tuple[str, str]]

    @property
    def begins_list(self) -> bool:
        """Whether the line ends with a label that has no figure."""
        return bool(self.figures) and not self.figures[-1][1]

    def has(self, column: str) -> bool:
        return any(found == column for found, _ in self.figures)


def read_figures(lines: Iterable[TextLine], labels: Labels) -> list[FigureLine]:
    def any_of(slugs: Iterable[str]) -> str:
        words = (r"[\s_-]?".join(map(re.escape, name.split("-"))) for name in sorted(slugs, key=len, reverse=True))
        return "|".join(words) or "(?!)"

    numeric = any_of(name for name, column in labels.columns.items() if column in labels.numbers)
    label = re.compile(
        rf"(?i)(?<![\w\[])(?:({any_of(labels.columns)})\s{{0,4}}(?:[:=：]|\t|$)|({numeric})[\s.–-]{{1,8}}(?=\[?\d))"
    )
    number_first = re.compile(
        rf"(?i)(^|[,;|:()·•–—-]\s{{0,4}}|\s\s)(\d{{1,6}}) ?({numeric})\b(?! ?[:=]| \[?\d++(?! [a-z]))( (?=\d))?"
    )
    parsed: list[FigureLine] = []
    last_health, healths = None, 0
    turned = ever_turned = in_list = False
    for line in lines:
        found = list(number_first.finditer(line.text))
        is_item = not line.opens and (line.bullet or (in_list and parsed[-1].begins_list))
        if found and labels.column_of(found[0][3]) == labels.health:
            turned = _is_health(found, line, last_health, ever_turned and not (in_list and is_item))
        else:
            # A `2 Harm` that begins a line is a figure only below a `3 Health`.
            turned = turned and bool(found) and not found[0].start() and line.bullet <= parsed[-1].source.bullet
        ever_turned = ever_turned or turned
        text = number_first.sub(_label_first, line.text) if turned else line.text
        parsed.append(FigureLine(line, *_figures(text, label, labels, line.bullet)))
        in_list = parsed[-1].begins_list or (in_list and is_item)
        if parsed[-1].has(labels.health):
            last_health, healths = parsed[-1], healths + 1
            limits.check_size(healths)
    return parsed


def _label_first(figure: re.Match[str]) -> str:
    return f"{figure[1]}{figure[3]} {figure[2]}{', ' if figure[4] else ''}"


def _is_health(found: list[re.Match[str]], line: TextLine, last: FigureLine | None, expected: bool) -> bool:
    """Whether a line gives an enemy's Health, as `Eel: 3 Health, 2 Harm` does.

    The move `Mend: 2 Health` does not, unless the enemy before was written that way.
    """
    before, after = line.text[: found[0].start(2)], line.text[found[0].end() :]
    if len(found) > 1 or not (before or line.bullet):
        return True
    if (last and not expected) or after.lstrip()[:1].isalpha():
        return False
    alike = not last or (last.source.bullet == line.bullet and _sign_in(last.source.text) == _sign_in(line.text))
    return alike or not (line.bullet or ":" in before)


def _sign_in(text: str) -> list[str]:
    """The sign that stands before a text's first number."""
    return re.findall(r"(^|[^\w\s])\s*[0-9]", text)[:1]


def _figures(text: str, label: re.Pattern[str], labels: Labels, bullet: bool) -> tuple[str, list[tuple[str, str]]]:
    """Splits a line at its labels. In `Expire: Harm 3` the word Harm is no label, since no figure stands before it."""
    found: list[tuple[str, re.Match[str]]] = []
    for match in label.finditer(text):
        column = labels.columns.get(slug(word := match[1] or match[2])) or labels.column_of(word)
        bare = bool(match[1]) and match[0].strip() == match[1] and match.end() == len(text)
        if not column or any(column == seen for seen, _ in found) or (bare and match.start()):
            continue
        between = text[found[-1][1].end() if found else 0 : match.start()]
        if between.rstrip().endswith(_BARS):
            fits = True
        elif found:
            # A label with no colon counts only after a figure, since free text may contain the same word.
            is_figure = found[-1][0] in labels.numbers or (len(between.split()) == 1 and not _reads_on(between, match))
            fits = bool(match[1]) or (is_figure and ":" not in between and found[-1][0] != labels.keywords)
            fits = fits and bool(between.strip())
        else:
            fits = (not between and not (bare and bullet)) or (column == labels.health and not _is_prose(between, bare))
        if fits:
            found.append((column, match))
    if not found:
        return text, []
    ends = [*(match.start() for _, match in found[1:]), len(text)]
    before = text[: found[0][1].start()]
    if before.count("(") > before.count(")"):
        text = text.removesuffix(".").removesuffix(")")
    values = [(column, text[match.end() : end]) for (column, match), end in zip(found, ends, strict=True)]
    figures = [part for column, value in values for part in _parted(column, value.strip().rstrip(_BETWEEN), labels)]
    return before.strip(_BETWEEN + ":("), figures


def _reads_on(before: str, label: re.Match[str]) -> bool:
    """Whether a label is only the next word of a phrase, as `harm` is in `Notes: does harm 2`."""
    unlike_the_first = label[0].islower() and not label.string[:1].islower()
    return unlike_the_first and before.strip().isalpha() and not before.endswith(("  ", "\t"))


def _parted(column: str, value: str, labels: Labels) -> list[tuple[str, str]]:
    """Splits a number from whatever follows it with no label."""
    if column in labels.numbers and value[:1].isdigit():
        for end in _FIGURE_END.finditer(value):
            # A Harm runs on through its ranges and its further attacks.
            if end[2] and (column == labels.health or not (end[1] or labels.choices & {*end[2].lower().split("/")})):
                return [(column, value[: end.start()]), (UNLABELLED, value[end.end() :])]
    return [(column, value)]


def _is_prose(before_health: str, bare: bool) -> bool:
    """Whether the word Health is in a sentence, as in `It regains health 2`.

    As a label it is set off by a sign, a wide gap, capitals or another figure.
    """
    before = before_health.rstrip()
    if bare or re.search(r"[0-9][)\]]?[,;]?$", before):
        return bare or is_sentence(before) or bool(re.search(r"[a-z]{2}\. [A-Z]", before))
    set_off = before_health.endswith(("  ", "\t")) or before.endswith(tuple(":,(–—-"))
    return ":" in before.removesuffix(":") or not (set_off or all(word[0].isupper() for word in before.split()))
