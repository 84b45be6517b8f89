"""How NOVA's players give commands of their own. `core/player_rules.py` says what each method is for."""

import re
from collections.abc import Callable, Container, Iterator, Sequence

from nova_tui.core.actions import Action
from nova_tui.core.display import LogLine
from nova_tui.core.events import Event
from nova_tui.core.immutable import evolve
from nova_tui.core.player_rules import HEALTH_PER_QUARTER, Replay
from nova_tui.core.questions import Choice, Pick, Question
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova import players, sheets
from nova_tui.systems.nova.apply import apply
from nova_tui.systems.nova.blocks import Band
from nova_tui.systems.nova.ranges import band, is_named
from nova_tui.systems.nova.reducers import legal
from nova_tui.systems.nova.sparks.scorch_drops import DROP_OFFERS
from nova_tui.systems.nova.state import Ends, Offer, State, Unit, Until

#: The GM names what an enemy Disrupts (R37).
_GM_QUESTIONS = ("disrupt",)


class NovaPlayerRules:
    #: Naming a place is left to the GM, and a tap claims one drop.
    unasked = frozenset({"spot", "number"})
    gm_flags: frozenset[str] = frozenset()

    def known(self, state: State) -> State:
        public, handles = players.public(state), self.handles(state)
        known_as = {real: handle for handle, real in handles.items()}
        units = {handle: _playable(unit, state.units[handles[handle]]) for handle, unit in public.units.items()}
        return evolve(
            public,
            units=units,
            offers=tuple(sorted(_offers(state, known_as), key=lambda offer: (offer.spark, offer.ability))),
            tallies=dict(_tallies(state, known_as)),
            handles=tuple(units),
            aliases={handle: handle for handle in units},
        )

    def handles(self, state: State) -> dict[str, str]:
        return {state.aliases.get(handle, handle): handle for handle, unit in state.units.items() if not unit.hidden}

    def actions(self, known: State, handle: str) -> tuple[Action, ...]:
        thralls = (thrall for thrall in known.standing("thrall") if thrall.owner == handle)
        thrall_moves = (
            evolve(move, label=f"Move {thrall.label}")
            for thrall in thralls
            for move in legal.actions(known, thrall.handle)
            if not move.blocked
        )
        return (*legal.actions(known, handle), *thrall_moves)

    def squad_ranges(self, known: State, handle: str) -> dict[str, list[str]]:
        names: dict[Band, list[str]] = {reach: [] for reach in Band}
        for spark in known.sparks:
            if spark.handle != handle:
                names[band(known, known.units[handle], spark)].append(spark.name)
        return {str(reach): there for reach, there in names.items() if there}

    def preview(self, known: State, events: Sequence[Event], replay: Replay[State]) -> tuple[LogLine, ...]:
        lines = []
        for event in events:
            lines.append(self.foresee(known, event))
            known = apply(known, event)
        return tuple(filter(None, lines))

    def occasion(self, state: State, question: Question) -> tuple[State, Action] | None:
        """A Supernova's first question. The known state has the Supernova on offer, so that `use` breaks no rule."""
        known = self.known(state)
        spark = known.units[state.aliases.get(question.subject.unit, question.subject.unit)]
        ability = spark.sheet.ability(question.subject.ability)
        if ability is None or ability.kind != "supernova" or question.key != ability.id or question.repeat:
            return None
        offer = Offer(ability.id, spark.handle, ability.name, Until())
        text = sheets.Figures(known, spark, ability).text()
        action = Action(f"use {ability.id} by={spark.handle}", question.occasion, text=text)
        return evolve(known, offers=(*known.offers, offer)), action

    def foresee(self, known: State, event: Event) -> LogLine | None:
        match event:
            case e.HealthChanged(cause="harm" | "loss") if known.units[event.unit].kind == "enemy" and event.after:
                return _harm_line(known.units[event.unit], event)
            case e.Raised():
                return LogLine(f"{known.label(event.unit)} rises as a Thrall", "heal")
            case e.ConditionEnded() if event.condition.until.ends == Ends.AURA:
                # Enemies have no Auras in a known state, so every effect of one would seem to end.
                return None
        return players.narrate(known, event)

    def lasting_value(self, known: State, choice: Choice) -> str:
        """The players number the unnamed spots differently, so such a spot goes by a unit that stands there."""
        return choice.unit if choice.value in known.spots and not is_named(choice.value) else choice.value

    def answerer(self, state: State, events: Sequence[Event], question: Question, actor: str) -> str:
        if question.for_gm or question.key in _GM_QUESTIONS or not (actor or question.occasion):
            return ""
        return question.subject.unit if question.subject.ability else actor

    def reword(self, state: State, question: Question, answerer: str) -> Question:
        rename = _renamer(state)
        question = evolve(question, prompt=rename(question.prompt), secret="")
        if not isinstance(question, Pick):
            return question
        known_spots = players.public(state).spots
        choices = (
            Choice(
                choice.value,
                rename(choice.label),
                rename(_detail(state, choice, state.units[answerer])),
                warning=rename(choice.warning),
            )
            for choice in question.choices
            if not _is_secret(state, choice, known_spots)
        )
        return evolve(question, choices=tuple(choices))


def _playable(known: Unit, real: Unit) -> Unit:
    if known.kind != "enemy":
        return evolve(known, owner=real.owner)
    return evolve(known, health=known.health * HEALTH_PER_QUARTER, max_health=known.max_health * HEALTH_PER_QUARTER)


def _offers(state: State, known_as: dict[str, str]) -> Iterator[Offer]:
    rename, drops = _renamer(state), state.drops.seen
    for offer in state.offers:
        if offer.target and offer.target not in known_as:
            continue
        if offer.ability in DROP_OFFERS and not (drops.fuel or drops.health):
            continue
        yield evolve(offer, text=rename(offer.text), target=known_as.get(offer.target, ""))


def _tallies(state: State, known_as: dict[str, str]) -> Iterator[tuple[str, int]]:
    """What has been used up this turn, round or fight. They are never shown, but decide what is legal."""
    for key, count in state.tallies.items():
        span, what, *whose = key.split(":")
        if all(handle in known_as or handle not in state.handles for handle in whose):
            yield ":".join((span, what, *(known_as.get(handle, handle) for handle in whose))), count


def _harm_line(enemy: Unit, event: e.HealthChanged) -> LogLine:
    why = f"{event.why}: " if event.why else ""
    working = f" ({event.sum})" if event.sum else ""
    deed = f"{event.amount} Harm to {enemy.label}" if event.cause == "harm" else f"{enemy.label} loses {event.amount}"
    return LogLine(f"{why}{deed}{working}", "harm")


def _is_secret(state: State, choice: Choice, known_spots: Container[str]) -> bool:
    if choice.value in state.spots and is_named(choice.value):
        return choice.value not in known_spots
    return choice.unit in state.units and state.units[choice.unit].hidden


def _detail(state: State, choice: Choice, viewer: Unit) -> str:
    unit = state.units.get(choice.unit)
    if unit is None or unit.kind != "enemy" or choice.value in state.spots:
        return choice.detail
    return f"{players.health_word(unit.health, unit.max_health)} · {band(state, viewer, unit)}"


def _renamer(state: State) -> Callable[[str], str]:
    """Rewrites the GM's labels and handles in a text as the players'."""
    names: dict[str, str] = {}
    for unit in state.units.values():
        known = players.as_named(state, unit)
        if not unit.hidden and (known.label, known.handle) != (unit.label, unit.handle):
            names |= {unit.label: known.label, unit.handle: known.handle}
    if not names:
        return str
    pattern = re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?![\w-])")
    return lambda text: pattern.sub(lambda match: names[match[0]], text)
