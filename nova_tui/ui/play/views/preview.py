"""The pane that says what a command would do."""

from collections.abc import Sequence

from nova_tui.combat.preview import Preview
from nova_tui.core.questions import Dice
from nova_tui.ui.canvas.frames import FRAME, Scrolls, scrolling_box
from nova_tui.ui.canvas.line import Line, Span, cut, flow, joined, line, styled, wrap
from nova_tui.ui.canvas.parts import log_line
from nova_tui.ui.play.flow import KeyedFlow
from nova_tui.ui.play.keys import Click, fixed_hint

#: A preview of a huge cascade shows this many of its lines.
_PREVIEWED = 200


def preview(
    seen: Preview,
    width: int,
    height: int,
    scrolls: Scrolls,
    lead: Line = (),
    about: Sequence[Line] = (),
    options: Sequence[Line] = (),
) -> list[Line]:
    """The preview pane. `lead` is the key that goes ahead, and `about` fills the pane while it has nothing to say."""
    lines = [*preview_lines(seen), *(() if seen.lines else about)]
    body = [part for whole in lines for part in wrap(whole, width - FRAME, 2)]
    pinned = options[: height - 4]
    note = fixed_hint("pagedown", "more") if len(body) + len(pinned) > height - 2 else ()
    border = "warning" if seen.warnings or seen.lapses else "accent" if lead else "faint"
    title = joined((line("Preview", "bold"), lead))
    return scrolling_box(title, body, width, height, scrolls, "preview", border, note, pinned)


def toggles(command: KeyedFlow, width: int, brief: bool = False) -> list[Line]:
    """A command's toggles with their keys. If `brief`, more than two rows of them are cut to fit two to a row."""
    switches = []
    for key, toggle in command.toggles.items():
        label = Span(f" {'●' if toggle.on else '○'} {toggle.label}", "heal bold" if toggle.on else "muted")
        switches.append(styled((Span(key, "key"), label), action=Click("toggle", toggle.flag)))
    rows = flow(switches, width)
    return flow((cut(switch, width // 2 - 1) for switch in switches), width) if brief and len(rows) > 2 else rows


def preview_lines(seen: Preview) -> list[Line]:
    """A preview's lines. Warnings come first, so that a long cascade cannot hide them."""
    lines = [line(f"! {warning}", "warning bold") for warning in (*seen.warnings, *seen.lapses)]
    if seen.refusal:
        lines.append(line(seen.refusal, "muted italic"))
    lines += map(log_line, seen.lines[:_PREVIEWED])
    if len(seen.lines) > _PREVIEWED:
        lines.append(line(f"… and {len(seen.lines) - _PREVIEWED} more", "muted"))
    if any(entry.tone == "reminder" for entry in seen.lines):
        lines.append(line("» is only a reminder: the tracker changes nothing for it", "muted italic"))
    if seen.question:
        then = "Then the dice" if isinstance(seen.question, Dice) else "Then"
        lines.append(line(f"{then}: {seen.question.gm_prompt}", "muted italic"))
    return lines
