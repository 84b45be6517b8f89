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
    return render(summarise(past), past.logs())


def render(summary: Summary, log: Iterable[tuple[LogLine, ...]]) -> str:
    lines = (
        *(f"# {escape(summary.title)}", "", escape(summary.about), ""),
        *_section("Objectives and clocks", summary.goals),
        *_section("Enemies", summary.enemies),
        *("## Summary", "", *_figures(summary), ""),
        *("## Health by round", "", *_chart(summary.chart), ""),
        *("## Log", "", *_log(log)),
    )
    return "\n".join(lines) + "\n"


def escape(text: str) -> str:
    """Text that stays text in Markdown. HTML's characters become entities, as not every Markdown honours `\\<`."""
    return _MARKUP.sub(r"\\\g<0>", text.strip()).translate(_ENTITIES)


def _section(heading: str, items: tuple[str, ...]) -> Iterator[str]:
    if items:
        yield from (f"## {heading}", "", *(f"- {escape(item)}" for item in items), "")


def _figures(summary: Summary) -> Iterator[str]:
    yield table_row(("Name", *summary.columns))
    yield "|---|" + "--:|" * len(summary.columns)
    for name, figures in (*summary.rows, ("Total", summary.totals)):
        yield table_row((name, *figures))


def _chart(chart: Chart) -> Iterator[str]:
    yield table_row(("Round", *chart.sides))
    yield "|---|" + "---|" * len(chart.sides)
    highest = chart.highest
    for label, *healths in zip(chart.labels, *chart.sides.values(), strict=True):
        yield table_row((label, *(f"{'█' * -(-health * _BAR // highest)} {health}" for health in healths)))


def _log(log: Iterable[tuple[LogLine, ...]]) -> Iterator[str]:
    for number, lines in enumerate(log, 1):
        if heading := next((line for line in lines if line.tone == "round"), None):
            yield from ("", f"### {escape(heading.text)}", "")
        yield f"- **{number}** {_line(lines[0])}"
        yield from (f"  - {_line(line)}" for line in lines[1:])


def _line(line: LogLine) -> str:
    return f"**{escape(line.text)}**" if line.tone in ("kill", "climax") else escape(line.text)


def table_row(cells: Iterable[object]) -> str:
    return f"| {' | '.join(escape(str(cell)) for cell in cells)} |"
