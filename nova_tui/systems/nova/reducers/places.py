"""Spots: naming a place, making a new one, and putting units there."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count

from attrs import frozen

from nova_tui.core.errors import Refusal
from nova_tui.core.handles import RESERVED
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.text import checked_name, quoted, slug, unknown
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import BANDS, Band
from nova_tui.systems.nova.ranges import band_between, is_named, reach_text
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.hooks import Hook
from nova_tui.systems.nova.state import SQUAD_SPOT, UNNAMED_SPOT, Unit


def new_spot(fight: Fight, step: int) -> str:
    """Called what `spot=` says, or else given a number."""
    state = fight.state

    def fresh(_: list[str]) -> str:
        names = (f"{UNNAMED_SPOT}{number}" for number in count(1))
        return next(name for name in names if name not in state.spots and name not in fight.run.setting.reserved)

    [name] = fight.run.coin("spot", 1, fresh, lambda word: free_spot_name(fight, word))
    fight.emit(e.SpotChanged(name, step))
    return name


def free_spot_name(fight: Fight, word: str) -> str:
    name = slug(checked_name(word, "a spot's name"))
    if name in fight.state.spots:
        raise Refusal(f"there is already a spot called {quoted(name)}; to join it, say: at {name}")
    if name in RESERVED or name in fight.state.units:
        raise Refusal(f"{quoted(name)} already means something in commands, so it cannot name a spot")
    return name


def spot_in_band(fight: Fight, origin: str, band: Band, behind: bool = False) -> str:
    """Close joins the origin; any other band makes a spot that many steps along the line."""
    if band == Band.CLOSE:
        return origin
    return new_spot(fight, fight.state.spots[origin] + (-band if behind else band))


def relocate(fight: Fight, moves: Mapping[str, str], how: str = "moves") -> None:
    """Puts each unit, by handle, in its spot. All arrive before anything reacts."""
    left = {handle: fight.state.units[handle].spot for handle in moves}
    movers = [handle for handle, spot in moves.items() if spot != left[handle]]
    fight.emit(*(e.Relocated(handle, moves[handle], how) for handle in movers))
    forget_empty(fight, left.values())
    if movers:
        fight.fire(Hook.ARRIVED, [fight.state.units[handle] for handle in movers])


def forget_empty(fight: Fight, spots: Iterable[str]) -> None:
    """A named spot lasts for the combat (R1); the others would only pile up."""
    for spot in dict.fromkeys(spots):
        gone = spot not in fight.state.spots or is_named(spot)
        if not gone and not any(unit.spot == spot for unit in fight.state.units.values()):
            fight.emit(e.SpotChanged(spot))


def remove(fight: Fight, unit: Unit) -> None:
    fight.close_offers(lambda offer: unit.handle in (offer.spark, offer.target))
    spot = fight.now(unit).spot
    fight.emit(e.UnitRemoved(unit.handle))
    forget_empty(fight, [spot])


@frozen
class Places:
    """A place is a spot's name or a unit that stands there; with `bands`, also a new spot in a band."""

    fight: Fight
    origin: str = SQUAD_SPOT
    furthest: Band = Band.BEYOND
    nearest: Band = Band.CLOSE
    bands: bool = False

    def pick(self, question: Pick, words: Sequence[str] | None = None) -> list[str]:
        return [self.spot_of(value) for value in self.fight.run.pick(question, words, self)]

    def spot_of(self, value: str, behind: bool = False) -> str:
        if value in BANDS:
            return spot_in_band(self.fight, self.origin, BANDS[value], behind)
        return value if value in self.fight.state.spots else self.fight.state.units[value].spot

    def choices(self) -> Iterator[Choice]:
        state = self.fight.state
        company: dict[str, list[Unit]] = {spot: [] for spot in state.spots if is_named(spot)}
        for unit in state.units.values():
            if unit.status in ("active", "dormant") and not unit.hidden:
                company.setdefault(unit.spot, []).append(unit)
        for spot in sorted(company, key=lambda spot: (self._band(spot), not company[spot])):
            names = [unit.name if unit.kind == "spark" else unit.handle for unit in company[spot]]
            who = ", ".join(names[:5] + ["…"] * (len(names) > 5)) or "empty"
            first = company[spot][0] if company[spot] else None
            label = spot if is_named(spot) or first is None else f"{first.label}'s spot"
            yield Choice(spot, label, f"{self._band(spot)} · {who}", first.handle if first else "", self._fault(spot))
        if self.bands:
            for band in (Band.NEAR, Band.FAR, Band.BEYOND):
                if self.nearest <= band <= self.furthest:
                    yield Choice(band.id, f"A new spot, {band}")

    def resolve(self, word: str) -> Choice:
        state, name = self.fight.state, slug(word)
        if self.bands and name in BANDS:
            return Choice(name, name, warning=self._band_fault(name, BANDS[name]))
        if name in state.spots:
            return Choice(name, name, warning=self._fault(name))
        if name not in state.units and all(
            slug(unit.name).casefold() != name.casefold() for unit in state.units.values()
        ):
            raise unknown("place", word, [*state.spots, *state.units, *(BANDS if self.bands else ())])
        unit = self.fight.unit(word)
        return Choice(unit.handle, unit.label, unit=unit.handle, warning=self._fault(unit.spot))

    def _band(self, spot: str) -> Band:
        return band_between(self.fight.state, self.origin, spot)

    def _fault(self, spot: str) -> str:
        return self._band_fault(spot if is_named(spot) else "that place", self._band(spot))

    def _band_fault(self, name: str, band: Band) -> str:
        reaches = self.nearest <= band <= self.furthest
        return "" if reaches else f"out of range: {name} is {band}, not {reach_text(self.nearest, self.furthest)}"


class Location:
    """The `BAND [behind] [from=UNIT]` or `at PLACE` that ends an `add` or a `place`."""

    def __init__(self, fight: Fight, behind: bool) -> None:
        """Takes its words from the end of the command, before the others are read."""
        self._fight, self._behind = fight, behind
        words = fight.args.words
        at = len(words) > 1 and slug(words[-2]) == "at"
        self.words = [words.pop()] if at or (words and slug(words[-1]) in BANDS) else []
        if at:
            words.pop()

    def spot(self, prompt: str) -> str:
        fight = self._fight
        viewer = fight.unit_option("from") or fight.state.viewpoint()
        places = Places(fight, viewer.spot if viewer else SQUAD_SPOT, bands=True)
        prompt += f", as seen from {viewer.name}?" if viewer else "?"
        value = fight.run.choose(Pick("where", prompt, automatic=False), self.words, places)
        if value not in BANDS:
            fight.args.say("at", *fight.args.unsay())
        return places.spot_of(value, self._behind)
