"""A rating in words and bars: the four rows of its panel, and its page of details."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from nova_tui.core.text import plural
from nova_tui.simulation import report
from nova_tui.simulation.results import OUTCOMES, SHADES, Averages, Rating
from nova_tui.simulation.search import Search
from nova_tui.ui.forms import text

_OUTCOME_COLOURS = ("$success", "$warning", "$foreground 75%", "$error")
_GRADE_COLOURS = {"trivial": "$success", "easy": "$success", "fair": "$primary", "hard": "$error", "deadly": "$error"}
_CHANCE_COLOURS = {"near certain": "$success", "likely": "$success", "unlikely": "$error", "not met": "$error"}
#: The columns of a panel that go to the chart's words, and to the list on its right.
_CHART_WORDS, _FACTS = 36, 30
_WIDEST_BAR, _DETAILS_BAR = 30, 16


def headline(rating: Rating, squad: str) -> Content:
    """Such as `Danger: FAIR for First Light. Objective: likely`."""
    if rating.danger is None:
        return text.title(f"No grade for {squad}")
    danger = report.danger_word(rating)
    grade = text.strong(f" {danger.upper()} ").stylize(f"reverse {_GRADE_COLOURS.get(danger, '$warning')}")
    chance = report.chance(rating)
    objective = text.strong(chance).stylize(_CHANCE_COLOURS.get(chance, "$foreground"))
    return text.joined("Danger:", grade, text.title(f"for {squad}."), "Objective:", objective, between=" ")


def panel_rows(rating: Rating, width: int) -> list[Content]:
    bar = max(len(OUTCOMES), min(_WIDEST_BAR, width - _CHART_WORDS - _FACTS))
    chart = [_chart_row(style, figures, bar) for style, figures in rating.styles.items()]
    # The details have the legend too, so it can give way to a third style.
    chart = [*chart, _legend()][:3]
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
    if not (sections := report.basis(rating)):
        return [*rows, text.muted("Everything in this fight was played, by the rules alone.")]
    notes = sum(len(section.rows) for section in sections)
    title = sections[0].title + (f" (1 of {notes} notes)" if notes > 1 else "")
    return [*rows, text.joined(text.muted(f"{title}: "), sections[0].rows[0])]


def details(rating: Rating, squad: str) -> Content:
    rows = [headline(rating, squad)]
    if rating.danger:
        rows += (text.plain(report.danger_text(rating)), text.plain(report.chance_text(rating)))
    rows += (text.muted(report.CAVEAT), Content(), *_table(rating))
    falls = [f"{falls:5.2f}  {name}" for name, falls in _rounded(rating.fallers)]
    rows += _section("Falls a fight", falls or ["Nobody fell."])
    harm = [f"{share:5.0%}  {name}" for name, share in rating.harmers]
    rows += _section("Harm to the Sparks", harm or ["No enemy dealt any."])
    rows += (row for section in report.basis(rating) for row in _section(*section))
    bugs = [f"The {bug.style} fight with seed {bug.seed}: {bug.bug}" for bug in rating.bugs]
    rows += _section("Stopped by a bug, and not counted", bugs)
    return text.lines(rows)


def search_status(search: Search, rating: Rating | None, done: bool) -> Content:
    """What a search has come to, in words. `rating` is that of its best draw."""
    wanted, within = search.grade.name, f"within {search.most} Health"
    grade = rating.grade.name if rating and rating.grade else ""
    if done and search.found:
        by_objective = ", counting its objective" if rating and rating.danger != rating.grade else ""
        return text.good(f"✓ Found one that rates {wanted}{by_objective}, {within}. Ctrl+R finds another.")
    if done:
        nearest = "seldom won" if grade == wanted else grade
        none = f"None of {search.tries} tries {within} is {wanted}. The nearest, shown, is {nearest}."
        return text.warning(f"{none} {search.why_not()}")
    so_far = f"Nearest so far: {grade}." if grade else ""
    if grade == wanted:
        so_far = "This may be it. Making sure…"
    return text.lines([text.title(f"Searching {within}: try {search.tries + 1}"), text.muted(so_far)])


def _rounded(fallers: list[tuple[str, float]]) -> list[tuple[str, float]]:
    """Each Spark's falls a fight, rounded, but never to 0 for a Spark that fell at all."""
    return [(name, max(0.01, round(falls, 2))) for name, falls in fallers]


def _progress(rating: Rating) -> str:
    return f"From {rating.played} fights" if rating.done else f"So far: {rating.played} of {rating.wanted} fights"


def _chart_row(style: str, averages: Averages, width: int) -> Content:
    label = text.muted(f"{style.title():9}")
    if not averages.fights:
        return label + text.muted("is slower, and comes last")
    return text.joined(
        label, _bar(averages, width), f" {averages.won:>4.0%} won {averages.health_lost:>3.0f} Health lost"
    )


def _bar(averages: Averages, width: int) -> Content:
    stretches = zip(averages.bar(width), _OUTCOME_COLOURS, strict=True)
    return text.joined(*(text.plain(cells).stylize(colour) for cells, colour in stretches))


def _legend() -> Content:
    keys = zip(SHADES, _OUTCOME_COLOURS, OUTCOMES, strict=True)
    return text.joined(
        *(text.plain(shade).stylize(colour) + text.muted(f" {outcome}") for shade, colour, outcome in keys), between=" "
    )


def _listing(label: str, items: Sequence[str], width: int) -> Content:
    """The first item, and as many more as fit."""
    shown = list(items)
    while len(shown) > 1 and text.plain(f"{label}: {', '.join(shown)}").cell_length > width:
        shown.pop()
    return text.joined(text.muted(f"{label}: "), ", ".join(shown))


def _table(rating: Rating) -> Iterator[Content]:
    yield text.muted(report.TABLE_HEADING)
    for style, averages in rating.styles.items():
        yield text.joined(report.table_row(style, averages), _bar(averages, _DETAILS_BAR), between="  ")
    yield text.joined(_legend(), text.muted(_progress(rating)), between="   ")


def _section(title: str, rows: Sequence[str]) -> list[Content]:
    return [Content(), text.strong(title), *map(text.plain, rows)] if rows else []
