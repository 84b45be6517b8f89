"""How long something outlasts its fight, as `until=` says. A campaign carries it from save to save."""

from typing import Literal

from nova_tui.core.text import one_of

#: How long something lasts; "" if it ends with the fight.
Lasting = Literal["", "mission", "campaign"]
LASTING: dict[str, Lasting] = {"combat": "", "mission": "mission", "campaign": "campaign"}


def read_lasting(word: str) -> Lasting:
    return LASTING[one_of(word, LASTING, "duration")]


def lasting_text(until: Lasting) -> str:
    return f"for the {until}" if until else "for this fight only"
