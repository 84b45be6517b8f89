"""Finds the units that each aim of a line means, and asks where there is a choice."""

from collections.abc import Sequence
from functools import partial

from nova_tui.core.questions import Pick
from nova_tui.core.text import titled
from nova_tui.systems.nova.effects.model import Effect, Whom
from nova_tui.systems.nova.effects.words import ALL, effect_name
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.names import typed_condition
from nova_tui.systems.nova.ranges import band
from nova_tui.systems.nova.reducers.abilities.aim import standing
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.menus import Units, no_fault
from nova_tui.systems.nova.state import FRIENDS, Kind, Unit

_SPARKS_ALLIES: tuple[Kind, ...] = ("spark", "ally")


class Targets:
    """Finds the targets for one playing of a line, and remembers what `it`, `them` and `there` mean.

    `it` starts as whoever set the line off. With `edits_areas`, the GM may edit a set that is worked out (R2).
    """

    def __init__(self, cast: Cast, it: Sequence[Unit] = (), edits_areas: bool = False) -> None:
        self._cast, self._edits_areas = cast, edits_areas
        self._first = self._it = self._them = self._last = list(it)
        self.began_at = cast.user.spot
        #: The step of `began_at`, since an unnamed spot is forgotten once the user has left it.
        self._began_step = cast.state.spots[self.began_at]
        #: The place that was picked, while it is the last aim.
        self._place = ""
        self._has_asked = False
        #: Whether the command's words still line up with the questions to come.
        self._takes_words = cast.typed

    @property
    def there(self) -> str:
        """The last place that was picked, or else where `it` stands; "" if there is neither."""
        if self._place in self._cast.state.spots:
            return self._place
        return self._cast.fight.now(self._it[0]).spot if self._it else ""

    def find(self, effect: Effect, later: Sequence[Effect]) -> list[Unit]:
        """An effect's targets as they are now, the fallen included. `later` are the effects after this one."""
        whom, user = effect.to or Whom("me"), self._cast.user
        match whom.kind:
            case "me":
                found = [user]
            case "helped":
                found = [unit for unit in self._first if sums.same_side(user, unit)] or [user]
            case "victim":
                found = self._first
            case "it" | "them":
                found = self._it if whom.kind == "it" else self._them
            case "same":
                found = self._at_place(effect) if self._last is self._it and self._place else self._last
            case "place":
                self._place = next(iter(self._asker(effect, whom, later).place()), "")
                found = self._it = self._them = self._at_place(effect)
            case "units":
                found = self._them = (
                    self._choose(effect, whom, later) if whom.chosen else self._all(effect, whom, later)
                )
                if not whom.where:
                    self._it, self._place = found, ""
        if effect.to and whom.kind != "same":
            self._last = found
        return [self._cast.fight.now(unit) for unit in found]

    def forget(self) -> None:
        """Clears the targets after a reminder, so that the effects which keep its aim do nothing either."""
        self._it = self._them = self._last = []
        self._place = ""

    def matching(self, effect: Effect, whom: Whom) -> list[Unit]:
        """All the units in range that an aim describes."""
        if whom.kind == "them":
            return self._them
        reaches = self._cast.narrowed(whom).reaches
        candidates = self._cast.state.standing(*self._kinds(effect, whom))
        return [unit for unit in candidates if reaches(unit) and not self._fault(whom, unit)]

    def _all(self, effect: Effect, whom: Whom, later: Sequence[Effect]) -> list[Unit]:
        found = self.matching(effect, whom)
        if not self._edits_areas or (whom.where and not self._spots(whom)):
            return found
        asker = self._asker(effect, whom, later)
        objects = [one for one in asker.state.standing("object") if asker.reaches(one) and not self._fault(whom, one)]
        return asker.area(found, objects, self._kinds(effect, whom))

    def _choose(self, effect: Effect, whom: Whom, later: Sequence[Effect]) -> list[Unit]:
        asker, kinds = self._asker(effect, whom, later), self._kinds(effect, whom)
        if asker.user.kind != "spark":
            return self._choose_for_gm(asker, effect, whom)
        leaves_words = asker.number("targets") == 1 and any(map(self._asks, later))
        futile = None if effect.kind == "harm" and effect.number == "harm" and not later else no_fault
        return asker.targets(partial(self._fault, whom), kinds, leaves_words, whom.up_to, futile=futile)

    def _choose_for_gm(self, asker: Cast, effect: Effect, whom: Whom) -> list[Unit]:
        """Asks the GM for the targets of a stat block's line.

        A script that names nobody gets the nearest units, since in 1.1 the line was a reminder and asked nothing.
        """
        fight, most = asker.fight, asker.number("targets")
        nearest = sorted(self.matching(effect, whom), key=partial(band, fight.state, asker.user))[:most]
        fallback = tuple(unit.handle for unit in nearest) if fight.in_script else None
        menu = Units(
            fight,
            self._kinds(effect, whom),
            lambda unit: self._fault(whom, unit) or asker.why_not_reach(unit),
            viewer=asker.user,
        )
        question = Pick(asker.key, f"{asker.user.label}: {effect}. Who?", most=most, ticked=fallback)
        return standing(menu.pick(asker.own(question), asker.words(most) or None)) if most else []

    def _asker(self, effect: Effect, whom: Whom, later: Sequence[Effect]) -> Cast:
        """The Cast that asks for one aim.

        The command's words answer the choices in order, and then the last area. A key is answered either by words or
        by `key=`, never by both, so a question that cannot take words has a key of its own.
        """
        cast, is_last = self._cast, not any(map(self._asks, later))
        asker = cast.narrowed(whom)
        asker.typed = self._takes_words and (whom.chosen or is_last)
        if (self._has_asked or not is_last) and effect.kind != "go":
            # The line's questions would otherwise all read the same.
            asker.name = f"{cast.name}'s {effect_name(effect.kind)}"
        if not whom.chosen:
            asker.ask_as(("area" if self._has_asked else cast.key) if is_last else "group")
        elif self._has_asked and not asker.typed:
            asker.ask_as("next-target")
        if whom.chosen:
            self._has_asked = True
            self._takes_words = self._takes_words and (whom.kind == "place" or asker.number("targets") == 1)
        return asker

    def _asks(self, effect: Effect) -> bool:
        whom = effect.to
        return whom is not None and (whom.chosen or (whom.kind == "units" and self._edits_areas))

    def _at_place(self, effect: Effect) -> list[Unit]:
        return self.matching(effect, Whom(count=ALL, where="there")) if self._place else []

    def _anchors(self, whom: Whom) -> list[Unit]:
        return [self._cast.fight.now(unit) for unit in {"it": self._it, "them": self._them}.get(whom.where, [])]

    def _spots(self, whom: Whom) -> list[str]:
        if whom.where in ("it", "them"):
            return [unit.spot for unit in self._anchors(whom)]
        steps, there = self._cast.state.spots, self.there
        if whom.where == "there" or not there:
            return [there] if there else []
        low, high = sorted((self._began_step, steps[there]))
        return [spot for spot, step in steps.items() if low < step < high]

    def _kinds(self, effect: Effect, whom: Whom) -> tuple[Kind, ...]:
        user = self._cast.user
        own = _SPARKS_ALLIES if user.kind == "spark" else sums.helps(user)
        match whom.side:
            case "enemies":
                return ("enemy",)
            case "allies":
                return own
            case "units":
                return ("enemy", *FRIENDS)
            case "sparks" if user.kind == "spark":
                return ("spark",)
            case "sparks":
                # An enemy that has joined the squad turns its hostile effects on its old side.
                return sums.foes(user) if effect.hostile else FRIENDS
        if others := [unit for unit in self._anchors(whom) if unit.handle != user.handle]:
            return sums.helps(others[0])
        return sums.foes(user) if effect.hostile else own

    def _fault(self, whom: Whom, unit: Unit) -> str:
        user = self._cast.user
        # As in the book, an enemy's area leaves out the enemy itself.
        if unit.handle == user.handle and (whom.other or (user.kind != "spark" and not whom.chosen)):
            return f"{self._cast.name} is for another"
        is_anchor = any(unit.handle == anchor.handle for anchor in self._anchors(whom))
        if whom.where and (is_anchor or unit.spot not in self._spots(whom)):
            return f"{unit.label} is not {Whom(where=whom.where).description(plural=False)}"
        return why_not_described(whom, unit)


def why_not_described(whom: Whom, unit: Unit) -> str:
    if whom.injured and not unit.injured:
        return f"{unit.label} is not injured"
    return f"{unit.label} is not {titled(whom.tag)}" if whom.tag and not unit.has(typed_condition(whom.tag)) else ""
