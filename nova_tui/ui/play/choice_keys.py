"""The keys of a list's choices. None depends on a choice's place in the list, so none moves when the list changes."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from nova_tui.core.immutable import EMPTY
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.unit_keys import SPARE_PREFIX, UnitKeys
from nova_tui.ui.play.keys import CHOICE_LETTERS

_ARTICLES = ("a", "an", "the")
_ANY_KEY = (*CHOICE_LETTERS, *(SPARE_PREFIX + letter for letter in CHOICE_LETTERS))


class ListKeys(NamedTuple):
    #: By value, the key that is shown beside each choice. A very long list runs out of keys.
    shown: dict[str, str]
    #: By key, the value that it picks. A place has several keys: its own, and those of the units there.
    values: dict[str, str]


class ChoiceKeys:
    """Gives choices their keys. A unit has its own; anything else gets a letter of its label, the same each time."""

    def __init__(self) -> None:
        self._given: dict[tuple[str, str], dict[str, str]] = {}

    def of(self, question: Pick, unit_keys: UnitKeys = EMPTY) -> ListKeys:
        """The keys of a question's choices. A catalogue has none, since it is picked from by typing."""
        keys = ListKeys({}, {})
        if question.catalogue:
            return keys
        for choice in question.choices:
            for key in _own_keys(choice, unit_keys, keys.values):
                keys.shown.setdefault(choice.value, key)
                keys.values[key] = choice.value
        if rest := [choice for choice in question.choices if choice.value not in keys.shown]:
            # In a list of units, the key of a unit that is not listed must not pick something else.
            among_units = any(choice.unit for choice in question.choices)
            taken = {*keys.values, *(unit_keys.values() if among_units else ())}
            taken |= {key[0] for key in taken}
            given = self._given.setdefault((question.key, question.subject.ability), {})
            for value, key in _letters_for(rest, taken, given):
                given[value] = keys.shown[value] = key
                keys.values[key] = value
        return keys


def _own_keys(choice: Choice, unit_keys: UnitKeys, taken: Container[str]) -> list[str]:
    if choice.key or choice.company:
        # A place's own letter gives way to any unit whose key begins with it, even one that is not listed.
        clashes = choice.key and any(key.startswith(choice.key) for key in unit_keys.values())
        wanted = [
            SPARE_PREFIX + choice.key if clashes else choice.key,
            *(unit_keys.get(handle, "") for handle in choice.company),
        ]
        return [key for key in wanted if key and key not in taken]
    key = unit_keys.get(choice.unit)
    if key is None:
        return []
    # A unit may be in a list twice, as when it can be given either of two things.
    return [one for one in (key, SPARE_PREFIX + key) if one not in taken][:1]


def _letters_for(choices: list[Choice], taken: set[str], given: dict[str, str]) -> list[tuple[str, str]]:
    """Letters for these choices, in three passes: each one's earlier key, then its initial, then any other letter."""
    found: dict[str, str] = {}
    for stage in range(3):
        for choice in choices:
            if choice.value not in found and len(found) < len(_ANY_KEY):
                letters = list(_letters_of(choice.label))
                wanted = ([given.get(choice.value, "")], letters[:1], [*letters, *_ANY_KEY])[stage]
                if key := next((key for key in wanted if key and key not in taken), None):
                    found[choice.value] = key
                    taken.add(key)
    return list(found.items())


def _letters_of(label: str) -> Iterator[str]:
    """The letters that could stand for a label: the initials of its words, and then its other letters."""
    words = label.lower().split()
    if len(words) > 1 and words[0] in _ARTICLES:
        del words[0]
    letters = (*(word[0] for word in words), *"".join(words))
    return (letter for letter in letters if letter in CHOICE_LETTERS)


class KeyReader:
    """Reads a key that may take several presses, as those beyond the alphabet do."""

    def __init__(self, keys: ListKeys) -> None:
        self._keys = keys
        self.prefix = ""

    def knows(self, press: str) -> bool:
        typed = self.prefix + press.lower()
        return len(press) == 1 and any(key.startswith(typed) for key in self._keys.values)

    def read(self, press: str) -> str | None:
        """The value that is now picked, or None if the key is not complete."""
        typed = self.prefix + press.lower()
        value = self._keys.values.get(typed)
        self.prefix = typed if value is None else ""
        return value
