"""JSON and YAML: finds the entries wherever they stand, and gives each key a column."""

import json
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, TypeAlias

from nova_tui.core.errors import Refusal
from nova_tui.core.text import clean, slug, titled
from nova_tui.exchange import limits
from nova_tui.exchange.formats.grid import Grid, GridRow, Labels, labelled_grid
from nova_tui.exchange.formats.names import is_words, suggests_names

#: An object is kept as pairs, so that a key that comes twice loses nothing.
Pairs: TypeAlias = tuple[tuple[str, "Value"], ...]
Value: TypeAlias = "str | list[Value] | Pairs"

#: Keys that only gather an entry's figures.
_GROUPS = frozenset({"stats", "base-stats", "basestats", "statistics", "attributes", "system", "data", "combat"})
#: Keys under which a file keeps what its entries share.
_SHARED = frozenset({"default", "defaults", "base", "template", "templates", "meta", "metadata"})
#: Where an object keeps its figure, the likeliest first.
_FIGURES = ("max", "maximum", "average", "avg", "value", "base", "total", "amount", "dice", "formula", "en")


def parse_json(text: str) -> Value:
    values = count()

    def value_of(loaded: Any, depth: int) -> Value:
        limits.check_data(depth, next(values))
        if isinstance(loaded, tuple):
            return tuple((key, value_of(item, depth + 1)) for key, item in loaded)
        if isinstance(loaded, list):
            return [value_of(item, depth + 1) for item in loaded]
        return loaded if isinstance(loaded, str) else "" if loaded is None else json.dumps(loaded)

    try:
        return value_of(json.loads(text, object_pairs_hook=tuple, parse_int=str, parse_float=str), 0)
    except json.JSONDecodeError as error:
        raise Refusal(f"line {error.lineno} is not JSON: {error.msg.lower()}") from None
    except RecursionError:
        raise Refusal(limits.TOO_DEEP) from None


def parse_yaml(text: str) -> list[Value]:
    """A YAML text's documents. Every value stays as it was typed, so `No` is a name, and no tag is ever run."""
    import yaml

    def value_of(node: yaml.Node, depth: int) -> Value:
        limits.check_data(depth)
        if isinstance(node, yaml.ScalarNode):
            return "" if node.tag.endswith(":null") else str(node.value)
        if isinstance(node, yaml.SequenceNode):
            return [value_of(item, depth + 1) for item in node.value]
        return _merged(tuple((_line(value_of(key, depth + 1)), value_of(item, depth + 1)) for key, item in node.value))

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        _measure(yaml.parse(text, loader))
        return [value_of(node, 0) for node in yaml.compose_all(text, loader)]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Refusal(f"line {line} is not YAML: {error.problem}") from None
    except yaml.YAMLError as error:
        raise Refusal(f"it is not YAML: {clean(str(error).splitlines()[0])}") from None


def _measure(events: Iterable[Any]) -> None:
    """Checks YAML's size before it is built: a few aliases can stand for millions of values, and depth crashes it."""
    import yaml

    values = characters = 0
    opened: list[tuple[str, int, int]] = []
    anchored: dict[str, tuple[int, int]] = {}
    for event in events:
        if isinstance(event, yaml.AliasEvent):
            if any(anchor == event.anchor for anchor, _, _ in opened):
                raise Refusal(limits.TOO_DEEP)
            more = anchored.get(str(event.anchor), (0, 0))
            values, characters = values + more[0], characters + more[1]
        elif isinstance(event, yaml.NodeEvent):
            opened.append((event.anchor or "", values, characters))
            values, characters = values + 1, characters + len(getattr(event, "value", ""))
        if isinstance(event, yaml.ScalarEvent | yaml.CollectionEndEvent):
            anchor, values_before, characters_before = opened.pop()
            anchored[anchor] = values - values_before, characters - characters_before
        limits.check_data(len(opened), values, characters)


def _merged(pairs: Pairs) -> Pairs:
    """An object's pairs with those that YAML's `<<` brings in from other objects. Its own keys win."""
    merged = [pair for pair in pairs if pair[0] != "<<"]
    for others in (value for key, value in pairs if key == "<<"):
        for other in others if isinstance(others, list) else [others]:
            have = {key for key, _ in merged}
            merged += [pair for pair in other if pair[0] not in have] if isinstance(other, tuple) else []
    return tuple(merged)


def read_data(value: Value, labels: Labels) -> Grid:
    found = list(_entries(value, "", labels))
    if not any(entry for _, entry in found):
        # With no Health anywhere, the longest run of objects is the one whose keys the GM has to match.
        found = max(_runs_of_objects(value), key=len)
    limits.check_size(len(found))
    entries = [(number, cells_of(key, entry, labels)) for number, (key, entry) in enumerate(found, 1) if entry]
    outside = [GridRow(number, [key]) for number, (key, entry) in enumerate(found, 1) if not entry]
    headers: dict[str, str] = {}
    for _, cells in entries:
        # One entry's `hp` and another's `health` are one column.
        for key in [key for key in cells if slug(key) in labels.columns]:
            if (first := headers.setdefault(labels.column_of(key) or key, key)) not in cells:
                cells[first] = cells.pop(key)
    return labelled_grid(entries, "entry", outside)


def _children(value: Value) -> Pairs:
    return tuple(("", item) for item in value) if isinstance(value, list) else () if isinstance(value, str) else value


def _entries(value: Value, key: str, labels: Labels) -> Iterator[tuple[str, Pairs]]:
    """The entries in a value, each with the key that it stands under. An entry that is passed over is empty."""
    if isinstance(value, tuple) and _has_health(value, labels):
        yield key, value
        return
    children = [(key, child, list(_entries(child, key, labels))) for key, child in _children(value)]
    usual = {name for _, child, found in children if found and found[0][1] is child for name, _ in found[0][1]}
    for key, child, found in children:
        if found and (slug(key) in _SHARED or key.startswith(("_", ".", "x-"))):
            yield key, ()
        elif found:
            yield from found
        elif usual and isinstance(child, tuple):
            # An entry that lacks its Health must be refused, and not lost.
            yield key, child if slug(key) not in _SHARED and any(name in usual for name, _ in child) else ()


def _has_health(entry: Pairs, labels: Labels) -> bool:
    return any(labels.column_of(key) == labels.health for key, _ in _opened(entry, labels))


def _opened(entry: Pairs, labels: Labels) -> Iterator[tuple[str, Value]]:
    """An entry's pairs, with those inside `stats` and the like brought up among them."""
    columns = {labels.column_of(key) for key, _ in entry}
    holders = [value for _, value in entry if isinstance(value, tuple) and _holds_only_figures(value, labels)]
    holder = holders[0] if len(holders) == 1 and labels.name in columns and labels.health not in columns else None
    for key, value in entry:
        if isinstance(value, tuple) and (slug(key) in _GROUPS or value is holder):
            yield from (pair for pair in _opened(value, labels) if labels.column_of(pair[0]) not in columns - {""})
        else:
            yield key, value


def _holds_only_figures(pairs: Pairs, labels: Labels) -> bool:
    columns = {labels.column_of(key) for key, _ in pairs}
    return labels.health in columns and labels.name not in columns


def _runs_of_objects(value: Value) -> Iterator[list[tuple[str, Pairs]]]:
    children = _children(value)
    yield [(key, item) for key, item in children if isinstance(item, tuple) and str in map(type, dict(item).values())]
    for _, child in children:
        yield from _runs_of_objects(child) if not isinstance(child, str) else ()


def cells_of(own_key: str, entry: Pairs, labels: Labels) -> dict[str, str]:
    cells: dict[str, str] = {}
    for key, value in _opened(entry, labels):
        for header, text in _cells(" ".join(key.split()), value, labels):
            cells[header] = f"{cells[header]}\n{text}" if header in cells else text
    if not own_key or any(labels.column_of(key) == labels.name or suggests_names(key) for key in cells):
        return cells
    name = titled(slug(own_key)) if own_key.islower() and " " not in own_key else own_key
    return {"name": name, **cells} if is_words(own_key) else {"key": own_key, **cells}


def _cells(key: str, value: Value, labels: Labels) -> Iterator[tuple[str, str]]:
    column = labels.column_of(key)
    if not isinstance(value, tuple):
        yield key, ("\n" if column else "; ").join(map(_line, value)) if isinstance(value, list) else value
        return
    figures = {slug(name): item for name, item in value if isinstance(item, str) and item not in ("", "0")}
    # Of a span from `min` to `max`, either could be meant.
    if column and "min" not in figures and (best := next((name for name in _FIGURES if name in figures), "")):
        yield key, figures[best]
        value = tuple(pair for pair in value if slug(pair[0]) != best)
    elif column and column not in labels.numbers and not any(item[:1].isdigit() for item in figures.values()):
        yield key, "\n".join(f"{name}: {_line(item)}" for name, item in value)
        return
    if value:
        yield f"{key} details" if column else key, _line(value)


def _line(value: Value) -> str:
    """A value as one line of text. An object is worded as `Beak: damage 1, range Close`."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return ", ".join(map(_line, value))
    if len(value) == 1 and slug(value[0][0]) != "name":
        return f"{value[0][0]}: {_line(value[0][1])}"
    texts = [(slug(key), _line(item)) for key, item in value]
    name = next((text for key, text in texts if key == "name"), "")
    bare = ("desc", "description", "text", "effect", "content", "entries")
    rest = (text if key in bare else f"{key} {text}" for key, text in texts if text and key != "name")
    return ": ".join(filter(None, (name, ", ".join(rest))))
