"""`clock` and `tick`, and what the end of a round does to clocks."""

from typing import Any

from nova_tui.core import limits, named
from nova_tui.core.errors import Refusal, Unknown
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Choice, Number, Pick
from nova_tui.core.run import Run
from nova_tui.core.text import is_number, one_of, slug, whole_number
from nova_tui.systems.clocks.lasting import LASTING, Lasting, lasting_text, read_lasting
from nova_tui.systems.clocks.model import Clock, ClockChanged, Clocks, ClockTicked
from nova_tui.systems.clocks.reading import PACES

CLOCK_USAGE = "NAME SIZE [per=round] [hidden] | NAME reveal|hide|remove"
CARRIED_CLOCK_USAGE = "NAME SIZE [per=round] [until=mission|campaign] [hidden] | NAME reveal|hide|remove|until=…"
CLOCK_HELP = "Starts a clock, or reveals, hides or removes one."
TICK_USAGE = "NAME [±N]"
TICK_HELP = "Fills segments of a clock, or empties them."

_ACTIONS = ("reveal", "hide", "remove")
_CHANGE = "+change"
_NEW_CLOCK = Choice(named.NEW, "A new clock…")
_PACE = Pick(
    "per",
    "What fills it?",
    (Choice("hand", "You do", "when something happens"), Choice("round", "Each round", "one segment as it ends")),
)


def clock(run: Run[Any], carried: bool = False) -> None:
    """The verb `clock`. `carried` allows `until=`, in a game whose campaign can carry a clock to the next fight."""
    clocks, words = _clocks(run), run.args.words
    if named.is_bare(run) and clocks:
        key = named.choose_from_menu(run, "clock", "Which clock?", (_NEW_CLOCK, *_choices(clocks)))
        if key == named.NEW:
            _start(run, carried)
        else:
            _change(run, key, [], carried)
    elif len(words) > 1 and slug(words[-1]) in _ACTIONS:
        *name, action = run.args.take(None)
        _change(run, named.find_id(name, clocks, "clock"), [action], carried)
    elif carried and slug(" ".join(words)) in clocks and (until := run.args.options.peek("until")):
        run.args.say(key := slug(" ".join(run.args.take(None))))
        _keep(run, key, read_lasting(run.args.option("until") or until))
    else:
        _start(run, carried)


def tick(run: Run[Any], carried: bool = False) -> None:
    """The verb `tick`. Clocks have no other hotkey, so a bare `tick` also offers all that `clock` does."""
    clocks, args = _clocks(run), run.args
    if named.is_bare(run):
        others = (
            _NEW_CLOCK,
            Choice(_CHANGE, f"Reveal, hide{', keep' if carried else ''} or remove…"),
        )
        key = named.NEW
        if clocks:
            key = named.choose_from_menu(run, "clock", "Tick which clock?", (*_choices(clocks), *others))
        if key in clocks:
            args.say(key)
            _tick(run, key, [])
            return
        args.verb = "clock"
        if key == named.NEW:
            _start(run, carried)
        else:
            _change(run, named.choose_from_menu(run, "which", "Which clock?", _choices(clocks)), [], carried)
        return
    if not clocks:
        raise Unknown("there is no clock; start one with: clock NAME SIZE")
    words = args.take(None)
    whole_name = slug(" ".join(words)) in clocks
    amount = [words.pop()] if words and is_number(words[-1]) and not whole_name else []
    if words:
        args.say(key := named.find_id(words, clocks, "clock"))
    else:
        key = run.choose(Pick("clock", "Tick which clock?", _choices(clocks)), [])
    _tick(run, key, amount or ["1"])


def add_clock(run: Run[Any], new: Clock) -> None:
    named.check_limit(run, new.name, _clocks(run), "clock")
    run.emit(ClockChanged(slug(new.name), new))


def end_round(run: Run[Any]) -> None:
    for key, running in _clocks(run).items():
        if running.per_round and not running.full:
            run.emit(ClockTicked(key, running.filled + 1))


def _clocks(run: Run[Any]) -> Clocks:
    clocks: Clocks = run.state.clocks
    return clocks


def _choices(clocks: Clocks) -> tuple[Choice, ...]:
    return tuple(
        Choice(key, one.name, f"{one.filled}/{one.size}{' · hidden' if one.hidden else ''}")
        for key, one in clocks.items()
    )


def _start(run: Run[Any], carried: bool) -> None:
    args, bare = run.args, named.is_bare(run)
    hidden = named.HIDDEN in args.flags(hidden="hidden")
    words = args.take(None)
    typed_size = [words.pop()] if len(words) > 1 and is_number(words[-1]) else []
    name = named.ask_name(run, words, "The clock's name")
    size = run.number(Number("size", f"How many segments has {name}?", 1, default=4), typed_size)
    per_round = one_of(named.option(run, _PACE, bare) or PACES[0], PACES, "per") == "round"
    if per_round:
        args.keep("per", "round")
    filled = whole_number(args.option("filled") or "0", "filled", 0, size)
    until, earlier = args.option("until") if carried else None, _clocks(run).get(slug(name))
    lasting = read_lasting(until) if until else earlier.until if earlier else ""
    add_clock(run, Clock(name, size, filled, per_round, hidden, lasting))


def _tick(run: Run[Any], key: str, amount: list[str]) -> None:
    ticked = _clocks(run)[key]
    question = Number("amount", "How many segments? A minus empties them", -limits.LARGEST)
    filled = ticked.filled + run.number(question, amount)
    run.emit(ClockTicked(key, max(0, min(filled, ticked.size))))


def _change(run: Run[Any], key: str, action: list[str], carried: bool) -> None:
    changed = _clocks(run)[key]
    run.args.say(key)
    showing = Choice("reveal", "Reveal it") if changed.hidden else Choice("hide", "Hide it from the players")
    if action and slug(action[0]) not in (showing.value, "remove"):
        raise Refusal(f"the clock {changed.name} is {'already' if changed.hidden else 'not'} hidden")
    spans = [word for word, until in LASTING.items() if carried and until != changed.until]
    keeping = (Choice(word, f"Keep it {lasting_text(LASTING[word])}") for word in spans)
    question = Pick("action", f"What about {changed.name}?", (showing, Choice("remove", "Remove it"), *keeping))
    chosen = run.choose(question, action)
    if chosen in spans:
        run.args.keep("until", *run.args.unsay())
        _keep(run, key, LASTING[chosen])
    else:
        run.emit(ClockChanged(key, None if chosen == "remove" else evolve(changed, hidden=not changed.hidden)))


def _keep(run: Run[Any], key: str, until: Lasting) -> None:
    run.emit(ClockChanged(key, evolve(_clocks(run)[key], until=until)))
