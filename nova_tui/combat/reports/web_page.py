"""A combat's report as one HTML file that loads nothing else and runs no script."""

from collections.abc import Iterable, Iterator
from html import escape

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.reports.summary import Summary, summarise
from nova_tui.combat.reports.svg_chart import svg_chart
from nova_tui.core.display import LogLine

_HEAD = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { --page: #fbf6ec; --ink: #2a2233; --dim: #6d6378; --rule: #ded3c2;
  --sun: #a35a00; --foe: #b3294b; --heal: #1d7347; --moon: #3c55b0; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #191524; --ink: #ece4d8; --dim: #a096b0; --rule: #3a324d;
    --sun: #ffb441; --foe: #ff7b93; --heal: #7fd6a0; --moon: #9db2ff; }
}
@media print { :root { --page: white; font-size: 11pt; } h2, h3 { break-after: avoid; } }
body { background: var(--page); color: var(--ink); font: 1rem/1.5 system-ui, sans-serif;
  max-width: 48rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word; }
h1 { color: var(--sun); margin-bottom: 0; }
h1 + p { color: var(--dim); margin-top: 0; }
h3 { color: var(--sun); border-bottom: 1px solid var(--rule); }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .35rem .5rem; text-align: right; border-bottom: 1px solid var(--rule); }
th:first-child, td:first-child { text-align: left; }
tfoot { font-weight: bold; }
svg { width: 100%; font-size: 13px; fill: var(--dim); }
.grid { stroke: var(--rule); }
.side { fill: currentColor; }
.side polyline { fill: none; stroke: currentColor; stroke-width: 2.5; }
.side-0 { color: var(--sun); }
.side-1 { color: var(--foe); stroke-dasharray: 7 5; }
.step { display: grid; grid-template-columns: 3rem minmax(0, 1fr); column-gap: .75rem; margin: .3rem 0; }
.step a { color: var(--dim); text-align: right; text-decoration: none; }
.step p { grid-column: 2; margin: 0; }
.round, .turn, .kill, .climax { font-weight: bold; }
.kill, .warning { color: var(--foe); }
.climax { color: var(--sun); }
.heal { color: var(--heal); }
.roll { color: var(--moon); }
.note, .reminder { color: var(--dim); font-style: italic; }
</style>"""


def report(past: CombatHistory) -> str:
    return render(summarise(past), past.logs())


def render(summary: Summary, log: Iterable[tuple[LogLine, ...]]) -> str:
    lines = (
        *(f"<h1>{escape(summary.title)}</h1>", f"<p>{escape(summary.about)}</p>"),
        *_section("Objectives and clocks", summary.goals),
        *_section("Enemies", summary.enemies),
        *("<h2>Summary</h2>", *_table(summary)),
        *("<h2>Health by round</h2>", svg_chart(summary.chart)),
        *("<h2>Log</h2>", *_log(log)),
    )
    return page(summary.title, lines)


def page(title: str, body: Iterable[str]) -> str:
    """`body` is lines of HTML."""
    lines = (_HEAD, f"<title>{escape(title)}</title>", "</head>", "<body>", *body, "</body>", "</html>")
    return "\n".join(lines) + "\n"


def _section(heading: str, items: tuple[str, ...]) -> Iterator[str]:
    if items:
        yield f"<h2>{heading}</h2>\n<ul>"
        yield from (f"<li>{escape(item)}</li>" for item in items)
        yield "</ul>"


def _table(summary: Summary) -> Iterator[str]:
    yield f"<table>\n<thead>{_row('Name', summary.columns, 'th')}</thead>\n<tbody>"
    yield from (_row(name, figures) for name, figures in summary.rows)
    yield f"</tbody>\n<tfoot>{_row('Total', summary.totals)}</tfoot>\n</table>"


def _row(name: str, cells: Iterable[object], tag: str = "td") -> str:
    return f"<tr><th>{escape(name)}</th>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"


def _log(log: Iterable[tuple[LogLine, ...]]) -> Iterator[str]:
    for number, lines in enumerate(log, 1):
        yield from (f"<h3>{escape(line.text)}</h3>" for line in lines if line.tone == "round")
        paragraphs = "".join(f'<p class="{line.tone}">{escape(line.text)}</p>' for line in lines)
        yield f'<div class="step" id="step-{number}"><a href="#step-{number}">{number}</a>{paragraphs}</div>'
