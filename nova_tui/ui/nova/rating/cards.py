"""A rating in words and bars: the four rows of its panel, and its page of details."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from nova_tui.core.text import plural
from nova_tui.simulation.results import CAVEAT, OUTCOMES, SHADES, STYLES, Averages, Rating
from nova_tui.simulation.search import Search
from nova_tui.ui.forms import text

_OUTCOME_COLOURS = ("$success", "$warning", "$foreground 75%", "$error")
_GRADE_COLOURS = {"trivial": "$success", "easy": "$success", "fair": "$primary", "hard": "$error", "deadly": "$error"}
#: The columns of a panel that go to the chart's words, and to the list on its right.
_CHART_WORDS, _FACTS = 36, 30
_WIDEST_BAR = 30


def headline(rating: Rating, squad: str) -> Content:
    """Such as `FAIR for First Light  The squad should win, and a Spark may fall.`"""
    if rating.grade is None:
        return text.title(f"No grade for {squad}")
    grade = text.strong(f" {rating.grade.name.upper()} ").stylize(f"reverse {_GRADE_COLOURS[rating.grade.name]}")
    return text.joined(grade, text.title(f"for {squad}."), rating.grade.meaning, between=" ")


def panel_rows(rating: Rating, width: int) -> list[Content]:
    bar = max(len(OUTCOMES), min(_WIDEST_BAR, width - _CHART_WORDS - _FACTS))
    chart = [*(_chart_row(style, getattr(rating, style), bar) for style in STYLES), _legend()]
    room = width - bar - _CHART_WORDS
    fallers = [f"{name} {falls:.2g}" for name, falls in _rounded(rating.fallers)]
    facts = [
        _listing("Falls a fight", fallers or ["none"], room),
        _listing("Harm", [f"{name} {share:.0%}" for name, share in rating.harmers] or ["none"], room),
        text.muted(_progress(rating)),
    ]
    rows = [text.padded(left, bar + _CHART_WORDS) + right for left, right in zip(chart, facts, strict=True)]
    if rating.bugs:
        return [*rows, text.warning(f"A bug stopped {plural(len(rating.bugs), 'fight')}. The details have the seeds.")]
    if not rating.unplayed:
        return [*rows, text.muted("Nothing in this fight was left unplayed.")]
    return [*rows, _listing(f"Not played ({len(rating.unplayed)})", rating.unplayed, width, "; ")]


def details(rating: Rating, squad: str) -> Content:
    rows = [headline(rating, squad), text.muted(CAVEAT), Content(), *_table(rating)]
    falls = [f"{falls:5.2f}  {name}" for name, falls in _rounded(rating.fallers)]
    rows += _section("Falls a fight", falls or ["Nobody fell."])
    harm = [f"{share:5.0%}  {name}" for name, share in rating.harmers]
    rows += _section("Harm to the Sparks", harm or ["No enemy dealt any."])
    rows += _section("Not played, so the real fight may differ", rating.unplayed)
    bugs = [f"The {bug.style} fight with seed {bug.seed}: {bug.bug}" for bug in rating.bugs]
    rows += _section("Stopped by a bug, and not counted", bugs)
    return text.lines(rows)


def search_status(search: Search, rating: Rating | None, done: bool) -> Content:
    """`rating` is that of its best draw."""
    wanted, within = search.grade.name, f"within {search.most} Health"
    grade = rating.grade.name if rating and rating.grade else ""
    if done and search.found:
        return text.good(f"✓ Found one that rates {wanted}, {within}. Ctrl+R finds another.")
    if done:
        nearest = f" The nearest, shown, is {grade}." if grade else ""
        return text.warning(f"None of {search.tries} tries {within} is {wanted}.{nearest}")
    so_far = f"Nearest so far: {grade}." if grade else ""
    if grade == wanted:
        so_far = "This may be it. Making sure…"
    return text.lines([text.title(f"Searching {within}: try {search.tries + 1}"), text.muted(so_far)])


def _rounded(fallers: list[tuple[str, float]]) -> list[tuple[str, float]]:
    """A Spark that fell at all is never shown with none."""
    return [(name, max(0.01, round(falls, 2))) for name, falls in fallers]


def _progress(rating: Rating) -> str:
    total = rating.wanted * len(STYLES)
    return f"From {total} fights" if rating.played == total else f"So far: {rating.played} of {total} fights"


def _chart_row(style: str, averages: Averages, width: int) -> Content:
    figures = f" {averages.won:>4.0%} won {averages.health_lost:>3.0f} Health lost"
    return text.joined(text.muted(f"{style.title():9}"), _bar(averages, width), figures)


def _bar(averages: Averages, width: int) -> Content:
    stretches = zip(averages.bar(width), _OUTCOME_COLOURS, strict=True)
    return text.joined(*(text.plain(cells).stylize(colour) for cells, colour in stretches))


def _legend() -> Content:
    keys = zip(SHADES, _OUTCOME_COLOURS, OUTCOMES, strict=True)
    return text.joined(
        *(text.plain(shade).stylize(colour) + text.muted(f" {outcome}") for shade, colour, outcome in keys), between=" "
    )


def _listing(label: str, items: Sequence[str], width: int, between: str = ", ") -> Content:
    """The first item, and as many more as fit."""
    shown = list(items)
    while len(shown) > 1 and text.plain(f"{label}: {between.join(shown)}").cell_length > width:
        shown.pop()
    return text.joined(text.muted(f"{label}: "), between.join(shown))


def _table(rating: Rating) -> Iterator[Content]:
    yield text.muted(f"{'':9}{'Won':>5}{'Rounds':>8}{'Falls':>7}{'Health lost':>13}  {_progress(rating)}")
    for style in STYLES:
        averages: Averages = getattr(rating, style)
        lost = f"{averages.health_lost:.1f} ±{averages.margin:.1f}"
        figures = f"{style.title():9}{averages.won:>5.0%}{averages.rounds:>8.1f}{averages.falls:>7.1f}{lost:>13}  "
        yield text.joined(figures, _bar(averages, _WIDEST_BAR - 2))
    yield _legend()


def _section(title: str, rows: Sequence[str]) -> list[Content]:
    return [Content(), text.strong(title), *map(text.plain, rows)] if rows else []
