"""The summary of a fight: each character's figures, and both sides' Health by round."""

from collections.abc import Sequence
from functools import cached_property, partial

from nova_tui.handouts.reports.summary import Summary, summarise
from nova_tui.ui.board.field import Battlefield, field_of
from nova_tui.ui.board.goals import goal_rows
from nova_tui.ui.canvas.frames import FRAME, box, scrolling_box
from nova_tui.ui.canvas.line import Line, Span, cells, fit, line
from nova_tui.ui.past.bar_chart import bar_chart, legend
from nova_tui.ui.past.page import KeyGroup, Page, header


class SummaryScreen(Page):
    @cached_property
    def _summary(self) -> Summary:
        return summarise(self.past)

    @cached_property
    def _field(self) -> Battlefield:
        return field_of(self.past.system.board(self.past.state, ""))

    def keys(self) -> Sequence[KeyGroup]:
        scroll = partial(self.scroll_pane, "figures")
        return (
            KeyGroup("export", {"e": self.offer_export}),
            KeyGroup("", {"up": partial(scroll, -1), "down": partial(scroll, 1), "enter": self.leave}),
        )

    def draw(self, width: int, height: int) -> Sequence[Line]:
        summary = self._summary
        table = _table(summary, width - FRAME)
        table_height = min(len(table) + 2, height // 2)
        goals = goal_rows(self._field, width, height)
        room = height - 1 - len(goals) - table_height
        chart = bar_chart(summary.chart, width - FRAME, room - 2)
        title = (Span("Summary", "bold"), Span(" · ★ the most", "muted"))
        return [
            header("SUMMARY", summary.title, line(summary.about if width >= 100 else ""), width),
            *goals,
            *scrolling_box(title, table, width, table_height, self.scrolls, "figures"),
            *box(line("Health at the end of each round", "bold"), chart, width, room, note=legend(summary.chart)),
        ]


def _table(summary: Summary, width: int) -> list[Line]:
    if not summary.rows:
        return [line("Nobody has joined this fight yet.", "muted")]
    widths = [max(len(column), 6) + 2 for column in summary.columns]
    names = max(8, min(width - sum(widths), max(cells(name) for name, _ in summary.rows) + 2))
    widths = [each + min(6, max(0, width - names - sum(widths)) // len(widths)) for each in widths]
    most = [max(column) for column in zip(*(figures for _, figures in summary.rows), strict=True)]

    def row(name: str, texts: Sequence[Span]) -> Line:
        aligned = (Span(text.rjust(each), style) for (text, style, _), each in zip(texts, widths, strict=True))
        return (*fit(line(name, "bold"), names), *aligned)

    return [
        row("", [Span(column, "muted") for column in summary.columns]),
        *(row(name, list(map(_figure, figures, most))) for name, figures in summary.rows),
        row("Total", [Span(str(total), "bold") for total in summary.totals]),
    ]


def _figure(figure: int, most: int) -> Span:
    return Span(f"★ {figure}", "accent bold") if figure == most > 0 else Span(str(figure), "" if figure else "muted")
