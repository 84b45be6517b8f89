"""Gives units their keys. A step that is played again gives each unit the key that it had."""

from collections.abc import Container
from typing import Any

from nova_tui.core.errors import Malformed, Refusal
from nova_tui.core.run import Run
from nova_tui.core.text import quoted
from nova_tui.core.unit_keys import free_key, is_key, is_secret, opening_keys, taken_keys, usual_key

#: `key=h1:c` gives a unit another key than the usual one. An exported script needs it after a revision.
_ANSWER = "key"


def give_key(run: Run[Any], handle: str, hidden: bool) -> str:
    """The key of a unit that arrives, is revealed or comes back."""
    usual = usual_key(run.state, handle, hidden)
    return usual if usual == run.state.keys.get(handle) else _chosen(run, handle, usual, hidden, taken_keys(run.state))


def give_opening_keys(run: Run[Any], in_sight: Container[str]) -> dict[str, str]:
    """The keys that change as the fight starts, so that the players see no trace of the set-up."""
    keys, given = run.state.keys, {}
    taken = set(filter(is_secret, taken_keys(run.state)))
    for handle, usual in opening_keys(run.state, in_sight).items():
        if is_secret(own := keys[handle]):
            taken.discard(own)
        given[handle] = _chosen(run, handle, usual, handle not in in_sight, taken, own)
        taken.add(given[handle])
    return {handle: key for handle, key in given.items() if key != keys[handle]}


def _chosen(run: Run[Any], handle: str, usual: str, hidden: bool, taken: set[str], own: str = "") -> str:
    if usual in taken:
        usual = free_key(taken, hidden)
    key = _typed(run, handle, hidden, taken)
    if not key and run.context.keys:
        key = _as_before(run, handle, hidden, taken, own)
    if key not in ("", usual):
        run.record(_ANSWER, f"{handle}:{key}")
    return key or usual


def _typed(run: Run[Any], handle: str, hidden: bool, taken: Container[str]) -> str:
    answers = (value for name, value in run.args.options.left() if name == _ANSWER)
    answer = next((value for value in answers if value.lower().startswith(f"{handle}:")), None)
    if answer is None:
        return ""
    run.args.options.discard(_ANSWER, answer)
    key = answer.lower().removeprefix(f"{handle}:")
    if not is_key(key) or is_secret(key) != hidden:
        example = free_key(taken, hidden)
        raise Malformed(f"{quoted(key)} cannot be the key of {handle}; a free one is {example}")
    if key in taken:
        raise Refusal(f"the key {key.upper()} has been given in this combat, and is never given twice")
    return key


def _as_before(run: Run[Any], handle: str, hidden: bool, taken: set[str], own: str) -> str:
    """The key that a unit had before the revision. A new unit gets a key that no unit of the old line has."""
    others = {key for old in run.context.keys for other, key in old.items() if other != handle}
    kept = [old.get(handle, "") for old in run.context.keys] + ([] if own in others else [own])
    fitting = (key for key in kept if key and key not in taken and is_secret(key) == hidden)
    return next(fitting, "") or free_key(taken | others, hidden)
