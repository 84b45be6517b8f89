"""The header, the message line and the footer."""

from itertools import islice

from nova_tui.ui.canvas.line import Line, Span, fit, joined, line, spread, styled, width_of, wrap
from nova_tui.ui.canvas.parts import hints
from nova_tui.ui.play.controller import CombatController
from nova_tui.ui.play.keys import Click, fixed_hint
from nova_tui.ui.play.views.hints import key_hints

_LONGEST_MESSAGE = 4


def header(controller: CombatController, width: int, phones: Line = ()) -> Line:
    title, status = controller.presenter.heading()
    if banner := controller.banner:
        when = line(f"{' · '.join(status[:2])} ", "bold")
        return styled(spread(banner, when if width_of((*banner, *when)) < width else (), width), "under-surface")
    name = Span(f" {controller.combat.system.name.split(' (')[0]} ", "chip", Click("id", "home"))
    if controller.combat.path is None:
        saved: Line = ()
    else:
        saved = line(" ✓ saved ", "muted") if controller.saved else line(" NOT SAVED ", "alarm")
    saved = (*phones, *saved)
    phrases = joined(line(text, ("bold", "accent bold", "")[min(2, index)]) for index, text in enumerate(status))
    room = width - width_of((name, *saved, *phrases)) - 5
    lead = (Span("  "), *fit(line(title, "bold"), min(room, max(len(title), (width - width_of(phrases)) // 2 - 10))))
    return styled(spread((name, *(lead if room >= 8 else ()), Span("  "), *phrases), saved, width), "under-surface")


def footer(controller: CombatController, width: int) -> Line:
    keys = controller.keymap
    if controller.prompt:
        mode = Span(" TYPE " if controller.typing else " ANSWER ", "chip")
        shown = hints(filter(None, key_hints(controller)), width - len(mode.text) - 1)
        return styled(fit((mode, Span(" "), *shown), width), "under-surface")
    right = (*joined(map(keys.hint, ("menu", "command", "help")), "  "), Span(" "))
    own = controller.presenter.footer()
    if controller.page:
        keep = [keys.hint("keep")] if controller.page == "enemies-screen" and controller.presenter.keeps_enemies else []
        own = [fixed_hint("escape", "back"), *keep, fixed_hint("down", "scroll"), *own]
    return styled(spread((Span(" "), *hints(own, width - width_of(right) - 3)), right, width), "under-surface")


def message(controller: CombatController, width: int, teaching: bool) -> list[Line]:
    text, style = controller.message
    if style == "alarm":
        return list(wrap((Span(" ! ", "alarm"), Span(f" {text}", "harm bold")), width, 4)[:_LONGEST_MESSAGE])
    if text:
        return [(Span(" "), Span(text, f"{style} bold"))]
    if (unseen := controller.unseen) and not controller.busy:
        waits = "your next command" if unseen.changed_keys or controller.waiting else "undo"
        return [
            (Span(" Phone ", "chip"), Span(f" {unseen.by} has just played, so {waits} will wait for Enter", "info"))
        ]
    if teaching and not controller.prompt and not controller.page:
        lessons = (lesson for verb, lesson in controller.presenter.lessons() if verb not in controller.played)
        return [(Span(" Tip ", "chip"), Span(f" {lesson}", "accent")) for lesson in islice(lessons, 1)]
    return []
