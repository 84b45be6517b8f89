"""The two behaviours that need no code of their own: lines of effects, and leaving it to the GM."""

from nova_tui.core import limits
from nova_tui.core.questions import NONE, Pick
from nova_tui.core.text import listed
from nova_tui.systems.nova.effects import aims
from nova_tui.systems.nova.effects.interpreter import play
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.hooks import Hook, on, power
from nova_tui.systems.nova.reducers.menus import ANY_KIND, Units


@power("effects")
def effects(cast: Cast) -> None:
    for line in aims.of_ability(cast.ability):
        has_targets = any(effect.to and effect.to.kind in ("units", "place") for effect in line.effects)
        # `none` wastes a Power that is only for the user, as it does one with targets.
        if line.host == "use" and (has_targets or not (cast.typed and cast.fight.args.keyword(NONE))):
            play(cast, line.effects, is_use=True)


@power("manual")
def manual(cast: Cast) -> None:
    """Reminds the GM to resolve the ability. Any targets that are typed are only for the log."""
    words = cast.words()
    question = Pick(cast.key, "", most=limits.UNITS)
    targets = Units(cast.fight, ANY_KIND).pick(question, words) if words else []
    on_whom = f" on {listed((target.label for target in targets), 'and')}" if targets else ""
    cast.fight.remind(f"{cast.name}{on_whom} · {cast.figures.text() or 'the GM resolves it'}", cast.user)


@on(Hook.TURN_STARTS, "manual")
def manual_passive(cast: Cast) -> None:
    if cast.ability.kind == "passive":
        manual(cast)
