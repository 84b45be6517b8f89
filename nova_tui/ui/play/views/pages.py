"""A page: panes side by side, as many as fit, each scrolling."""

from collections.abc import Iterable

from nova_tui.core.unit_keys import SPARE_PREFIX
from nova_tui.ui.canvas.frames import FRAME, Scroll, beside, scrolling_box, shares
from nova_tui.ui.canvas.line import Line, Span, flow, line, wrap
from nova_tui.ui.play.controller import CombatController
from nova_tui.ui.play.keys import APP_ACTIONS, TOGGLE_KEYS, Click
from nova_tui.ui.play.presenter import Pane

_NARROWEST, _SLIM = 28, 10
#: The width of the help page's column of keys, with the gap after it.
_KEY_COLUMN = 9
_PICKER_KEYS = (
    ("a-z", "Chooses; where several may be chosen, ticks. A unit's letter follows its name, and never changes."),
    ("A-Z", "Chooses and commits, unless the footer says that it will not."),
    (SPARE_PREFIX, "Begins the key of a choice whose own letter is taken."),
    ("Enter", "Accepts what the preview shows. For dice, rolls them."),
    ("!", "Overrules the warnings."),
    ("-", "Chooses nothing."),
    ("/", "Narrows a list. A catalogue, such as the bestiary, narrows as soon as you type."),
    (TOGGLE_KEYS, "Switch the options that are listed."),
    ("Bksp Esc", "Go back one question; give up."),
    ("u U", "Close the question, and undo or redo. No other letter is a command until it is closed."),
)


def page(controller: CombatController, width: int, height: int) -> list[Line]:
    panes = _help(controller) if controller.page == "help" else controller.presenter.page(controller.page)
    slim = sum(pane.slim for pane in panes)
    fits = width - slim * _SLIM >= (len(panes) - slim) * _NARROWEST
    room = len(panes) if fits else max(1, width // (_NARROWEST + 2))
    first = controller.scrolls.first("page", len(panes), room)
    shown = panes[first : first + room]
    if not fits:
        shown[-1] = shown[-1]._replace(note=_sideways(first, len(panes) - first - room))
    controller.panes = [f"{controller.page}/{first + index}" for index in range(room)]
    return beside(
        *(
            scrolling_box(
                pane.title, pane.body(size - FRAME, height - 2), size, height, controller.scrolls, name, note=pane.note
            )
            for pane, size, name in zip(shown, _widths(shown, width), controller.panes, strict=True)
        )
    )


def _widths(panes: list[Pane], width: int) -> list[int]:
    slim = sum(pane.slim for pane in panes)
    if slim == len(panes):
        return shares(width, slim)
    wide = iter(shares(width - slim * _SLIM, len(panes) - slim))
    return [_SLIM if pane.slim else next(wide) for pane in panes]


def _sideways(before: int, after: int) -> Line:
    left = (Span(f"← {before} ", "accent", Scroll("page", -1)),) if before else ()
    return (*left, *((Span(f"{after} more →", "accent", Scroll("page", 1)),) if after else ()))


def _help(controller: CombatController) -> list[Pane]:
    return [
        Pane(line("Keys", "accent bold"), lambda width, _: _keys(controller, width)),
        Pane(line("Rules", "accent bold"), lambda width, _: _rules(controller, width)),
        Pane(line("Commands", "accent bold"), lambda width, _: _commands(controller, width)),
    ]


def _keys(controller: CombatController, width: int) -> list[Line]:
    keys, presenter = controller.keymap, controller.presenter

    def rows(entries: Iterable[tuple[str, str]]) -> list[Line]:
        return [row for key, about in entries for row in _explained(key, about, width)]

    lines: list[Line] = []
    for title, examples in presenter.examples().items():
        lines += [*wrap(line(title, "bold"), width), *rows(examples), ()]
    digits = wrap(line(presenter.digits), width) if presenter.digits else ()
    lines += [line("Playing", "bold"), *digits, *flow(map(keys.hint, keys.hotkeys), width)]
    lines += [(), line("In a question", "bold"), *rows(_PICKER_KEYS), (), line("Everywhere else", "bold")]
    lines += rows([("Tab ↑↓←→", "Select a unit, to see the fight from there.")])
    for name, (_, about) in APP_ACTIONS.items():
        if name in keys.keys:
            lines += _explained(keys.names(name), about, width, Click("id", name))
    return lines


def _explained(key: str, about: str, width: int, action: Click | None = None) -> list[Line]:
    """A key with its help beside it, or below it if the key is too long for its column."""
    above: list[Line] = []
    if len(key) >= _KEY_COLUMN:
        above, key = [(Span(key, "key", action),)], ""
    return [*above, *wrap((Span(key.ljust(_KEY_COLUMN), "key", action), Span(about, "", action)), width, _KEY_COLUMN)]


def _rules(controller: CombatController, width: int) -> list[Line]:
    reference = controller.combat.system.reference
    return [part for title, text in reference for part in (line(title, "bold"), *wrap(line(text), width), ())]


def _commands(controller: CombatController, width: int) -> list[Line]:
    lines: list[Line] = []
    for verb, (usage, about) in sorted(controller.combat.verbs().items()):
        lines += wrap((Span(f"{verb} ", "key", Click("command", verb)), Span(usage, "info")), width, 4)
        lines += wrap((Span("  "), Span(about, "muted")), width, 2)
    return lines
