"""A combat's report in Markdown."""

import re
from collections.abc import Iterable, Iterator

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.reports.summary import Chart, Summary, summarise
from nova_tui.core.display import LogLine

_BAR = 20
# Inline markup anywhere; the colon, dot and @ that make links and emoji; and what opens a block at the start.
_MARKUP = re.compile(r"[\\`*_\[\]|~#$@{}^]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)", re.IGNORECASE)
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def report(past: CombatHistory) -> str:
    summary = summarise(past)
    lines = (
        *(f"# {escape(summary.title)}", "", escape(summary.about), ""),
        *_goals(summary),
        *("## Summary", "", *_figures(summary), ""),
        *("## Health by round", "", *_chart(summary.chart), ""),
        *("## Log", "", *_log(past)),
    )
    return "\n".join(lines) + "\n"


def escape(text: str) -> str:
    """Entities for HTML's characters, since not every Markdown honours a backslash before them."""
    return _MARKUP.sub(r"\\\g<0>", text.strip()).translate(_ENTITIES)


def _goals(summary: Summary) -> Iterator[str]:
    if summary.goals:
        yield from ("## Objectives and clocks", "", *(f"- {escape(goal)}" for goal in summary.goals), "")


def _figures(summary: Summary) -> Iterator[str]:
    yield _row(("Name", *summary.columns))
    yield "|---|" + "--:|" * len(summary.columns)
    for name, figures in (*summary.rows, ("Total", summary.totals)):
        yield _row((name, *figures))


def _chart(chart: Chart) -> Iterator[str]:
    yield _row(("Round", *chart.sides))
    yield "|---|" + "---|" * len(chart.sides)
    highest = chart.highest
    for label, *healths in zip(chart.labels, *chart.sides.values(), strict=True):
        yield _row((label, *(f"{'█' * -(-health * _BAR // highest)} {health}" for health in healths)))


def _log(past: CombatHistory) -> Iterator[str]:
    for number, lines in enumerate(past.logs(), 1):
        if heading := next((line for line in lines if line.tone == "round"), None):
            yield from ("", f"### {escape(heading.text)}", "")
        yield f"- **{number}** {_line(lines[0])}"
        yield from (f"  - {_line(line)}" for line in lines[1:])


def _line(line: LogLine) -> str:
    return f"**{escape(line.text)}**" if line.tone in ("kill", "climax") else escape(line.text)


def _row(cells: Iterable[object]) -> str:
    return f"| {' | '.join(escape(str(cell)) for cell in cells)} |"
