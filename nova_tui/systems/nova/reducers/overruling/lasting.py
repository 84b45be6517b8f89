"""`until=` on `add` and `set`: allies, objects and changes of a Spark's figures that outlast the fight."""

from collections.abc import Collection

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.run import Asked
from nova_tui.systems.clocks.lasting import LASTING, Lasting, lasting_text, read_lasting
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.state import Figure, LastingChange, Unit

_HOW_LONG = Pick(
    "until", "For how long?", tuple(Choice(word, lasting_text(until).capitalize()) for word, until in LASTING.items())
)


def read_until(fight: Fight, asks: bool = False) -> Lasting | None:
    """The command's `until=`, or None. With `asks` the screen asks, but only in a mission, where things carry over."""
    word = fight.args.option("until")
    if word is None and asks and fight.state.mission.name and fight.on_screen and not fight.run.context.again:
        raise Asked(_HOW_LONG)
    return None if word is None else read_lasting(word)


def ask_until(fight: Fight) -> Lasting:
    until = read_until(fight)
    if until is None:
        raise Asked(_HOW_LONG)
    return until


def keep_unit(fight: Fight, unit: Unit, until: Lasting) -> None:
    if until and unit.kind not in ("ally", "object"):
        raise Refusal(f"only an ally or an object can stay for the {until}, and {unit.label} is neither")
    if until != fight.now(unit).until:
        fight.emit(e.UnitKept(unit.handle, until))


def keep_set(fight: Fight, unit: Unit, figures: Collection[Figure], until: Lasting) -> None:
    """Makes the changes of a `set` last. An ally or an object is carried whole, and a Spark figure by figure."""
    if unit.kind != "spark":
        keep_unit(fight, fight.now(unit), until)
        return
    if not figures:
        raise Refusal("for a Spark, until= goes with max-health, max-fuel, sun, moon or shade")
    for figure in figures:
        _keep_figure(fight, fight.now(unit), figure, until)


def carry_change(fight: Fight, spark: Unit, change: LastingChange) -> None:
    """Gives a Spark a change from an earlier fight. Its Health and Fuel are left for the caller to set."""
    value = max(getattr(fight.now(spark), change.figure) + change.amount, 0 if change.figure == "max_fuel" else 1)
    fight.emit(e.Corrected(spark.handle, change.figure, value), e.ChangeKept(spark.handle, change))


def _keep_figure(fight: Fight, spark: Unit, figure: Figure, until: Lasting) -> None:
    """Makes one figure's change last.

    A change for the mission adds to one for the campaign, and a change for the campaign replaces both.
    """
    if not until:
        return
    held = {change.until: change.amount for change in spark.changes if change.figure == figure}
    amount = getattr(spark, figure) - fight.state.first_figures[f"{spark.handle}:{figure}"]
    if until == "mission":
        amount -= held.get("campaign", 0)
    elif "mission" in held:
        fight.emit(e.ChangeKept(spark.handle, LastingChange(figure, 0, "mission")))
    if amount != held.get(until, 0):
        fight.emit(e.ChangeKept(spark.handle, LastingChange(figure, amount, until)))
