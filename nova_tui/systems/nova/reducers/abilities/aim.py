"""Whom an ability reaches, and the questions by which it is aimed."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from nova_tui.core import limits
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import NONE, Choice, Pick, Q, Subject
from nova_tui.core.text import titled
from nova_tui.systems.nova.blocks import Ability, Band, Mod
from nova_tui.systems.nova.figures import sheets, sums
from nova_tui.systems.nova.names import AbilityKey, ConditionName
from nova_tui.systems.nova.ranges import band
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.menus import HOSTILE_TARGETS, Fault, Units, in_play, no_fault, out_of_reach
from nova_tui.systems.nova.reducers.movement.place_menus import Places
from nova_tui.systems.nova.state import Kind, State, Unit


class Aim:
    """Finds an ability's targets, and asks for them.

    `firing_mod` is the mod whose listener is running, if any. `typed` is set for the `use` command, whose remaining
    words are the targets.
    """

    def __init__(
        self, fight: Fight, user: Unit, ability: Ability, firing_mod: Mod | None = None, typed: bool = False
    ) -> None:
        self.fight, self.ability, self.firing_mod, self.typed = fight, ability, firing_mod, typed
        self._first_state = fight.state
        self.flags: set[str] = set()
        self.name = (firing_mod or ability).name
        #: The key of the ability's main question.
        self.key = AbilityKey((firing_mod or ability).id)
        #: Names an ability that interrupts another's command, and is still for this Spark's player to aim.
        self.occasion = "Supernova" if ability.kind == "supernova" else ""
        #: What set the ability off, in words that the players may read. It is added to each prompt.
        self.cause = ""
        self._user = user
        self._asked = False

    @cached_property
    def figures(self) -> sheets.Figures:
        """The ability's numbers. They are worked out lazily, since most listeners never ask for them."""
        return sheets.Figures(self._first_state, self._user, self.ability)

    @property
    def state(self) -> State:
        return self.fight.run.state

    @property
    def user(self) -> Unit:
        """The unit that has the ability, as it is now: a Spark, or any unit whose keyword or move this is."""
        return self.fight.now(self._user)

    def mod(self, behaviour: str) -> Mod | None:
        return next((mod for mod in self.figures.mods if mod.behaviour == behaviour), None)

    def number(self, name: str) -> int:
        return self.figures.number(name)

    # Who is where

    def reaches(self, unit: Unit) -> bool:
        return self.ability.nearest <= band(self.state, self.user, unit) <= self.figures.reach

    def why_not_reach(self, unit: Unit) -> str:
        return out_of_reach(self.state, self.user, unit, self.figures.reach, self.ability.nearest)

    def unharmed(self, from_its_spot: bool = False) -> Fault:
        """A function for `futile`, which says why the ability's Harm would do nothing to an enemy or an object."""
        if "harm" not in self.figures.formulas or not self.fight.on_screen:
            return no_fault
        state, user, harm = self.state, self.user, self.figures.sum("harm")
        return lambda unit: why_unharmed(state, unit, harm, unit if from_its_spot else user)

    def in_range(self) -> list[Unit]:
        return [enemy for enemy in self.state.enemies if self.reaches(enemy)]

    def at(self, *spots: str) -> list[Unit]:
        return [enemy for enemy in self.state.enemies if enemy.spot in spots]

    def close_to(self, *units: Unit) -> list[Unit]:
        """The other enemies in these units' spots (R2)."""
        handles, spots = _handles(units), [self.fight.now(unit).spot for unit in units]
        return [enemy for enemy in self.at(*spots) if enemy.handle not in handles]

    def met(self, arrivals: Sequence[Unit], enemies: Iterable[Unit]) -> list[Unit]:
        """The `enemies` that have just arrived; or all of them, if the user is among the arrivals."""
        handles = _handles(arrivals)
        return [enemy for enemy in enemies if enemy.handle in handles or self.user.handle in handles]

    def with_condition(self, name: ConditionName) -> list[Unit]:
        return [enemy for enemy in self.state.enemies if enemy.has(name)]

    def owned(self, kind: Kind) -> list[Unit]:
        """The user's own Thralls, decoys or hazards."""
        return [unit for unit in self.state.standing(kind) if unit.owner == self.user.handle]

    def allies(self) -> list[Unit]:
        """The other awake Sparks."""
        return [ally for ally in self.state.awake if ally.handle != self.user.handle]

    @property
    def skips_objects(self) -> bool:
        """Whether objects are left out, as they are for a passive or a mod that fires by itself."""
        return not self.typed and (self.firing_mod is not None or self.ability.kind == "passive")

    def objects_beside(self, *units: Unit) -> list[Unit]:
        handles, spots = _handles(units), {self.fight.now(unit).spot for unit in units}
        return [one for one in self.state.standing("object") if one.spot in spots and one.handle not in handles]

    # Questions

    def own(self, question: Q, target: Unit | None = None) -> Q:
        """The question marked as this ability's, so that it reaches the right player.

        Every question of an ability must pass through here. A player may read the prompt, so it must name the target by
        its `known_label`.
        """
        subject = Subject(self._user.handle, self.ability.id, target.handle if target else "")
        if self._user.kind != "spark":
            return evolve(question, subject=subject, for_gm=True)
        prompt = f"{question.prompt} ({self.cause})" if self.cause else question.prompt
        secret = f"({target.label})" if target and target.alias else ""
        return evolve(question, prompt=prompt, secret=secret, subject=subject, occasion=self.occasion)

    def words(self, count: int | None = None) -> list[str] | None:
        """Takes the next words of a `use`. A triggered ability gets None, and is answered by `key=`."""
        self._asked = True
        return self.fight.args.take(count) if self.typed else None

    def targets(
        self,
        fault: Fault = no_fault,
        kinds: Sequence[Kind] = ("enemy",),
        spreads: bool = False,
        up_to: bool = False,
        repeats: bool = False,
        futile: Fault | None = None,
    ) -> list[Unit]:
        """Asks for targets in range. If the ability `spreads`, any further words are left for `around`.

        `futile` says why a target would be wasted. By default that is one which the ability's Harm cannot hurt.
        """
        most = self.number("targets")
        words = self.words(most if spreads else None)
        if not most and not words:
            return []
        if repeats:
            limits.within(range(most), limits.LIST_LENGTH, self.name, "targets")
        menu = Units(
            self.fight,
            self._with_objects(kinds),
            lambda unit: fault(unit) or self.why_not_reach(unit),
            viewer=self.user,
            futile=futile or self.unharmed(),
        )
        if words == [] and self._has_no_target(menu):
            words = [NONE]
        # On screen a lone candidate is listed with those out of range, so that the GM can overrule.
        shown = self.typed and self.fight.on_screen and (most == 1 or up_to)
        question = Pick(self.key, self._prompt(most, up_to), most=most, repeats=repeats, automatic=not shown)
        picked = menu.pick(self.own(question), words)
        if self.fight.on_screen and 0 < len(picked) < most and not up_to:
            self._mention_unused_targets(question, menu, picked)
        return standing(picked)

    def choose(
        self,
        key: str,
        prompt: str,
        among: Iterable[Unit],
        most: int = 1,
        optional: bool = False,
        target: Unit | None = None,
        futile: Fault = no_fault,
    ) -> list[Unit]:
        """Asks for a further choice of units, which is answered by `key=`."""
        candidates = list(among)
        kinds = tuple(dict.fromkeys(unit.kind for unit in candidates)) or ("enemy", "spark")
        question = self.own(Pick(key, prompt, most=most, optional=optional), target)
        picked = self._menu(kinds, candidates, self.name, futile).pick(question)
        return [unit for unit in picked if unit.standing or unit in candidates]

    def area(
        self, computed: Iterable[Unit], unticked: Sequence[Unit] | None = None, kinds: Sequence[Kind] = ("enemy",)
    ) -> list[Unit]:
        """The units in an area, which the rules work out and the GM may edit (R2).

        `unticked` are offered besides. By default they are the objects in range.
        """
        ticked = {unit.handle: unit for unit in computed}
        kinds = self._with_objects(kinds)
        if unticked is None:
            unticked = [one for one in self.state.standing("object") if self.reaches(one)]
        if self._asked:
            key, prompt, words = "area", f"{self.name} also hits", self.words() or None
        else:
            key, prompt, words = self.key, f"{self.name} affects", self.words()
        menu = self._menu(kinds, [*ticked.values(), *unticked], self.name)
        picked = menu.pick(self.own(Pick(key, prompt, most=limits.UNITS, ticked=tuple(ticked))), words)
        # An unedited set is not stored with the step, so the order in which it was ticked must not matter.
        return standing(ticked.values() if _handles(picked) == set(ticked) else picked)

    def area_at(self, *spots: str) -> list[Unit]:
        return self.area(self.at(*spots), [one for one in self.state.standing("object") if one.spot in spots])

    def around(self, *targets: Unit) -> list[Unit]:
        """The area Close to some targets."""
        return self.area(self.close_to(*targets), self.objects_beside(*targets)) if targets else []

    def place(self, most: int = 1) -> list[str]:
        places = Places(self.fight, self.user.spot, self.figures.reach, self.ability.nearest, bands=True)
        likely = places.nearest_enemy_spot() if self.fight.on_screen else ""
        question = Pick(self.key, f"{self.name} to where?", most=most, automatic=False, likely=likely)
        return places.pick(self.own(question), self.words(most))

    def other_place(
        self, key: str, prompt: str, furthest: Band, nearest: Band = Band.CLOSE, target: Unit | None = None
    ) -> str | None:
        places = Places(self.fight, self.user.spot, furthest, nearest, bands=True)
        return next(iter(places.pick(self.own(Pick(key, prompt, optional=True), target))), None)

    def option(
        self, key: str, prompt: str, choices: Iterable[Choice], optional: bool = False, target: Unit | None = None
    ) -> str:
        """Asks for one of `choices`; "" if declined. The command's next word answers it if `key` is the main key."""
        words = self.words(1) if key == self.key else None
        question = self.own(Pick(key, prompt, tuple(choices), optional=optional), target)
        return next(iter(self.fight.run.pick(question, words)), "")

    def _mention_unused_targets(self, question: Pick, menu: Units, picked: list[Unit]) -> None:
        """Points out targets left unused. Not with a lone enemy in range, which takes every repeatable hit (R17)."""
        legal = {one.value for one in menu.choices() if not (one.warning or one.never_default or one.futile)}
        if legal - _handles(picked) or (question.repeats and len(legal) > 1):
            what = "hits" if question.repeats else "targets"
            self.fight.run.mention_lapse(f"{self.name} uses only {len(picked)} of its {question.most} {what}")

    def _has_no_target(self, menu: Units) -> bool:
        """Whether a script should skip a question with no candidates. The screen lists those out of range instead."""
        is_script = not (self.fight.on_screen or self.fight.run.context.chooser)
        unanswered = is_script and self.fight.args.options.peek(self.key) is None
        return unanswered and all(choice.warning or choice.never_default for choice in menu.choices())

    def _with_objects(self, kinds: Sequence[Kind]) -> Sequence[Kind]:
        return HOSTILE_TARGETS if tuple(kinds) == ("enemy",) and not self.skips_objects else kinds

    def _prompt(self, most: int, up_to: bool) -> str:
        if most == 1:
            return f"{self.name} on whom?"
        return f"{self.name} on up to {most} targets" if up_to else f"{self.name} on {most} targets"

    def _menu(self, kinds: Sequence[Kind], candidates: Iterable[Unit], what: str, futile: Fault = no_fault) -> Units:
        handles = _handles(candidates)

        def fault(unit: Unit) -> str:
            return "" if unit.handle in handles else f"{unit.label} is not a target for {what}"

        def shows(unit: Unit) -> bool:
            return in_play(unit) or unit.handle in handles

        return Units(self.fight, kinds, fault, shows, viewer=self.user, futile=futile)


def why_unharmed(state: State, unit: Unit, harm: sheets.Sum, origin: Unit) -> str:
    if unit.kind not in HOSTILE_TARGETS:
        return ""
    if origin.spot == unit.spot and unit.block.having("flight"):
        return "0 Harm: Flight"
    # Most units have nothing that could stop Harm, and a list may hold 200 of them.
    is_exposed = harm.value and unit.max_health and not (unit.conditions or state.granters)
    if is_exposed or sums.taken(state, unit, harm, origin, None).value:
        return ""
    if unit.has("immune"):
        return "0 Harm: Immune"
    return "0 Harm: Protect" if harm.value and unit.max_health else "0 Harm"


def already(condition: ConditionName) -> Fault:
    """A function for `futile`, for an ability that only gives a condition."""
    return lambda unit: f"already {titled(condition)}" if unit.has(condition) else ""


def standing(units: Iterable[Unit]) -> list[Unit]:
    """The units that are standing. The GM may overrule the warning and target a fallen unit, but to no effect."""
    return [unit for unit in units if unit.standing]


def _handles(units: Iterable[Unit]) -> set[str]:
    return {unit.handle for unit in units}
