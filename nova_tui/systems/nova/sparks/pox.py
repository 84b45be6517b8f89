"""Pox (p. 20, R46)."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from nova_tui.core import limits
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.text import one_of
from nova_tui.systems.nova import sheets, sums
from nova_tui.systems.nova.blocks import Mod
from nova_tui.systems.nova.ranges import steps_apart
from nova_tui.systems.nova.reducers import durations
from nova_tui.systems.nova.reducers.cast import Cast
from nova_tui.systems.nova.reducers.harm import Hit, strike
from nova_tui.systems.nova.reducers.hooks import Hook, mod, on, passive, power, reaction
from nova_tui.systems.nova.reducers.menus import Units
from nova_tui.systems.nova.sheets import Sum
from nova_tui.systems.nova.sparks.fleeing import rout
from nova_tui.systems.nova.state import Condition, Offer, Unit, Until

VIRULENT, SYMPTOMATIC = passive("pox/virulent"), "pox/symptomatic"
VECTOR, EVOLVED, ADRENAL = mod("pox/vector"), mod("pox/evolved"), mod("pox/adrenal")
VIRAL_LINK, CLOUDED, DUAL_STRAND = mod("pox/viral-link"), mod("pox/clouded"), mod("pox/dual-strand")

#: Each effect of Symptomatic: the condition that it gives, and what that does.
_SYMPTOMS = {
    "weak": ("weak", "they deal less Harm"),
    "frail": ("frail", "they take more Harm"),
    "immobile": ("immobile", "they cannot move"),
    "clouded": ("close-only", "they attack only at Close"),
}
_OUTCOMES = ("fight", "flight")


@on(Hook.FIGHT_STARTS, VIRULENT)
@power("pox/infect")
def infect(cast: Cast) -> None:
    targets = cast.targets()
    _infect(cast, targets)
    if adrenal := cast.mod(ADRENAL):
        outcomes = [Choice(outcome, outcome.title()) for outcome in _OUTCOMES]
        picks = [(enemy, cast.option(adrenal.id, f"What does {enemy.label} do?", outcomes)) for enemy in targets]
        _panic(cast, picks, adrenal)


@on(Hook.TURN_STARTS, VIRULENT)
def virulent(cast: Cast) -> None:
    strike(
        cast.fight, (Hit(enemy, cast.harm(), cast.name, cast.spark.handle) for enemy in cast.with_condition("infected"))
    )


@on(Hook.SETTLED, VECTOR)
def offer_vector(cast: Cast) -> None:
    healthy = any(not enemy.has("infected") for enemy in cast.close_to(cast.spark))
    offer = Offer("vector", cast.spark.handle, "Infect a Close enemy", Until())
    cast.offer(offer, cast.state.fighting and healthy and not cast.times())


@reaction("vector", VECTOR)
def vector(cast: Cast) -> None:
    if cast.times():
        cast.fight.warn(f"{cast.name} has been used this round")
    cast.count()
    _infect(cast, cast.targets(lambda enemy: "" if enemy.spot == cast.spark.spot else f"{enemy.label} is not Close"))


@power("pox/spread")
def spread(cast: Cast) -> None:
    carriers = cast.targets(_uninfected, spreads=True)
    fresh = [enemy for enemy in (cast.area(cast.close_to(*carriers)) if carriers else ()) if not enemy.has("infected")]
    _infect(cast, fresh)
    if link := cast.mod(VIRAL_LINK):
        counts = [(carrier, sum(enemy.spot == carrier.spot for enemy in fresh)) for carrier in carriers]
        cast.strike([hit for carrier, count in counts if count for hit in cast.hits([carrier], Sum.of(count), link)])


@power(SYMPTOMATIC)
def symptomatic(cast: Cast) -> None:
    evolved = _evolved(cast)
    faults = {"clouded": "" if cast.mod(CLOUDED) else "that effect needs the Clouded mod"}
    faults |= {evolved.choice: f"{evolved.name} keeps that effect always on"} if evolved else {}
    choices = (Choice(name, name.title(), text, warning=faults.get(name, "")) for name, (_, text) in _SYMPTOMS.items())
    if symptom := cast.option(cast.key, "What do the Infected suffer?", choices):
        cast.afflict([cast.spark], "symptomatic", cast.this_round, detail=symptom)
        show_symptoms(cast)


@on(Hook.SETTLED, SYMPTOMATIC, lasting=True)
def show_symptoms(cast: Cast) -> None:
    """Keeps every Infected enemy's symptoms, and no other's, in step with Symptomatic and Evolved."""
    pox, evolved = cast.spark, _evolved(cast)
    causes = [(held.detail, held.until, cast.number("amount"), held.label) for held in pox.held("symptomatic")]
    causes += [(evolved.choice, Until(), evolved.amount, evolved.name)] if evolved else []
    symptoms = [
        Condition(_SYMPTOMS[name][0], until, amount * (name in ("weak", "frail")), pox.handle, "", label, "symptomatic")
        for name, until, amount, label in causes
        if name in _SYMPTOMS and cast.state.phase != "over"
    ]
    for enemy in (enemy for enemy in cast.state.enemies if enemy.conditions):
        wanted = symptoms if enemy.has("infected") else []
        held = [one for one in enemy.conditions if (one.detail, one.source) == ("symptomatic", pox.handle)]
        durations.lift(cast.fight, enemy, (one for one in held if one not in wanted), quiet=True)
        for symptom in wanted:
            durations.afflict(cast.fight, enemy, symptom)


@power("pox/fight-or-flight")
def fight_or_flight(cast: Cast) -> None:
    infected = cast.with_condition("infected")
    if strand := cast.mod(DUAL_STRAND):
        # Each does both, so an outcome that was typed says nothing.
        cast.fight.args.words[:] = [word.rpartition(":")[0] or word for word in cast.fight.args.words]
        enemies = cast.area(infected)
        _panic(cast, [(enemy, outcome) for outcome in _OUTCOMES for enemy in enemies], strand)
        return
    if words := cast.words():
        values = list(cast.fight.run.pick(Pick(cast.key, "", most=limits.UNITS), words, _Outcomes(cast, infected)))
    else:
        questions = ((Pick(cast.key, f"What does {enemy.label} do?"), _Outcomes(cast, [enemy])) for enemy in infected)
        values = [cast.fight.run.choose(question, words, menu) for question, menu in questions]
    picks = [(cast.state.units[value.split(":")[0]], value.split(":")[1]) for value in values]
    if len({enemy.handle for enemy, _ in picks}) < len(picks):
        cast.fight.warn("each enemy either fights or flees")
    _panic(cast, picks)


@power("pox/patient-zero")
def patient_zero(cast: Cast) -> None:
    infected = cast.area(cast.with_condition("infected"))
    cast.hit(infected, Sum.of(len(infected), "Infected"))
    for unit, condition in durations.held_anywhere(cast.state, lambda held: held.name == "infected"):
        durations.lift(cast.fight, unit, [condition])
    _refresh_symptoms(cast)


class _Outcomes:
    """An Infected enemy and what it does: `h1:fight`."""

    def __init__(self, cast: Cast, infected: list[Unit]) -> None:
        self._infected = infected
        self._enemies = Units(cast.fight, fault=_uninfected)

    def choices(self) -> Iterator[Choice]:
        for enemy in self._infected:
            yield Choice(f"{enemy.handle}:fight", "Fight", "it attacks its closest ally", enemy.handle)
            yield Choice(f"{enemy.handle}:flight", "Flight", "it runs, and does not attack", enemy.handle)

    def resolve(self, word: str) -> Choice:
        name, _, outcome = word.rpartition(":")
        outcome = one_of(outcome, _OUTCOMES, "outcome (write ENEMY:fight or ENEMY:flight)")
        enemy = self._enemies.resolve(name or self._infected[0].handle if self._infected else name)
        return evolve(enemy, value=f"{enemy.value}:{outcome}")


def _panic(cast: Cast, picks: list[tuple[Unit, str]], mod: Mod | None = None) -> None:
    """All who fight strike at once, before any runs."""
    hits = []
    for enemy in (enemy for enemy, outcome in picks if outcome == "fight" and enemy.standing and enemy.block.attacks):
        harm = sums.dealt(cast.state, cast.fight.now(enemy), sums.strongest(enemy))
        victims = cast.choose("closest", f"{enemy.label} turns on whom?", _closest(cast, enemy))
        hits += cast.hits(victims, harm, mod, origin=enemy)
    cast.strike(hits)
    rout(cast, (enemy for enemy, outcome in picks if outcome == "flight"), mod)


def _closest(cast: Cast, enemy: Unit) -> list[Unit]:
    others = [(steps_apart(cast.state, enemy.spot, other.spot), other) for other in cast.state.enemies]
    others = [(steps, other) for steps, other in others if other.handle != enemy.handle]
    least = min((steps for steps, _ in others), default=0)
    return [other for steps, other in others if steps == least]


def _infect(cast: Cast, enemies: Iterable[Unit]) -> None:
    cast.afflict(enemies, "infected", Until())
    _refresh_symptoms(cast)


def _refresh_symptoms(cast: Cast) -> None:
    for ability in cast.spark.sheet.abilities:
        if ability.behaviour == SYMPTOMATIC:
            show_symptoms(Cast(cast.fight, cast.spark, ability))


def _evolved(cast: Cast) -> Mod | None:
    mods = sheets.live_mods(cast.state, cast.spark) if cast.spark.standing else []
    return next((mod for mod in mods if mod.behaviour == EVOLVED), None)


def _uninfected(enemy: Unit) -> str:
    return "" if enemy.has("infected") else f"{enemy.label} is not Infected"
