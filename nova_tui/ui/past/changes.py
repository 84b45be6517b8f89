"""The board after a step, drawn so that what the step changed shows."""

from collections.abc import Sequence

from nova_tui.core.display import LogLine, Row
from nova_tui.core.immutable import evolve
from nova_tui.ui.board.field import Battlefield, Column, Marks, Place


def changed_field(before: Battlefield, after: Battlefield, log: Sequence[LogLine]) -> tuple[Battlefield, Marks]:
    """The field after a step: meters read `5→2`, new conditions stand out, and the newly fallen are struck out."""
    lit = tuple(dict.fromkeys(unit for line in log for unit in line.units))
    gone = set(lit).difference(after.squad or (), *(column.handles for column in after.columns))
    earlier = {column.title: column.entries for column in before.columns}

    def row(handle: str) -> Row | None:
        now, was = after.row(handle), before.row(handle) if handle in lit else None
        if was is None or now is None:
            return now or (was and evolve(was, standing="out"))
        old = {meter.label: meter.value for meter in was.meters}
        meters = tuple(evolve(meter, value=old.get(meter.label, meter.value)) for meter in now.meters)
        return evolve(now, meters=meters, badges=tuple(badge for badge in now.badges if badge in was.badges))

    columns = [_with_the_gone(column, earlier.get(column.title, ()), gone) for column in after.columns]
    return after._replace(columns=columns, row=row), Marks(lit, after=after.row)


def _with_the_gone(column: Column, earlier: Sequence[Place | str], gone: set[str]) -> Column:
    entries, at = list(column.entries), 0
    place: list[Place] = []
    names = {entry.name: entry for entry in entries if isinstance(entry, Place)}
    for entry in earlier if gone else ():
        entry = names.get(entry.name, entry) if isinstance(entry, Place) else entry
        if entry in entries:
            at, place = entries.index(entry) + 1, []
        elif isinstance(entry, Place):
            place = [entry]
        elif entry in gone:
            at = len(entries) if place else at
            entries[at:at] = [*place, entry]
            at, place = at + len(place) + 1, []
    return column._replace(entries=entries)
