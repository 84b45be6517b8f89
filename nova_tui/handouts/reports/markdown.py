"""A combat's report, or a document, in Markdown."""

import re
from collections.abc import Iterable, Iterator

from nova_tui.core.display import LogLine
from nova_tui.handouts.reports.document import Block, Bullets, FigureTable, Heading, Phrase
from nova_tui.handouts.reports.summary import Chart, Summary

_BAR = 20
# Inline markup anywhere; the colon, dot and @ that make links and emoji; and what opens a block at the start.
_MARKUP = re.compile(r"[\\`*_\[\]|~#$@{}^]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)", re.IGNORECASE)
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def report(summary: Summary, log: Iterable[tuple[LogLine, ...]]) -> str:
    lines = (
        *(f"# {_escape(summary.title)}", "", _escape(summary.about), ""),
        *_section("Objectives and clocks", summary.goals),
        *_section("Enemies", summary.enemies),
        *("## Summary", "", *_table(FigureTable(summary.columns, (*summary.rows, ("Total", summary.totals)))), ""),
        *("## Health by round", "", *_chart(summary.chart), ""),
        *("## Log", "", *_log(log)),
    )
    return "\n".join(lines) + "\n"


def document(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_block, blocks)) + "\n"


def _escape(text: str) -> str:
    """Text that stays text in Markdown. HTML's characters become entities, as not every Markdown honours `\\<`."""
    return _MARKUP.sub(r"\\\g<0>", text.strip()).translate(_ENTITIES)


def _section(heading: str, items: tuple[str, ...]) -> Iterator[str]:
    if items:
        yield from (f"## {heading}", "", *(f"- {_escape(item)}" for item in items), "")


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return f"{'#' * block.level} {_escape(block.text)}"
    if isinstance(block, Phrase):
        return _phrase(block)
    return "\n".join(_bullets(block.items) if isinstance(block, Bullets) else _table(block))


def _phrase(phrase: Phrase) -> str:
    lead = f"**{_escape(phrase.lead)}**" if phrase.lead else ""
    lead += f" ({_escape(phrase.remark)})" if phrase.remark else ""
    return phrase.separator.join(filter(None, (lead, "  \n".join(map(_escape, phrase.lines)))))


def _bullets(items: Iterable[Phrase]) -> Iterator[str]:
    for item in items:
        yield f"- {_phrase(item)}"
        yield from (f"  {line}" for line in _bullets(item.details))


def _table(table: FigureTable) -> Iterator[str]:
    yield _table_row(("Name", *table.columns))
    yield "|---|" + "--:|" * len(table.columns)
    for name, figures in table.rows:
        yield _table_row((name, *figures))


def _chart(chart: Chart) -> Iterator[str]:
    yield _table_row(("Round", *chart.sides))
    yield "|---|" + "---|" * len(chart.sides)
    highest = chart.highest
    for label, *healths in zip(chart.labels, *chart.sides.values(), strict=True):
        yield _table_row((label, *(f"{'█' * -(-health * _BAR // highest)} {health}" for health in healths)))


def _log(log: Iterable[tuple[LogLine, ...]]) -> Iterator[str]:
    for number, lines in enumerate(log, 1):
        if heading := next((line for line in lines if line.tone == "round"), None):
            yield from ("", f"### {_escape(heading.text)}", "")
        yield f"- **{number}** {_line(lines[0])}"
        yield from (f"  - {_line(line)}" for line in lines[1:])


def _line(line: LogLine) -> str:
    return f"**{_escape(line.text)}**" if line.tone in ("kill", "climax") else _escape(line.text)


def _table_row(cells: Iterable[object]) -> str:
    return f"| {' | '.join(_escape(str(cell)) for cell in cells)} |"
