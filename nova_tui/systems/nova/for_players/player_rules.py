"""How NOVA's players give commands of their own. `core/player_rules.py` says what each method is for."""

from collections.abc import Container, Iterator, Sequence

from nova_tui.core.actions import Action
from nova_tui.core.display import LogLine
from nova_tui.core.events import Event
from nova_tui.core.immutable import evolve
from nova_tui.core.player_rules import HEALTH_PER_QUARTER, Replay
from nova_tui.core.questions import Choice, Pick, Question
from nova_tui.core.text import titled
from nova_tui.systems.nova.blocks import Attack, Band, StatBlock
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.for_players import player_preview, players
from nova_tui.systems.nova.ranges import band, band_between, is_named
from nova_tui.systems.nova.reducers.enemies import activations
from nova_tui.systems.nova.reducers.movement.place_menus import spot_wording
from nova_tui.systems.nova.reducers.turns import legal
from nova_tui.systems.nova.sparks.scorch_drops import DROP_OFFERS
from nova_tui.systems.nova.state import Offer, State, Unit, Until

#: A known enemy attacks for no Harm. A Power that makes it strike then asks its questions, and fells nobody.
_UNKNOWN_BLOCK = StatBlock("", attacks=(Attack(0, Band.CLOSE),))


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

    def known_with_kills(self, before: State, now: State) -> State:
        known, handles = self.known(before), self.handles(before)
        units, known_now = dict(known.units), self.known(now).units
        for enemy in known.standing("enemy"):
            real = now.units.get(handles[enemy.handle])
            if real and real.status == "dead":
                units[enemy.handle] = player_preview.at_last_health(enemy)
            elif enemy.handle in known_now:
                # A list of targets must give the wounds that the players have just been told of.
                units[enemy.handle] = evolve(enemy, health=known_now[enemy.handle].health)
        return evolve(known, units=units)

    def handles(self, state: State) -> dict[str, str]:
        in_sight = (handle for handle, unit in state.units.items() if state.in_sight(unit))
        return {state.aliases.get(handle, handle): handle for handle in in_sight}

    def actions(self, known: State, handle: str) -> tuple[Action, ...]:
        spark = known.units[handle]
        return (*legal.actions(known, handle), *_followers_actions(known, spark), *_own_figures(spark))

    def squad_ranges(self, known: State, handle: str) -> dict[str, list[str]]:
        names: dict[Band, list[str]] = {reach: [] for reach in Band}
        for spark in known.sparks:
            if spark.handle != handle:
                names[band(known, known.units[handle], spark)].append(spark.name)
        return {str(reach): there for reach, there in names.items() if there}

    def preview(self, known: State, events: Sequence[Event], replay: Replay[State]) -> tuple[LogLine, ...]:
        return player_preview.preview(known, events, replay)

    def occasion(self, state: State, question: Question) -> tuple[State, Action] | None:
        """The state and the action in which a player tries out a Supernova; None for any but its first question.

        The state has the Supernova on offer, so that `use` breaks no rule.
        """
        known = self.known(state)
        spark = known.units[state.aliases.get(question.subject.unit, question.subject.unit)]
        ability = spark.sheet.ability(question.subject.ability)
        if ability is None or ability.kind != "supernova" or question.key != ability.id or question.repeat:
            return None
        offer = Offer(ability.id, spark.handle, ability.name, Until())
        text = sheets.Figures(known, spark, ability).text()
        action = Action(f"use {ability.id} by={spark.handle}", question.occasion, text=text)
        return evolve(known, offers=(*known.offers, offer)), action

    def lasting_value(self, known: State, choice: Choice) -> str:
        """A choice's value in any state. The players number unnamed spots differently, so a unit there stands in."""
        return choice.unit if choice.value in known.spots and not is_named(choice.value) else choice.value

    def answerer(self, state: State, events: Sequence[Event], question: Question, actor: str) -> str:
        if question.for_gm or not (actor or question.occasion):
            return ""
        return question.subject.unit if question.subject.ability else actor

    def reword(self, state: State, question: Question, answerer: str, real: bool = True) -> Question:
        question = evolve(question, secret="")
        if not isinstance(question, Pick):
            return question
        known_spots, viewer = players.public(state).spots, state.units[question.subject.unit or answerer]
        choices = (
            _told(state, evolve(choice, futile="") if real else choice, viewer)
            for choice in question.choices
            if not _is_secret(state, choice, known_spots)
        )
        return evolve(question, choices=tuple(choices))


def _playable(known: Unit, real: Unit) -> Unit:
    if known.kind != "enemy":
        return evolve(known, owner=real.owner)
    health, most = known.health * HEALTH_PER_QUARTER, known.max_health * HEALTH_PER_QUARTER
    return evolve(known, health=health, max_health=most, block=_UNKNOWN_BLOCK)


def _offers(state: State, known_as: dict[str, str]) -> Iterator[Offer]:
    drops = state.drops.seen
    for offer in state.offers:
        if offer.ability in DROP_OFFERS and not (drops.fuel or drops.health):
            continue
        if not offer.target:
            yield offer
        elif offer.target in known_as:
            # The offer's own text has the GM's name for the target.
            text = f"use {titled(offer.ability)} on {state.units[offer.target].known_label}"
            yield evolve(offer, text=text, target=known_as[offer.target])


def _tallies(state: State, known_as: dict[str, str]) -> Iterator[tuple[str, int]]:
    """The tallies that concern no hidden unit. They are never shown, but decide what is legal."""
    for key, count in state.tallies.items():
        span, what, *whose = key.split(":")
        if all(handle in known_as or handle not in state.handles for handle in whose):
            yield ":".join((span, what, *(known_as.get(handle, handle) for handle in whose))), count


def _followers_actions(known: State, spark: Unit) -> Iterator[Action]:
    """The actions of a Spark's Thralls, and of allies that go with it or with no Spark. Allies' Moves are secret."""
    for thrall in known.standing("thrall"):
        if thrall.owner == spark.handle and not (move := legal.move(known, thrall)).blocked:
            yield evolve(move, label=f"Move {thrall.label}")
    for ally in known.standing("ally"):
        escort = known.escorts.get(ally.handle)
        if escort in (None, spark.handle) and ally.block.attacks:
            blocked = activations.why_not_act(known, ally) or ("" if known.enemies else "no enemy is in sight")
            text = ", ".join(map(str, ally.block.attacks))
            yield Action(f"attack {ally.handle}", f"{ally.label} attacks", "its action", blocked, text)
        if escort is None:
            yield evolve(legal.move(known, ally), label=f"Move {ally.label}", cost="its move", role=None)


def _own_figures(spark: Unit) -> Iterator[Action]:
    """The actions for what the story does to a Spark's Health and Fuel, outside any rule."""
    out = "" if spark.standing else f"{spark.name} is {spark.status}"
    yield Action(f"harm {spark.handle}", "Take Harm", blocked=out)
    yield Action(f"heal {spark.handle}", "Regain Health", blocked=out or ("" if spark.injured else "Health is full"))
    yield Action(f"fuel {spark.handle}", "Gain or lose Fuel", blocked=out)


def _is_secret(state: State, choice: Choice, known_spots: Container[str]) -> bool:
    if choice.value in state.spots and is_named(choice.value):
        return choice.value not in known_spots
    return choice.unit in state.units and not state.in_sight(state.units[choice.unit])


def _told(state: State, choice: Choice, viewer: Unit) -> Choice:
    """A choice of a unit or a place, worded afresh from what the players know of it."""
    label, detail, unit = choice.label, choice.detail, state.units.get(choice.unit)
    if choice.value in state.spots:
        company = [players.as_named(state, state.units[handle]) for handle in choice.company]
        label, detail = spot_wording(choice.value, band_between(state, viewer.spot, choice.value), company)
    elif unit:
        label = unit.known_label if choice.value == unit.handle else label
        if unit.kind == "enemy" and not choice.detail_is_public:
            detail = f"{players.health_word(unit.health, unit.max_health)} · {band(state, viewer, unit)}"
    return Choice(choice.value, label, detail, warning=choice.warning, futile=choice.futile)
