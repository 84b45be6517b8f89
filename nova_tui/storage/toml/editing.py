"""Changes what a TOML text says while keeping its comments, order and spelling.

tomlkit edits single values only. Given a whole file, it regroups interleaved entries and drops the comment
above one entry when the entry before it is removed.
"""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

import tomli_w
import tomlkit
from attrs import Factory, define
from tomlkit.items import Array

from nova_tui.core.content import Table
from nova_tui.core.text import slug
from nova_tui.storage.toml.parsing import loaded

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|(#[^\n]*)''', re.DOTALL
)


@define(eq=False)
class _TableBlock:
    """A heading, the comments just above it, its statements, and the tables inside it."""

    path: tuple[str, ...] = ()
    head: str = ""
    statements: list[str] = Factory(list)
    inner: list["_TableBlock"] = Factory(list)

    def __str__(self) -> str:
        return "".join((self.head, *self.statements, *map(str, self.inner)))


def rewritten(text: str, document: Table) -> str:
    """The text, changed as little as will make it say `document`. Raises ValueError if that cannot be done."""
    old = loaded(text)
    root = _outline(text)
    _update(root, old, document)
    result = str(root) if text.strip() else str(root).lstrip("\n")
    if not same(loaded(result), document):
        raise ValueError("its layout is too unusual to edit safely")
    return result


def same(old: Any, new: Any) -> bool:
    """Whether two values are equal to the content readers, for which `"4"` is 4 and `Health` is `health`."""
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        spelt = _spelt_as(old, new)
        return old.keys() == spelt.keys() and all(same(old[key], spelt[key]) for key in old)
    if isinstance(old, list | tuple) and isinstance(new, list | tuple):
        return len(old) == len(new) and all(map(same, old, new))
    if old is None or new is None:
        return old is new
    return str(old).strip() == str(new).strip()


def _spelt_as(old: Table, new: Table) -> dict[str, Any]:
    spellings = {slug(key): key for key in old}
    return {key if key in old else spellings.get(slug(key), key): value for key, value in new.items()}


def _statements(text: str) -> Iterator[str]:
    pending = ""
    for line in text.removesuffix("\n").split("\n") if text else ():
        may_close = not pending or re.search(r"""[\]}]|"{3}|'{3}""", line)
        pending += line + "\n"
        with suppress(tomllib.TOMLDecodeError):
            if may_close:
                _key(pending)
                yield pending
                pending = ""


def _outline(text: str) -> _TableBlock:
    sections = [_TableBlock()]
    for statement in _statements(text):
        if not statement.lstrip().startswith("["):
            sections[-1].statements.append(statement)
            continue
        above, head = sections[-1].statements, statement
        while above and not _key(above[-1]):
            head = above.pop() + head
        path = _path(tomllib.loads(statement))
        parent = next(outer for outer in reversed(sections) if outer.path == path[:-1][: len(outer.path)])
        sections.append(_TableBlock(path, head))
        parent.inner.append(sections[-1])
    return sections[0]


def _path(nested: Any) -> tuple[str, ...]:
    return next(((key, *_path(value)) for key, value in nested.items()), ()) if isinstance(nested, dict) else ()


@lru_cache(maxsize=8_192)
def _key(statement: str) -> str:
    """The key that a statement sets. Empty for a comment or a blank line."""
    return next(iter(tomllib.loads(statement)), "")


def _comments(text: str) -> list[str]:
    return [f"{match[1]}\n" for match in _STRING_OR_COMMENT.finditer(text) if match[1]]


def _update(section: _TableBlock, old: Table, new: Table) -> None:
    new = _spelt_as(old, new)
    for key in old.keys() - new.keys():
        _remove(section, key)
    for key, value in new.items():
        if key not in old:
            _add(section, key, value)
        elif not same(old[key], value) and not _change(section, key, old[key], value):
            _remove(section, key)
            _add(section, key, value)


def _remove(section: _TableBlock, key: str) -> None:
    section.statements = [
        kept for old in section.statements for kept in (_comments(old) if _key(old) == key else [old])
    ]
    section.inner = [_remains(old) if old.path[len(section.path) :][:1] == (key,) else old for old in section.inner]


def _remains(section: _TableBlock) -> _TableBlock:
    """What is left of a deleted table: its comments, since they may be about its neighbours."""
    comments = _comments(str(section))
    if comments and str(section).startswith("\n"):
        comments.insert(0, "\n")
    return _TableBlock(head="".join(comments))


def _add(section: _TableBlock, key: str, value: Any) -> None:
    path = (*section.path, key)
    if isinstance(value, Mapping):
        section.inner.append(_new_section(path, value, "[{}]"))
    elif are_tables(value):
        section.inner += (_new_section(path, table) for table in value)
    else:
        end = max((number for number, old in enumerate(section.statements, 1) if _key(old)), default=0)
        section.statements.insert(end, _statement(key, value))


def _statement(key: str, value: Any) -> str:
    return tomli_w.dumps({key: value}, multiline_strings=True)


def _new_section(path: tuple[str, ...], table: Table, brackets: str = "[[{}]]") -> _TableBlock:
    section = _TableBlock(path, f"\n{brackets.format('.'.join(tomlkit.key(key).as_string() for key in path))}\n")
    _update(section, {}, table)
    return section


def are_tables(value: Any) -> bool:
    return isinstance(value, list | tuple) and bool(value) and all(isinstance(item, Mapping) for item in value)


def _change(section: _TableBlock, key: str, old: Any, new: Any) -> bool:
    """Changes a value in place. Returns False if the new value has another shape, and must be written afresh."""
    places = [number for number, statement in enumerate(section.statements) if _key(statement) == key]
    inner = [child for child in section.inner if child.path == (*section.path, key)]
    if len(places) == 1 and not inner:
        section.statements[places[0] : places[0] + 1] = _restated(section.statements[places[0]], key, old, new)
    elif inner and isinstance(old, Mapping) and isinstance(new, Mapping):
        _update(inner[0], old, new)
    elif inner and are_tables(old) and are_tables(new):
        _update_tables(section, inner, old, new)
    else:
        return False
    return True


def _restated(statement: str, key: str, old: Any, new: Any) -> list[str]:
    # A line that is as we would write it has no comment or spelling to keep, and tomlkit is slow.
    if statement == _statement(key, old) and not isinstance(new, Mapping) and not are_tables(new):
        return [_statement(key, new)]
    document = tomlkit.parse(statement)
    if isinstance(array := document[key], Array) and isinstance(new, list | tuple):
        _update_array(array, list(old), new)
    elif isinstance(new, str) and "\n" in new:
        document[key] = tomlkit.parse(_statement(key, new)).item(key)
    else:
        document[key] = _inline(new)
    text = document.as_string()
    return [*(comment for comment in _comments(statement) if comment not in _comments(text)), text]


def _update_array(array: Array, old: list[Any], new: Sequence[Any]) -> None:
    steps = SequenceMatcher(None, list(map(str, old)), list(map(str, new)), autojunk=False).get_opcodes()
    for step, start, end, first, last in reversed(steps):
        replaced = min(end - start, last - first)
        for index in reversed(range(start + replaced, end)):
            del array[index]
        for offset, value in enumerate(new[first:last] if step != "equal" else ()):
            if offset < replaced:
                array[start + offset] = _inline(value)
            else:
                array.insert(start + offset, _inline(value))


def _inline(value: Any) -> Any:
    holder = tomlkit.array()
    holder.append(value)
    return holder.item(0)


def _update_tables(section: _TableBlock, inner: list[_TableBlock], old: Sequence[Table], new: Sequence[Table]) -> None:
    pairs = paired(old, new)
    for after, before in pairs.items():
        _update(inner[before], old[before], new[after])
    wanted = [inner[pairs[n]] if n in pairs else _new_section(inner[0].path, table) for n, table in enumerate(new)]
    # The tables take one another's places, so that other kinds between them stay where they are.
    places = [section.inner.index(child) for child in inner]
    for before, place in enumerate(places):
        section.inner[place] = wanted.pop(0) if before in pairs.values() else _remains(inner[before])
    section.inner[places[-1] + 1 : places[-1] + 1] = wanted


def named_alike(before: Table, after: Table) -> bool:
    """Whether two tables have the same name. A table with no name goes by its first value."""
    first, second = (_name(table) or slug(str(next(iter(table.values()), ""))) for table in (before, after))
    return first == second


def _name(item: Any) -> str:
    pairs = item.items() if isinstance(item, Mapping) else ()
    return next((slug(str(value)) for key, value in pairs if slug(key) == "name"), "")


def paired(
    old: Sequence[Any],
    new: Sequence[Any],
    tests: Sequence[Callable[[Any, Any], bool]] = (same, named_alike, lambda before, after: True),
) -> dict[int, int]:
    """From each new item's index to that of the old item that it matches. The tests are tried in order."""
    pairs: dict[int, int] = {}
    free = list(range(len(old)))
    old_names, new_names = list(map(_name, old)), list(map(_name, new))
    for matches in tests:
        for number, item in enumerate(new):
            # Comparing every table with every other would be slow, and two of different names are never alike.
            name = new_names[number] if matches in (same, named_alike) else ""
            possible = (index for index in free if not name or old_names[index] in (name, ""))
            found = None if number in pairs else next((index for index in possible if matches(old[index], item)), None)
            if found is not None:
                pairs[number] = found
                free.remove(found)
    return pairs
