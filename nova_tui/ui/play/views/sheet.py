"""Draws a character's sheet, or a stat block, in the terminal: on the combat screen and in the forms' previews."""

from nova_tui.core.character_sheet import CharacterSheet, Feature, Figure, SheetAbility
from nova_tui.ui.canvas.line import Line, Span, cells, flow, joined, line, spread, styled, wrap
from nova_tui.ui.canvas.parts import meter
from nova_tui.ui.play.keys import Click

_LONGEST_BAR = 12
#: Room beside a bar for its figures, such as ` 10/12`.
_FIGURES = 6
#: The width for a caller that wraps the lines itself.
UNWRAPPED = 100_000
#: For such a caller, figures are set in rows that fit its narrowest pane, so that none is broken in two.
_NARROWEST = 30


def sheet_title(sheet: CharacterSheet, active: bool = False) -> Line:
    subtitle = line(sheet.subtitle, "muted") if sheet.subtitle else ()
    return joined((line(sheet.name, "accent bold" if active else "bold"), subtitle))


def sheet_lines(sheet: CharacterSheet, width: int = UNWRAPPED, height: int = 0) -> list[Line]:
    lines = [line(sheet.byline, "muted italic")] if sheet.byline else []
    label = 1 + max((cells(gauge.label) for gauge in sheet.meters), default=0)
    for index, gauge in enumerate(sheet.meters):
        bar = meter(gauge, min(_LONGEST_BAR, width - label - _FIGURES), vital=not index)
        lines.append((Span(f"{gauge.label:{label}}", "muted"), *bar))
    lines += flow(map(_figure, sheet.figures), _NARROWEST if width == UNWRAPPED else width)
    if sheet.badges:
        lines += wrap(line(" · ".join(sheet.badges), "badge"), width)
    for ability in sheet.abilities:
        lines += [(), *ability_lines(ability, width)]
    for title, mods in (("Mods", sheet.mods), ("Owned, not installed", sheet.spare_mods)):
        if mods:
            lines += [(), line(title, "bold"), *(part for mod in mods for part in mod_lines(mod, width))]
    for listing in sheet.lists:
        lines += _listing(listing, width)
    for note in sheet.notes:
        lines += wrap(line(note, "muted italic"), width)
    return lines


def ability_lines(ability: SheetAbility, width: int = UNWRAPPED) -> list[Line]:
    name = line(ability.name, "accent bold")
    kind = line(ability.cost, "info") if ability.cost else line(ability.kind, "muted")
    head = joined((name, kind), "  ") if width == UNWRAPPED else spread(name, kind, width)
    words = (part for paragraph in ability.text.split("\n") for part in wrap(line(paragraph), width))
    mods = (part for mod in ability.mods for part in mod_lines(mod, width))
    return [styled(head, action=_act(ability.command)), *words, *mods]


def mod_lines(mod: Feature, width: int = UNWRAPPED) -> list[Line]:
    return _labelled(Span(f"+ {mod.name} ", "badge"), mod.text, "muted", width)


def _listing(listing: Feature, width: int) -> list[Line]:
    """A named list on a sheet. A listing with no name is a keyword."""
    if not listing.name:
        return list(wrap(line(listing.text, "badge"), width, 2))
    return _labelled(Span(f"{listing.name}: ", "info"), listing.text, "", width)


def _labelled(label: Span, text: str, style: str, width: int) -> list[Line]:
    first, *rest = text.split("\n")
    wholes = [(label, Span(first, style)), *(line(f"  {more}", style) for more in rest)]
    return [part for whole in wholes for part in wrap(whole, width, 2)]


def _figure(figure: Figure) -> Line:
    spans = (Span(f"{figure.label} ", "muted"), Span(figure.value, "bold"))
    return styled(spans, action=_act(figure.command))


def _act(command: str) -> Click | None:
    return Click("command", command) if command else None
