"""A character's sheet on the combat screen."""

from nova_tui.core.character_sheet import CharacterSheet, Feature, Figure, SheetAbility
from nova_tui.ui.canvas.line import Line, Span, cells, flow, joined, line, spread, styled, wrap
from nova_tui.ui.canvas.parts import meter
from nova_tui.ui.play.keys import Click

_LONGEST_BAR = 12
#: Room beside a bar for its figures, such as ` 10/12`.
_FIGURES = 6


def sheet_title(sheet: CharacterSheet, active: bool = False) -> Line:
    subtitle = line(sheet.subtitle, "muted") if sheet.subtitle else ()
    return joined((line(sheet.name, "accent bold" if active else "bold"), subtitle))


def sheet_lines(sheet: CharacterSheet, width: int, height: int) -> list[Line]:
    lines = [line(sheet.byline, "muted italic")] if sheet.byline else []
    label = 1 + max((cells(gauge.label) for gauge in sheet.meters), default=0)
    for index, gauge in enumerate(sheet.meters):
        bar = meter(gauge, min(_LONGEST_BAR, width - label - _FIGURES), vital=not index)
        lines.append((Span(f"{gauge.label:{label}}", "muted"), *bar))
    lines += flow(map(_figure, sheet.figures), width)
    if sheet.badges:
        lines += wrap(line(" · ".join(sheet.badges), "badge"), width)
    for ability in sheet.abilities:
        lines += _ability(ability, width)
    if sheet.mods:
        lines += [(), line("Mods", "bold")]
        lines += (part for mod in sheet.mods for part in _mod(mod, width))
    for listing in sheet.lists:
        lines += wrap((Span(f"{listing.name}: ", "fuel"), Span(listing.text)), width, 2)
    for note in sheet.notes:
        lines += wrap(line(note), width, 2)
    return lines


def _figure(figure: Figure) -> Line:
    spans = (Span(f"{figure.label} ", "muted"), Span(figure.value, "bold"))
    return styled(spans, action=_act(figure.command))


def _ability(ability: SheetAbility, width: int) -> list[Line]:
    kind = line(ability.cost, "fuel") if ability.cost else line(ability.kind, "muted")
    head = styled(spread(line(ability.name, "accent bold"), kind, width), action=_act(ability.command))
    mods = (part for mod in ability.mods for part in _mod(mod, width))
    words = (part for paragraph in ability.text.split("\n") for part in wrap(line(paragraph), width))
    return [(), head, *words, *mods]


def _mod(mod: Feature, width: int) -> tuple[Line, ...]:
    first, *rest = mod.text.split("\n")
    wholes = [(Span(f"+ {mod.name} ", "badge"), Span(first, "muted")), *(line(f"  {more}", "muted") for more in rest)]
    return tuple(part for whole in wholes for part in wrap(whole, width, 2))


def _act(command: str) -> Click | None:
    return Click("command", command) if command else None
