"""`share`: several claims of drops as one step."""

from collections import Counter
from collections.abc import Iterator

from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import NONE, Choice, Pick, Slot
from nova_tui.core.run import Asked
from nova_tui.core.text import one_of, slug
from nova_tui.systems.nova.figures import shares
from nova_tui.systems.nova.figures.shares import KINDS, Share
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.menus import Units
from nova_tui.systems.nova.reducers.turns import drops
from nova_tui.systems.nova.views import panels


def share(fight: Fight) -> None:
    state = fight.state
    there = state.drops.fuel + state.drops.health
    if not there:
        drops.refuse_unknown(fight, [word.partition(":")[0] for word in fight.args.words if slug(word) != NONE])
        raise Refusal("there are no drops to share")
    menu, words = _Shares(fight), fight.args.take(None)
    question = Pick("shares", f"Share out {panels.lying_text(state)}", most=there, repeats=True, automatic=False)
    if not words and fight.args.options.peek(question.key) is None:
        words = [str(one) for one in shares.proposed(state)] or [NONE]
        if fight.on_screen and not fight.run.context.again:
            raise Asked(_with_slots(fight, evolve(question, choices=tuple(menu.choices()))))
    given = [Share(*value.rsplit(":", 1)) for value in fight.run.pick(question, words, menu)]
    for kind, number in Counter(one.kind for one in given).items():
        drops.require_lying(state, kind, number)
    if not given:
        if fight.on_screen:
            raise Refusal("nobody is given a drop, so there is nothing to share")
        fight.remind("Nobody takes a drop")
    for one in given:
        spark = fight.state.units[one.spark]
        drops.take(fight, spark, one.kind, 1, shares.best_use(fight.state, spark, one.kind) or one.kind)


def _with_slots(fight: Fight, question: Pick) -> Pick:
    """The question with a slot for each drop, filled as the tracker proposes."""
    state, proposal = fight.state, shares.proposed(fight.state)
    slots = []
    for kind in KINDS:
        takers = iter(str(one) for one in proposal if one.kind == kind)
        values = tuple(str(Share(spark.handle, kind)) for spark in state.awake)
        slots += [Slot(kind.title(), values, next(takers, "")) for _ in range(shares.lying(state, kind))]
    return evolve(question, ticked=tuple(map(str, proposal)), slots=tuple(slots))


class _Shares:
    """The menu of shares. Each is a Spark and the kind of drop that it takes: `ash:fuel`."""

    def __init__(self, fight: Fight) -> None:
        self._state = fight.state
        self._sparks = Units(fight, ("spark",))

    def choices(self) -> Iterator[Choice]:
        kinds = [kind for kind in KINDS if shares.lying(self._state, kind)]
        return (self._choice(spark.handle, kind) for kind in kinds for spark in self._state.awake)

    def resolve(self, word: str) -> Choice:
        name, colon, kind = word.rpartition(":")
        if not colon:
            raise Refusal(f"say which drop, as {word}:fuel or {word}:health")
        handle = self._sparks.resolve(name).value
        drops.require_awake(self._state.units[handle])
        return self._choice(handle, one_of(kind, KINDS, "drop"))

    def _choice(self, handle: str, kind: str) -> Choice:
        spark = self._state.units[handle]
        figures = f"{spark.fuel}/{spark.max_fuel}" if kind == "fuel" else f"{spark.health}/{spark.max_health}"
        return Choice(str(Share(handle, kind)), spark.name, f"{kind.title()} {figures}", handle)
