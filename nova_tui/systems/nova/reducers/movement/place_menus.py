"""Choosing a place: by a spot's name, by a unit that stands there, or as a new spot in a band."""

from collections.abc import Callable, Iterator, Sequence

from attrs import frozen

from nova_tui.core.questions import Choice, Pick
from nova_tui.core.text import slug, unknown
from nova_tui.core.unit_keys import LETTERS, SPARE_PREFIX
from nova_tui.systems.nova.blocks import BANDS, Band
from nova_tui.systems.nova.ranges import band_between, is_named, reach_text
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.menus import is_called
from nova_tui.systems.nova.reducers.movement.places import spot_in_band
from nova_tui.systems.nova.state import SQUAD_SPOT, Unit

#: How many of the units at a spot its choice lists by name.
_NAMED = 5
#: A place is picked by the key of any unit there. New spots and named spots also need keys of their own, so they take
#: the letters that units get last.
_BAND_LETTERS = {Band.NEAR: "n", Band.FAR: "x", Band.BEYOND: "z"}
_NAMED_SPOT_LETTERS = [letter for letter in reversed(LETTERS) if letter not in _BAND_LETTERS.values()]


@frozen
class Places:
    """A place is a spot's name or a unit that stands there; with `bands`, also a new spot in a band."""

    fight: Fight
    origin: str = SQUAD_SPOT
    furthest: Band = Band.BEYOND
    nearest: Band = Band.CLOSE
    bands: bool = False
    #: Why a place that is this many bands away cannot be reached, or "".
    too_far: Callable[[int], str] = lambda bands: ""

    def pick(self, question: Pick, words: Sequence[str] | None = None) -> list[str]:
        return [self.spot_of(value) for value in self.fight.run.pick(question, words, self)]

    def spot_of(self, value: str, behind: bool = False) -> str:
        if value in BANDS:
            return spot_in_band(self.fight, self.origin, BANDS[value], behind)
        return value if value in self.fight.state.spots else self.fight.state.units[value].spot

    def nearest_enemy_spot(self) -> str:
        """The nearest spot in range that has an enemy; "" if there is none."""
        spots = dict.fromkeys(enemy.spot for enemy in self.fight.state.standing("enemy"))
        return min((spot for spot in spots if not self._fault(spot)), key=self._band, default="")

    def choices(self) -> Iterator[Choice]:
        state = self.fight.state
        company: dict[str, list[Unit]] = {spot: [] for spot in state.spots if is_named(spot)}
        letters = dict(zip(company, _NAMED_SPOT_LETTERS, strict=False))
        for unit in state.units.values():
            if unit.status in ("active", "dormant") and not unit.hidden:
                company.setdefault(unit.spot, []).append(unit)
        for spot in sorted(company, key=lambda spot: (self._band(spot), not company[spot])):
            yield self._spot_choice(spot, company[spot], self._key(letters.get(spot, "")))
        if self.bands:
            for band, letter in _BAND_LETTERS.items():
                if self.nearest <= band <= self.furthest:
                    yield Choice(band.id, f"A new spot, {band}", warning=self.too_far(int(band)), key=self._key(letter))

    def resolve(self, word: str) -> Choice:
        state, name = self.fight.state, slug(word)
        if self.bands and name in BANDS:
            return Choice(name, name, warning=self._band_fault(name, BANDS[name]))
        if name in state.spots:
            return Choice(name, name, warning=self._fault(name))
        if name not in state.units and not is_called(state, word):
            raise unknown("place", word, [*state.spots, *state.units, *(BANDS if self.bands else ())])
        unit = self.fight.unit(word)
        return Choice(unit.handle, unit.label, unit=unit.handle, warning=self._fault(unit.spot))

    def _spot_choice(self, spot: str, company: list[Unit], key: str) -> Choice:
        label, detail = spot_wording(spot, self._band(spot), company)
        if not company and any(unit.spot == spot and unit.standing for unit in self.fight.state.units.values()):
            detail = f"{self._band(spot)} · only hidden units"
        handles = tuple(unit.handle for unit in company)
        return Choice(spot, label, detail, handles[0] if handles else "", self._fault(spot), key=key, company=handles)

    def _key(self, letter: str) -> str:
        """A place's key: the letter, with a prefix if a unit's key begins with it. Hidden units' keys do not count."""
        state = self.fight.state
        keys = (state.keys.get(handle, "") for handle, unit in state.units.items() if not unit.hidden)
        return SPARE_PREFIX + letter if letter and any(key.startswith(letter) for key in keys) else letter

    def _band(self, spot: str) -> Band:
        return band_between(self.fight.state, self.origin, spot)

    def _fault(self, spot: str) -> str:
        return self._band_fault(spot if is_named(spot) else "that place", self._band(spot))

    def _band_fault(self, name: str, band: Band) -> str:
        if self.nearest <= band <= self.furthest:
            return self.too_far(int(band))
        if band == Band.CLOSE and self.furthest == Band.BEYOND:
            return f"{name} is already Close"
        return f"out of range: {name} is {band}, not {reach_text(self.nearest, self.furthest)}"


def spot_wording(spot: str, band: Band, company: Sequence[Unit]) -> tuple[str, str]:
    """The label and the detail of a spot's choice."""
    names = [unit.label for unit in company]
    if len(names) > _NAMED + 1:
        names[_NAMED:] = [f"{len(names) - _NAMED} more"]
    label = f"{company[0].label}'s spot" if company and not is_named(spot) else spot
    return label, f"{band} · {', '.join(names) or 'empty'}"


class Location:
    """The `BAND [behind] [from=UNIT]` or `at PLACE` that ends an `add` or a `place`."""

    def __init__(self, fight: Fight, behind: bool) -> None:
        """Takes the location's words from the end of the command, before the other words are read."""
        self._fight, self._behind = fight, behind
        words = fight.args.words
        _join_place_name(fight, words)
        at = len(words) > 1 and slug(words[-2]) == "at"
        self.words = [words.pop()] if at or (words and slug(words[-1]) in BANDS) else []
        if at:
            words.pop()

    def spot(self, prompt: str) -> str:
        fight = self._fight
        origin = fight.unit_option("from")
        viewer = origin or fight.state.viewpoint()
        places = Places(fight, viewer.spot if viewer else SQUAD_SPOT, bands=True)
        prompt += f", as seen from {viewer.name}?" if viewer else "?"
        value = fight.run.choose(Pick("where", prompt, automatic=False), self.words, places)
        if value not in BANDS:
            fight.args.say("at", *fight.args.unsay())
            # The screen adds from= before it knows whether a band or a place will be picked.
            if origin and self.words and not fight.run.context.again:
                fight.remind(f"from={origin.handle} changes nothing: it goes with a band, not with a place")
        if self._behind and BANDS.get(value, Band.CLOSE) == Band.CLOSE:
            fight.remind("behind changes nothing: it goes with Near, Far or Beyond")
        return places.spot_of(value, self._behind)


def _join_place_name(fight: Fight, words: list[str]) -> None:
    """Makes one word of a place's name after `at`, as in `at old gate`."""
    for index, word in enumerate(words[:-2]):
        name = " ".join(words[index + 1 :])
        if slug(word) == "at" and (slug(name) in fight.state.spots or is_called(fight.state, name)):
            words[index + 1 :] = [name]
            return
