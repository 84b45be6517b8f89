"""The header, the message line and the footer."""

from itertools import islice

from nova_tui.ui.look.line import Line, Span, fit, joined, line, spread, styled, width_of, wrap
from nova_tui.ui.look.parts import hints
from nova_tui.ui.play.keys import Act, fixed_hint
from nova_tui.ui.play.table import Table
from nova_tui.ui.play.views import prompts

_LONGEST_MESSAGE = 4


def header(table: Table, width: int) -> Line:
    title, status = table.presenter.heading()
    name = Span(f" {table.combat.system.name.split(' (')[0]} ", "chip", Act("id", "home"))
    if table.combat.path is None:
        saved: Line = ()
    else:
        saved = line(" ✓ saved ", "muted") if table.saved else line(" NOT SAVED ", "alarm")
    phrases = joined(line(text, ("bold", "accent bold", "")[min(2, index)]) for index, text in enumerate(status))
    room = width - width_of((name, *saved, *phrases)) - 5
    lead = (Span("  "), *fit(line(title, "bold"), min(room, max(len(title), (width - width_of(phrases)) // 2 - 10))))
    return styled(spread((name, *(lead if room >= 8 else ()), Span("  "), *phrases), saved, width), "under-surface")


def footer(table: Table, width: int) -> Line:
    keys = table.keymap
    if table.prompt:
        return styled(fit((Span(" "), *hints(prompts.key_hints(table), width - 1)), width), "under-surface")
    right = (*joined(map(keys.hint, ("menu", "command", "help")), "  "), Span(" "))
    own = table.presenter.footer()
    if table.page:
        keep = [keys.hint("keep")] * (table.page == "enemies-screen" and table.presenter.keeps_enemies)
        own = [fixed_hint("escape", "back"), *keep, fixed_hint("down", "scroll"), *own]
    return styled(spread((Span(" "), *hints(own, width - width_of(right) - 3)), right, width), "under-surface")


def message(table: Table, width: int, teaching: bool) -> list[Line]:
    text, style = table.message
    if style == "alarm":
        return list(wrap((Span(" ! ", "alarm"), Span(f" {text}", "harm bold")), width, 4)[:_LONGEST_MESSAGE])
    if text:
        return [(Span(" "), Span(text, f"{style} bold"))]
    if teaching and not table.prompt and not table.page:
        lessons = (lesson for verb, lesson in table.presenter.lessons() if verb not in table.played)
        return [(Span(" Tip ", "chip"), Span(f" {lesson}", "accent")) for lesson in islice(lessons, 1)]
    return []
