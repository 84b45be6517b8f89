"""Finds the labelled figures in lines of text, such as `Health 3, Harm 2` or `3 HP`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from nova_tui.core.text import slug
from nova_tui.exchange import limits
from nova_tui.exchange.formats.markup import TextLine
from nova_tui.exchange.headers import HEALTH, UNLABELLED, Headers
from nova_tui.exchange.names import SENTENCE_WORD

#: Where a figure may end and other words begin, as in `Harm 2 (Close, loud), Flight`. Brackets are skipped whole.
_FIGURE_END = re.compile(r"\([^()]*\)|(?:[,.;]+|\s?[|•·])\s+(?=([0-9.]+ )?([^\W\d_]+(?:/[^\W\d_]+)*))")
#: What people put between two figures on a line.
_BETWEEN = " \t,;|/·•–—-"


class FigureLine(NamedTuple):
    source: TextLine
    #: What stands before the line's first label.
    text: str
    #: The line's figures, by field. A label that stands alone has an empty one.
    figures: dict[str, str]
    #: Whether the numbers stand before their labels, as in `3 HP`.
    numbers_first: bool
    #: The field whose label stands alone above this item of a list, or "".
    listed: str


def read_figures(lines: Iterable[TextLine], headers: Headers) -> list[FigureLine]:
    def any_of(slugs: Iterable[str]) -> str:
        words = (r"[\s_-]?".join(map(re.escape, name.split("-"))) for name in sorted(slugs, key=len, reverse=True))
        return "|".join(words) or "(?!)"

    numeric = any_of(name for name, field in headers.labels.items() if field in headers.numbers)
    with_sign = rf"({any_of(headers.labels)})(?: max)?\s{{0,20}}(?:[:=：]+|\t|$)"
    without = rf"({numeric})[\s.–-]{{1,8}}(?=\[?\d)|(range) (?=(?:{any_of(headers.choices)})\b)"
    label = re.compile(rf"(?i)(?<![\w\[])(?:{with_sign}|{without})")
    number_first = re.compile(
        rf"(?i)(^|[,;|:()·•–—-]\s{{0,4}}|\s\s|\t)(\d{{1,6}}) ?({numeric})\b(?! ?[:=]| \[?\d++(?! [a-z]))( (?=\d))?"
    )
    parsed: list[FigureLine] = []
    healths: list[FigureLine] = []
    listed = ""
    for line in lines:
        listed = listed if line.bullet and not line.opens else ""
        found = list(number_first.finditer(line.text))
        if found and headers.field(found[0][3]) == HEALTH:
            turn = _is_health(found, line, healths[-1] if healths else None, bool(listed))
        else:
            # A `2 Harm` that begins a line is a figure only below a `3 Health`.
            below = bool(parsed) and parsed[-1].numbers_first and line.bullet <= parsed[-1].source.bullet
            turn = below and bool(found) and not found[0].start()
        text = (
            number_first.sub(lambda n: f"{n[1]}{n[3]} {n[2]}{', ' if n[4] else ''}", line.text) if turn else line.text
        )
        parsed.append(
            FigureLine(line, *_split(text, _labels(text, label, headers, line.bullet), headers), turn, listed)
        )
        listed = next((field for field, value in parsed[-1].figures.items() if not value), listed)
        if HEALTH in parsed[-1].figures:
            healths.append(parsed[-1])
            limits.check_size(len(healths))
    return parsed


def _is_health(found: list[re.Match[str]], line: TextLine, last: FigureLine | None, in_list: bool) -> bool:
    """Whether `Eel: 3 Health` is an enemy and not a move. After the first, it must look like the one before."""
    if len(found) > 1 or not (found[0].start(2) or line.bullet):
        return True
    if line.text[found[0].end() :].lstrip()[:1].isalpha():
        return False
    if not last or not last.numbers_first or in_list:
        return not last
    return line.bullet == last.source.bullet and (":" in last.source.text or ":" not in line.text)


def _labels(text: str, label: re.Pattern[str], headers: Headers, bullet: bool) -> dict[str, re.Match[str]]:
    """A line's labels, by field. In `Expire: Harm 3` the word Harm is none, since no figure stands before it."""
    found: dict[str, re.Match[str]] = {}
    last = ""
    for match in label.finditer(text):
        field = headers.labels.get(slug(word := match[1] or match[2] or match[3])) or headers.field(word)
        bare = match[0].strip() == match[1] and match.end() == len(text)
        between = text[found[last].end() if found else 0 : match.start()]
        if not field or field in found or (bare and (match.start() or bullet)):
            fits = False
        elif between.rstrip().endswith(("|", "•", "·")):
            fits = True
        elif not found:
            fits = not any(map(str.isalnum, between)) or (field == HEALTH and not _is_prose(between))
        else:
            # A label with no colon counts only after a figure, since free text may contain the same word.
            is_figure = last in headers.numbers or (
                len(between.split()) == 1 and last not in (headers.notes, "keywords")
            )
            # In a list, `+1 Harm: all` is one item.
            is_bonus = last not in headers.numbers and re.search(r"(?<!\S)[+-][0-9]{1,3} $", between[-6:])
            fits = bool(between.strip()) and not is_bonus and (bool(match[1]) or (is_figure and ":" not in between))
        if fits:
            found[last := field] = match
    return found


def _split(text: str, labels: dict[str, re.Match[str]], headers: Headers) -> tuple[str, dict[str, str]]:
    """What stands before a line's first label, and its figures. Words that follow a number are unlabelled."""
    first, *ends = [*(match.start() for match in labels.values()), len(text)]
    before, figures = text[:first], dict[str, str]()
    if before.count("(") > before.count(")"):
        # The bracket that closes `Eel (HP 3)` ends a figure, as a comma does.
        text = before + re.sub(r"^((?:[^()]|\([^()]*\))*+)\)(?:\.$)?", r"\1,", text[first:])
    for (field, match), end in zip(labels.items(), ends, strict=True):
        figures[field] = value = text[match.end() : end].strip().rstrip(_BETWEEN)
        for cut in _FIGURE_END.finditer(value) if field in headers.numbers and value[:1].isdigit() else ():
            # A Harm runs on through its ranges and its further attacks.
            if cut[2] and (field == HEALTH or not (cut[1] or headers.choices & {*cut[2].lower().split("/")})):
                figures[field] = value[: cut.start()]
                figures[UNLABELLED] = f"{figures.pop(UNLABELLED, '')}\n{value[cut.end() :]}"
                break
    if labels:
        before = before.strip(_BETWEEN + ":(") if any(map(str.isalnum, before)) else ""
    return before, figures


def _is_prose(before_health: str) -> bool:
    """Whether the word Health is in a sentence. As a label it is set off by a sign, a gap, capitals or a figure."""
    before = before_health.rstrip()
    if re.search(r"[0-9](?:[)\]]?[,;]?| \w+,)$", before):
        return bool(SENTENCE_WORD.search(before) or re.search(r"[a-z]{2}\. [A-Z]", before))
    set_off = before_health.endswith(("  ", "\t")) or before.endswith(tuple(":,(/–—-"))
    return ":" in before.removesuffix(":") or not (set_off or all(word[0].isupper() for word in before.split()))
