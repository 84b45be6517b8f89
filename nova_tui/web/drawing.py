"""Draws the templates, and defines the snapshot: a whole page, as parts of HTML."""

import json
from collections.abc import Hashable, Mapping
from functools import cache, lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple, Self

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from nova_tui.core.questions import Question
from nova_tui.phones.answers import LONGEST_TEXT, may_decline
from nova_tui.web.room_screen import unit_groups

#: Every part, in the page's order. Each is drawn by a macro in `templates/`, or is empty.
PARTS = ("top", "seats", "room", "me", "goals", "field", "squad", "log", "journal", "city", "dock", "tabs", "ask")


class Snapshot(NamedTuple):
    #: A hash of the controls' meaning, a hyphen, and a hash of the whole page. It reveals nothing that the page hides.
    stamp: str
    #: `seat`, `room` for a fight with no seat, or `idle` for a screen with neither.
    mode: str
    #: Why the player is needed: `turn`, `question` or "".
    call: str
    parts: dict[str, str]

    @classmethod
    def of(cls, mode: str, parts: Mapping[str, str], controls: object, call: str = "") -> Self:
        """`controls` is all that gives a tap its meaning. A tap is refused only if the controls have changed."""
        whole = {name: parts.get(name, "") for name in PARTS}
        return cls(f"{_hash(mode, repr(controls), whole['ask'])}-{_hash(call, *whole.values())}", mode, call, whole)

    def has_controls_of(self, stamp: str) -> bool:
        return stamp.partition("-")[0] == self.stamp.partition("-")[0]

    def to_json(self) -> str:
        return json.dumps(self._asdict(), ensure_ascii=False, separators=(",", ":"))


def whole_page(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)


def draw(macro: str, *values: Any) -> str:
    """`unseated.seats` is the macro `seats` of `templates/unseated.html`."""
    template, name = macro.split(".")
    return str(getattr(_templates().get_template(f"{template}.html").module, name)(*values))


@lru_cache(maxsize=128)
def draw_once(macro: str, *values: Hashable) -> str:
    """`draw`, cached: most steps leave most parts as they were, and seats in one spot see the same rows."""
    return draw(macro, *values)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals |= {
        "may_decline": may_decline,
        "kind_of": _kind,
        "unit_groups": unit_groups,
        "LONGEST": LONGEST_TEXT,
    }
    templates.filters["sentence"] = lambda text: text[:1].upper() + text[1:]
    return templates


def _kind(question: Question) -> str:
    return type(question).__name__.lower()


def _hash(*texts: str) -> str:
    return blake2b("\0".join(texts).encode(errors="replace"), digest_size=8).hexdigest()
