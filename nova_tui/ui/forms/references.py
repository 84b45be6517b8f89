"""Which entries name which others, so that renaming or deleting one breaks nothing unannounced."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from nova_tui.campaign.model import read_campaign
from nova_tui.core.content import Content, Entry
from nova_tui.core.errors import Refusal
from nova_tui.core.text import slug
from nova_tui.storage.content.library import Library
from nova_tui.storage.writing import is_built_in, save_entry
from nova_tui.systems.nova.prep.kinds import KINDS
from nova_tui.systems.nova.prep.lookup import ContentLookup

#: The keys under which an entry of each kind can be named.
_NAMED_IN = {
    "spark": ("sparks",),
    "squad": ("squad",),
    "enemy": ("enemy", "followers", "keywords", "moves", "commands"),
}


class Overlay:
    """The content with one unsaved entry in it. It notes what it was asked for."""

    def __init__(self, content: Content, entry: Entry) -> None:
        self._content, self._entry = content, entry
        self.was_asked = False

    def find(self, kind: str, name: str) -> Entry | None:
        if (kind, slug(name)) != (self._entry.kind, slug(self._entry.name)):
            return self._content.find(kind, name)
        self.was_asked = True
        return self._entry

    def entries(self, kind: str) -> Sequence[Entry]:
        return self._content.entries(kind)

    def unreadable(self) -> Sequence[str]:
        return self._content.unreadable()


def fault_of(content: Content, entry: Entry) -> str:
    try:
        if entry.kind == "campaign":
            entry.read(partial(read_campaign, ContentLookup(content)))
        else:
            KINDS[entry.kind].check(entry, content)
    except Refusal as refusal:
        return str(refusal)
    return ""


def users_of(library: Library, entry: Entry) -> list[Entry]:
    """The GM's entries that would stop loading without it. None would if it only overrides a built-in one."""

    def uses(other: Entry) -> bool:
        overlay = Overlay(library, entry)
        fault_of(overlay, other)
        return overlay.was_asked

    if overrides(library, entry) or is_built_in(entry):
        return []
    others = (other for kind in (*KINDS, "campaign") for other in library.entries(kind))
    return [other for other in others if not is_built_in(other) and uses(other)]


def overrides(library: Library, entry: Entry) -> bool:
    return not is_built_in(entry) and Library(library.system).find(entry.kind, slug(entry.name)) is not None


def follow_rename(library: Library, users: Sequence[Entry], old: Entry, name: str) -> list[str]:
    """Writes the new name wherever the old one stood. Returns the faults that remain."""
    faults = []
    for user in users:
        itself = (user.kind, user.name) == (old.kind, old.name)
        if current := library.find(user.kind, slug(name if itself else user.name)):
            with suppress(Refusal):
                current = save_entry(library, user.kind, _renamed(current.table, "", old, name), current)
            faults.append(fault_of(library, current))
    return list(filter(None, faults))


def _renamed(value: Any, key: str, old: Entry, name: str) -> Any:
    if isinstance(value, Mapping):
        return {inner: _renamed(item, slug(inner), old, name) for inner, item in value.items()}
    if isinstance(value, list):
        return [_renamed(item, key, old, name) for item in value]
    if not isinstance(value, str) or key not in _NAMED_IN.get(old.kind, ()):
        return value
    if slug(value) == slug(old.name):
        return name
    # Only a whole item, after any count: renaming Hound leaves Ash Hound alone.
    spelt = f"(?:{re.escape(old.name)}|{re.escape(slug(old.name))}){'s?' if old.kind == 'enemy' else ''}"
    item = rf"((?:^|[;:,]|\d[\]x×]?\s)\s*){spelt}(?=\s*(?:[;,]|$))"
    return re.sub(item, lambda match: match[1] + name, value, flags=re.IGNORECASE)
