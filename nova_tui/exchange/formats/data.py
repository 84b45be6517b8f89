"""JSON and YAML: finds the entries wherever they stand, and gives each key a column."""

import json
from collections.abc import Iterator
from typing import Any, TypeAlias

from nova_tui.core.errors import Refusal
from nova_tui.core.text import clean, slug, titled
from nova_tui.exchange import limits
from nova_tui.exchange.formats.grid import Grid, GridRow, labelled_grid
from nova_tui.exchange.headers import HEALTH, NAME, Headers
from nova_tui.exchange.names import is_words, suggests_names

#: An object is kept as pairs, so that a key that comes twice loses nothing.
Pairs: TypeAlias = tuple[tuple[str, "Value"], ...]
Value: TypeAlias = "str | bool | list[Value] | Pairs | None"

#: Keys that only gather an entry's figures.
_GROUPS = frozenset({"stats", "base-stats", "basestats", "statistics", "attributes", "system", "data", "combat"})
#: Keys under which a file keeps what its entries share.
_SHARED = frozenset({"default", "defaults", "base", "template", "templates", "meta", "metadata"})
#: Where an object keeps its figure, the likeliest first.
_FIGURES = ("max", "maximum", "average", "avg", "value", "base", "total", "amount", "dice", "formula", "en", "english")
_PROSE = ("desc", "description", "text", "effect", "content", "entries")


def parse_json(text: str) -> Value:
    try:
        return _within_limits(json.loads(text, object_pairs_hook=tuple, parse_int=str, parse_float=str))
    except json.JSONDecodeError as error:
        raise Refusal(f"line {error.lineno} is not JSON: {error.msg.lower()}") from None
    except RecursionError:
        raise Refusal(limits.TOO_DEEP) from None


def parse_yaml(text: str) -> Value:
    """A YAML text's document, or a list of several. The base loader runs no tag, and leaves `No` as a name."""
    import yaml

    class Loader(getattr(yaml, "CBaseLoader", yaml.BaseLoader)):  # type: ignore[misc]
        def construct_mapping(self, node: Any, deep: bool = False) -> Pairs:
            return tuple((key if isinstance(key, str) else "?", value) for key, value in self.construct_pairs(node))

    try:
        # The loader crashes on deep nesting, so that is looked for first.
        depth = 0
        for number, event in enumerate(yaml.parse(text, Loader)):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            limits.check_data(depth, number // 2)
        documents = list(yaml.load_all(text, Loader))
    except yaml.YAMLError as error:
        place = f"line {mark.line + 1}" if (mark := getattr(error, "problem_mark", None)) else "it"
        raise Refusal(f"{place} is not YAML: {clean(getattr(error, 'problem', str(error).splitlines()[0]))}") from None
    return _within_limits(documents[0] if len(documents) == 1 else documents)


def _within_limits(value: Value) -> Value:
    """Counts each level before it is listed, since a few aliases can stand for billions of values."""
    level: list[tuple[str, Value]] = [("", value)]
    depth, values, characters = 0, 1, 0
    while level:
        characters += sum(len(key) + (len(item) if isinstance(item, str) else 0) for key, item in level)
        values += sum(len(item) for _, item in level if isinstance(item, list | tuple))
        limits.check_data(depth, values, characters)
        level, depth = [pair for _, item in level for pair in _children(item)], depth + 1
    return value


def _children(value: Value) -> Pairs:
    return tuple(("", item) for item in value) if isinstance(value, list) else value if isinstance(value, tuple) else ()


def read_data(value: Value, headers: Headers) -> Grid:
    # With no Health anywhere, the longest run of objects is the one whose keys the GM has to match.
    found = list(find_entries(value, headers))
    found = found if any(entry for _, entry in found) else max(_runs_of_objects(value), key=len)
    limits.check_size(len(found))
    # Keys that keep coming back, such as `easy` and `hard`, are no names.
    keys = [key for key, _ in found if key]
    found = found if len(keys) < 3 or 3 * len(set(keys)) > 2 * len(keys) else [("", entry) for _, entry in found]
    entries = [(number, cells_of(key, entry, headers)) for number, (key, entry) in enumerate(found, 1) if entry]
    first_keys: dict[str, str] = {}
    for _, cells in entries:
        # One entry's `hp` and another's `health` are one column.
        for key in [key for key in cells if slug(key) in headers.labels]:
            if (first := first_keys.setdefault(headers.labels[slug(key)], key)) not in cells:
                cells[first] = cells.pop(key)
    return labelled_grid(entries, "entry", [GridRow(n, [key]) for n, (key, entry) in enumerate(found, 1) if not entry])


def find_entries(value: Value, headers: Headers, own_key: str = "") -> Iterator[tuple[str, Pairs]]:
    """The objects with a Health, each with the key that it stands under. One that is passed over is empty."""
    if isinstance(value, list) and own_key and all(isinstance(item, tuple) and len(item) == 1 for item in value):
        # YAML is often typed with a dash before each of an object's keys.
        value = tuple(pair for item in value for pair in _children(item))
    if isinstance(value, tuple) and any(headers.field(key) == HEALTH for key, _ in _opened(value, headers)):
        yield own_key, value
        return
    children = [(key, child, list(find_entries(child, headers, key))) for key, child in _children(value)]
    usual = {name for _, child, found in children if found and found[0][1] is child for name, _ in found[0][1]}
    for key, child, found in children:
        if not found and usual and isinstance(child, tuple):
            # An entry that lacks its Health must be refused, and not lost.
            found = [(key, child if any(name in usual for name, _ in child) else ())]
        yield from [(key, ())] if found and (slug(key) in _SHARED or key.startswith(("_", ".", "x-"))) else found


def _opened(entry: Pairs, headers: Headers) -> Iterator[tuple[str, Value]]:
    """An entry's pairs, with those inside `stats`, YAML's `<<` and the like among them. Its own keys win."""
    taken = {headers.field(key) or key for key, _ in entry}
    inside = {key: {headers.field(name) for name, _ in _children(value)} for key, value in entry}
    holders = [key for key, fields in inside.items() if fields & {NAME, HEALTH} == {HEALTH}]
    holder = holders[0] if len(holders) == 1 and taken & {NAME, HEALTH} == {NAME} else None
    for key, value in entry:
        if key == "<<" or (isinstance(value, tuple) and (slug(key) in _GROUPS or key == holder)):
            for group in value if isinstance(value, list) else [value]:
                pairs = [(k, v) for k, v in _opened(_children(group), headers) if (headers.field(k) or k) not in taken]
                taken |= {headers.field(name) or name for name, _ in pairs}
                yield from pairs
        else:
            yield key, value


def _runs_of_objects(value: Value) -> Iterator[list[tuple[str, Pairs]]]:
    children = _children(value)
    yield [(key, item) for key, item in children if isinstance(item, tuple) and str in map(type, dict(item).values())]
    for _, child in children:
        yield from _runs_of_objects(child)


def cells_of(own_key: str, entry: Pairs, headers: Headers) -> dict[str, str]:
    cells: dict[str, str] = {}
    for key, value in _opened(entry, headers):
        for header, text in _cells(" ".join(key.split()), value, headers):
            cells[header] = f"{cells[header]}\n{text}" if header in cells else text
    if not own_key or any(
        headers.field(key) == NAME or (suggests_names(key) and "type" not in key.lower()) for key in cells
    ):
        return cells
    name = titled(slug(own_key)) if own_key.islower() and " " not in own_key else own_key
    return {"name": name, **cells} if is_words(own_key) else {"key": own_key, **cells}


def _cells(key: str, value: Value, headers: Headers) -> Iterator[tuple[str, str]]:
    field = headers.field(key)
    if not field or not isinstance(value, tuple):
        yield key, ("\n" if field else "; ").join(map(_line, value)) if isinstance(value, list) else _line(value)
        return
    figures = {slug(name): item for name, item in value if isinstance(item, str) and _line(item) not in ("", "0")}
    # Of a span from `min` to `max`, either could be meant.
    if "min" not in figures and (best := next((name for name in _FIGURES if name in figures), "")):
        yield key, figures[best]
        value = tuple(pair for pair in value if slug(pair[0]) != best)
    elif field not in headers.numbers and not any(item[:1].isdigit() for item in figures.values()):
        yield key, "\n".join(f"{name}: {_line(item)}" for name, item in value)
        return
    if value:
        yield f"{key} details", _line(value)


def _line(value: Value) -> str:
    """A value as one line of text. An object is worded as `Beak: damage 1, range Close`."""
    if isinstance(value, list):
        return ", ".join(map(_line, value))
    if not isinstance(value, tuple):
        return "" if value in (None, "~", "null") else value if isinstance(value, str) else json.dumps(value)
    if len(value) == 1 and slug(value[0][0]) != "name":
        return f"{value[0][0]}: {_line(value[0][1])}"
    texts = [(slug(key), _line(item)) for key, item in value]
    rest = (text if key in _PROSE else f"{key} {text}" for key, text in texts if text and key != "name")
    return ": ".join(filter(None, (dict(texts).get("name"), ", ".join(rest))))
