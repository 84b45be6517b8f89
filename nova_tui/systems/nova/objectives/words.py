"""Conditions and cues' commands in words. Their syntax is for typing, files and the JSON."""

from nova_tui.core import syntax
from nova_tui.core.syntax import Command
from nova_tui.core.text import is_number, listed, slug, titled
from nova_tui.systems.nova.objectives.model import Clause, When
from nova_tui.systems.nova.objectives.when import SIDES, members
from nova_tui.systems.nova.state import State

#: How a command reads, where `{0}` is its units and `{1}` its number.
_DEEDS = {
    "harm": "{1} Harm to {0}",
    "heal": "heal {0} by {1}",
    "shield": "a shield of {1} for {0}",
    "fuel": "{1} Fuel for {0}",
}


def when_words(state: State, when: When) -> str:
    """A condition in words. For an encounter that is in no combat, an empty state will do."""
    return listed([clause_words(state, clause) for clause in when.clauses], when.joiner)


def clause_words(state: State, clause: Clause) -> str:
    has_just = "has just become" if clause.just else "is"
    match clause.kind:
        case "round":
            return f"round {clause.round} {'has just' if clause.just else 'has'} begun"
        case "full":
            return f"{_name(state, clause.clock, clock=True)} {has_just} full"
        case "cleared":
            return f"the field {has_just} clear"
        case "any-at":
            return f"{_any_of(state, clause)} is {_at(state, clause.place)}"
        case "at":
            return f"{_all_of(state, clause)} {_at(state, clause.place)}"
        case "hurt":
            return f"{_any_of(state, clause)} is {'just then ' if clause.just else ''}hurt"
        case "below" | "below-half":
            return f"{_any_of(state, clause)} is below {clause.health or 'half'} Health"
    units = [unit for who in clause.who for unit in members(state, who)]
    are_objects = clause.kind == "dead" and units and all(unit.kind == "object" for unit in units)
    fate = "destroyed" if are_objects else clause.kind
    return f"{_all_of(state, clause)} {'just then ' if clause.just else ''}{fate}"


def command_words(state: State, text: str) -> str:
    """What a cue's command does, in words. A verb with no wording here is shown as typed, with names spelt out."""
    command = syntax.parse(text)
    if command is None:
        return ""
    if command.verb in syntax.PROSE_VERBS:
        return f"{command.verb}: {' '.join(command.words)}"
    number = next((word for word in command.words if is_number(word)), "")
    others = [word for word in command.words if not is_number(word)]
    if command.verb == "tick" and others:
        clock = _name(state, slug(" ".join(others)), clock=True)
        return f"{clock} {number if number.startswith(('-', '+')) else f'+{number or 1}'}"
    if command.verb in _DEEDS and number and others:
        return _DEEDS[command.verb].format(listed([_name(state, slug(word)) for word in others], "and"), number)
    if command.verb == "escort" and others:
        return _escort(state, [slug(word) for word in others])
    if command.verb == "add":
        return _arrival(state, command)
    if command.verb == "set" and others:
        changes = (_change(key, value) for key, value in command.options)
        return f"{_name(state, slug(others[0]))} {listed(list(changes), 'and')}"
    details = ", ".join(f"{key.replace('-', ' ')} {_spelt_out(state, value)}" for key, value in command.options)
    words = " ".join((command.verb, *(_spelt_out(state, word) for word in command.words)))
    return f"{words} ({details})" if details else words


def _escort(state: State, words: list[str]) -> str:
    unit = _name(state, words[0])
    if words[1:] == ["none"]:
        return f"{unit} stays where it is"
    return f"{unit} goes with {_name(state, words[1]) if words[1:] else 'a Spark'}"


def _arrival(state: State, command: Command) -> str:
    """An `add` in words. Its figures are left out, since the preview shows them when the cue is taken."""
    side = dict(command.options).get("side", "enemy")
    words = (word.title() if word in ("close", "near", "far", "beyond") else word for word in command.words)
    return f"add {' '.join(_spelt_out(state, word) for word in words)}{'' if side == 'enemy' else f', an {side}'}"


def _change(key: str, value: str) -> str:
    if key == "side":
        return f"becomes an {value}"
    return f"loses its {key}" if slug(value) == "none" else f"gets {titled(key)} {value}"


def _spelt_out(state: State, word: str) -> str:
    return _name(state, slug(word)) if slug(word) in state.units or slug(word) in state.spots else word


def _name(state: State, word: str, clock: bool = False) -> str:
    """The name at the table of a handle, a place or a clock, which may be of something still to come."""
    if clock:
        return state.clocks[word].name if word in state.clocks else titled(word)
    if word in state.units:
        return state.label(word)
    coming = (arrival for wave in state.waves for arrival in wave.arrivals if word in arrival.ids)
    return next((arrival.name or arrival.block.name for arrival in coming), titled(word))


def _kind_of(state: State, who: str) -> str:
    """What each unit of a group is called; "" if the word means one unit."""
    if who in SIDES and who not in state.units:
        return "Spark" if who == "sparks" else SIDES[who]
    return _name(state, who) if len(members(state, who)) > 1 and who not in state.wave_units else ""


def _one_name(state: State, who: str) -> str:
    units = members(state, who)
    return units[0].label if len(units) == 1 and who not in state.wave_units else _name(state, who)


def _all_of(state: State, clause: Clause) -> str:
    """All of a clause's units with their verb, as in `every Rat is` or `Oda and Bex are`."""
    names = [f"every {kind}" if (kind := _kind_of(state, who)) else _one_name(state, who) for who in clause.who]
    return f"{listed(names, 'and')} {'is' if len(names) == 1 else 'are'}"


def _any_of(state: State, clause: Clause) -> str:
    return listed([f"any {kind}" if (kind := _kind_of(state, who)) else _one_name(state, who) for who in clause.who])


def _at(state: State, place: str) -> str:
    return f"with {state.label(place)}" if place in state.units and place not in state.spots else f"at {titled(place)}"
