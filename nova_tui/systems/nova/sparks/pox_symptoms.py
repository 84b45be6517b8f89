"""Symptomatic and Evolved: conditions that follow the Infection wherever it goes (p. 20, R46)."""

from collections.abc import Iterator

from nova_tui.core.questions import Choice
from nova_tui.systems.nova.blocks import SIDES, Mod
from nova_tui.systems.nova.conditions import MEASURED
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.names import ConditionName
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.harm import durations
from nova_tui.systems.nova.reducers.hooks import Hook, mod, on, power
from nova_tui.systems.nova.reducers.turns.triggers import traits
from nova_tui.systems.nova.state import Condition, Unit, Until

SYMPTOMATIC, EVOLVED, CLOUDED = "pox/symptomatic", mod("pox/evolved"), mod("pox/clouded")

#: Each effect of Symptomatic: the condition that it gives, and what that does.
_EFFECTS: dict[str, tuple[ConditionName, str]] = {
    "weak": ("weak", "they deal less Harm"),
    "frail": ("frail", "they take more Harm"),
    "immobile": ("immobile", "they cannot move"),
    "clouded": ("close-only", "they deal Harm only at Close"),
}
#: Pox's own condition while the Power lasts, and the detail that marks an enemy's condition as a symptom.
_SYMPTOM: ConditionName = "symptomatic"


@power(SYMPTOMATIC)
def symptomatic(cast: Cast) -> None:
    choices = (Choice(name, name.title(), text, warning=_why_not(cast, name)) for name, (_, text) in _EFFECTS.items())
    if effect := cast.option(cast.key, "What do the Infected suffer?", choices):
        cast.afflict([cast.user], _SYMPTOM, cast.this_round, detail=effect)
        show_symptoms(cast)


@on(Hook.SETTLED, SYMPTOMATIC, lasting=True)
def show_symptoms(cast: Cast) -> None:
    """Keeps every Infected enemy's symptoms, and no other's, in step with Symptomatic and Evolved."""
    symptoms = list(_symptoms(cast)) if cast.state.phase != "over" else []
    if not symptoms and not any(
        one.detail == _SYMPTOM for unit in cast.state.units.values() for one in unit.conditions
    ):
        return
    for enemy in (enemy for enemy in cast.state.standing(*SIDES.values()) if enemy.conditions):
        wanted = symptoms if enemy.has("infected") and enemy.kind == "enemy" else []
        held = [one for one in enemy.conditions if (one.detail, one.source) == (_SYMPTOM, cast.user.handle)]
        durations.lift(cast.fight, enemy, (one for one in held if one not in wanted), quiet=True)
        for symptom in wanted:
            durations.afflict(cast.fight, enemy, symptom)


def refresh_symptoms(cast: Cast) -> None:
    """Updates the symptoms at once, for Pox's other abilities, which cannot wait for the end of the command."""
    for _, ability, _ in traits(cast.user, [SYMPTOMATIC]):
        show_symptoms(Cast(cast.fight, cast.user, ability))


def clouded_from(enemy: Unit, victim: Unit) -> bool:
    """Whether Clouded keeps an enemy from a victim. It stops any Harm beyond Close; Brimstone stops only attacks."""
    return enemy.spot != victim.spot and any(held.detail == _SYMPTOM for held in enemy.held("close-only"))


def _symptoms(cast: Cast) -> Iterator[Condition]:
    pox = cast.user
    causes = [(held.detail, held.until, cast.number("amount"), held.label) for held in pox.held(_SYMPTOM)]
    if evolved := _evolved(cast):
        # Pox owns the duration, so that it ends if Pox is removed.
        causes.append((evolved.choice, Until(owner=pox.handle), evolved.amount, evolved.name))
    for effect, until, amount, label in causes:
        if effect in _EFFECTS:
            name = _EFFECTS[effect][0]
            yield Condition(name, until, amount if name in MEASURED else 0, pox.handle, label=label, detail=_SYMPTOM)


def _why_not(cast: Cast, effect: str) -> str:
    if (evolved := _evolved(cast)) and evolved.choice == effect:
        return f"{evolved.name} keeps that effect always on"
    return "that effect needs the Clouded mod" if effect == "clouded" and not cast.mod(CLOUDED) else ""


def _evolved(cast: Cast) -> Mod | None:
    mods = sheets.live_mods(cast.state, cast.user) if cast.user.standing else []
    return next((mod for mod in mods if mod.behaviour == EVOLVED), None)
