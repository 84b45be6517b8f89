"""Plays commands and checks claims about the state, for tests of any system."""

from functools import reduce
from operator import getitem

from nova_tui import systems
from nova_tui.combat.combat import Combat


def play(script, combat=None, system="nova"):
    """Plays lines, or commands with ` / ` between them. A line starting with `#=` holds claims."""
    combat = Combat(systems.load(system), seed=1) if combat is None else combat
    for line in script.replace(" / ", "\n").split("\n"):
        if line.strip().startswith("#="):
            check(combat, line.strip()[2:])
        elif line.strip() and not line.strip().startswith("#"):
            combat.play(line)
    return combat


def check(combat, claims):
    """`ash.health=3`, `ash>h1=near`, `h1+damned` (has the condition), `h1-damned` (lacks it)."""
    state = combat.system.to_json(combat.state)
    for claim in claims.split():
        if "=" in claim:
            path, wanted = claim.split("=")
            assert f"{path}={_value(state, path)}" == f"{path}={wanted}"
        else:
            handle, condition = claim.split("+" if "+" in claim else "-", 1)
            conditions = state["units"][handle]["conditions"]
            assert (condition in conditions) == ("+" in claim), f"{claim}, but it has {conditions}"
            assert "+" in claim or _could_have(combat, condition), f"{claim}: there is no such condition"


def log(combat, number=None):
    """The text of a step's log lines; by default the last step's."""
    return "\n".join(line.text for line in combat.log(number or len(combat)))


def _could_have(combat, condition):
    """A condition of the system's rules, or a label that some unit has had in this combat."""
    # Imported only now, since it loads every system and a test checks that playing one does not.
    from tests.rule_names import rule_conditions

    if condition in rule_conditions(combat.system.id):
        return True
    steps = (record.step for record in combat.history.nodes if record.step)
    return any(f"name={condition!r}" in repr(step.events) for step in steps)


def _value(state, path):
    first = path.replace(">", ".").split(".")[0]
    try:
        found = reduce(getitem, path.replace(">", ".range.").split("."), state if first in state else state["units"])
    except (KeyError, TypeError):
        return "absent"
    return ",".join(str(item) for item in found) if type(found) is list else found
