"""A combat's report, or a document, as one HTML file."""

from collections.abc import Iterable

from nova_tui.core.display import LogLine
from nova_tui.handouts.reports.document import Block
from nova_tui.handouts.reports.line_chart import LineChart
from nova_tui.handouts.reports.summary import Summary
from nova_tui.handouts.templating import render


def report(summary: Summary, log: Iterable[tuple[LogLine, ...]]) -> str:
    return render("report.html", title=summary.title, summary=summary, chart=LineChart(summary.chart), log=log)


def document(title: str, blocks: Iterable[Block]) -> str:
    return render("document.html", title=title, blocks=blocks)
