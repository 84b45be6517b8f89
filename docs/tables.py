"""Rewrites the tables of docs/reference that the code describes. `make docs` runs it.

A page marks such a table with the lines `<!-- table: FUNCTION WORD… -->` and `<!-- end -->`. The function is one of
`TABLES`, and is called with the words.
"""

import re
from argparse import SUPPRESS, Action, _SubParsersAction
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from attrs import asdict

from nova_tui import systems
from nova_tui.campaign.commands import VERBS as CAMPAIGN_VERBS
from nova_tui.cli.parser import build_parser
from nova_tui.combat.combat import HISTORY_VERBS
from nova_tui.combat.keymaps import default_keys
from nova_tui.core import limits
from nova_tui.core.content_kinds import FieldSpec
from nova_tui.core.system import Job, Verb
from nova_tui.core.text import listed
from nova_tui.exchange import limits as import_limits
from nova_tui.simulation.results import GRADES
from nova_tui.systems.nova.conditions import KNOWN
from nova_tui.systems.nova.effects import words
from nova_tui.systems.nova.enemy_keywords import KEYWORDS
from nova_tui.ui.play.keys import APP_ACTIONS
from nova_tui.web.limits import Limits

REFERENCE = Path(__file__).parent / "reference"
_MARKED = re.compile(r"^(<!-- table: (.*?) -->\n).*?^<!-- end -->$", re.DOTALL | re.MULTILINE)
_IN_EVERY_SUBCOMMAND = ("help", "saves", "content")
_OTHER_SYSTEMS = [system for system in systems.NAMES if system != systems.DEFAULT]


def main() -> None:
    for page in REFERENCE.rglob("*.md"):
        page.write_text(refreshed(page.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")


def refreshed(page: str) -> str:
    """The text of a page, with each marked table as the code now describes it."""

    def rewrite(match: re.Match[str]) -> str:
        name, *arguments = match[2].split()
        return f"{match[1]}\n{TABLES[name](*arguments)}\n\n<!-- end -->"

    return _MARKED.sub(rewrite, page)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (" | ".join(cell.replace("|", r"\|") for cell in row) for row in (headings, *rows))
    first, *rest = (f"| {line} |" for line in lines)
    return "\n".join((first, "|---" * len(headings) + "|", *rest))


def _code(*texts: str) -> str:
    return " ".join(f"`{text.strip()}`" for text in texts)


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


# The program, its commands and their keys.


def subcommands() -> str:
    """An argument that means the same in several subcommands is explained for the first."""
    [found] = (action for action in build_parser()._actions if isinstance(action, _SubParsersAction))
    explained: set[str] = set()
    lines = []
    for name, parser in found.choices.items():
        actions = [one for one in parser._actions if one.help != SUPPRESS and one.dest not in _IN_EVERY_SUBCOMMAND]
        usage = " ".join(("nova-tui", name, *map(_argument, actions)))
        meanings = [f"  - {_code((*one.option_strings, one.metavar)[0])}: {one.help}" for one in actions]
        lines += (f"- {_code(usage)}: {parser.description}", *(line for line in meanings if line not in explained))
        explained.update(meanings)
    return "\n".join(lines)


def _argument(action: Action) -> str:
    value = "|".join(action.choices) if action.choices else str(action.metavar or action.dest.upper())
    if not action.option_strings:
        return {"?": f"[{value}]", "*": f"[{value}…]"}.get(str(action.nargs), value)
    flag = "|".join(action.option_strings) + ("" if action.nargs == 0 else f" {value}")
    return flag if action.required else f"[{flag}]"


def _verbs(system: str) -> Mapping[str, Verb]:
    return systems.load(system).rules().verbs


def nova_verbs(job: str) -> str:
    chosen = (verb for verb in _verbs("nova").values() if verb.job is Job[job])
    return _table(("Command", "Does"), ((_code(f"{verb.name} {verb.usage}"), verb.help) for verb in chosen))


def history_verbs() -> str:
    rows = ((_code(f"{name} {usage}"), does) for name, (usage, does) in HISTORY_VERBS.items())
    return _table(("Command", "Does"), rows)


def campaign_verbs() -> str:
    rows = ((_code(f"{name} {verb.usage}"), verb.help) for name, verb in CAMPAIGN_VERBS.items())
    return _table(("Command", "Does"), rows)


def _keyed_rows(system: str) -> list[tuple[str, str, str]]:
    keys = {hotkey.command: _code(hotkey.key) for hotkey in systems.load(system).hotkeys}
    return [(keys.get(name, ""), _code(f"{name} {verb.usage}"), verb.help) for name, verb in _verbs(system).items()]


def other_verbs(system: str = "") -> str:
    """With no system, the commands that most of the other systems have. With one, the rest of its own."""
    every = [row for other in _OTHER_SYSTEMS for row in _keyed_rows(other)]
    shared = [row for row in dict.fromkeys(every) if 2 * every.count(row) > len(_OTHER_SYSTEMS)]
    rows = [row for row in _keyed_rows(system) if row not in shared] if system else shared
    return _table(("Key", "Command", "Does"), rows)


def nova_keys() -> str:
    keys, verbs = default_keys(systems.load("nova")), _verbs("nova").values()
    rows = []
    for job in Job:
        if keyed := [verb.name for verb in verbs if verb.job is job and verb.name in keys]:
            rows.append((job, ", ".join(f"{_code(*keys[name])} {name}" for name in keyed)))
    return _table(("For", "Key and id"), rows)


def app_keys() -> str:
    keys = default_keys(systems.load("nova"))
    rows = ((_code(*keys[name]), _code(name), does) for name, (_, does) in APP_ACTIONS.items())
    return _table(("Keys", "Id", "Does"), rows)


# The fields of content.

_TYPES = {"number": "number", "flag": "boolean", "list": "list", "references": "list"}
#: The sentences of a hint that begin so are about the form's keys, and mean nothing in a file.
_ABOUT_THE_FORM = ("Type its", "→", "Enter on", "Del takes", "Homebrew classes in")


def fields(system: str, *kinds: str) -> str:
    """The keys of these kinds of content, and of each TOML table that is nested in them."""
    earlier: dict[str, tuple[FieldSpec, ...]] = {}
    texts = []
    for kind in systems.load(system).rules().kinds.values():
        for heading, specs in _nested(kind.id, kind.fields):
            if kind.id in kinds:
                texts.append(_keys_text(heading, specs, earlier))
            earlier[heading] = specs
    return "\n\n".join(texts)


def _nested(heading: str, specs: tuple[FieldSpec, ...]) -> Iterator[tuple[str, tuple[FieldSpec, ...]]]:
    yield heading, tuple(spec for spec in specs if spec.type != "tables")
    for spec in specs:
        if spec.type == "tables":
            yield from _nested(f"{heading}.{spec.key}", spec.fields)


def _keys_text(heading: str, specs: tuple[FieldSpec, ...], earlier: Mapping[str, tuple[FieldSpec, ...]]) -> str:
    """A sentence that names the keys with nothing new to explain, and then a list of the others."""
    if same := next((name for name, others in earlier.items() if others == specs), ""):
        return f"**`[[{heading}]]`** is as `[[{same}]]`."
    like = _most_like(specs, earlier)
    inherited = _optional_keys(earlier[like]) if like else []
    explained = {(spec.key, spec.hint) for others in earlier.values() for spec in others}
    groups: dict[tuple[str, str], list[str]] = {}
    for spec in specs:
        if spec.key not in inherited:
            hint = "" if (spec.key, spec.hint) in explained else _hint(spec)
            groups.setdefault((_value(spec), hint), []).append(spec.key)
    named = [_code(*keys) + value for (value, hint), keys in groups.items() if not hint]
    if like:
        lacking = [key for key in inherited if key not in _optional_keys(specs)]
        named.append(f"the optional keys of `[[{like}]]`" + (f" except {_code(*lacking)}" if lacking else ""))
    items = [f"- {_code(*keys)}{value}: {hint}" for (value, hint), keys in groups.items() if hint]
    sentence = f"**`[[{heading}]]`** has {listed([*named, 'these keys'] if items else named, 'and')}"
    return f"{sentence}:\n\n" + "\n".join(items) if items else f"{sentence}."


def _optional_keys(specs: Iterable[FieldSpec]) -> list[str]:
    return [spec.key for spec in specs if not spec.required]


def _most_like(specs: tuple[FieldSpec, ...], earlier: Mapping[str, tuple[FieldSpec, ...]]) -> str:
    """The earlier table that shares most keys with this one, among those that have at most one more. Or ""."""
    own = set(_optional_keys(specs))
    keys = {name: set(_optional_keys(others)) for name, others in earlier.items()}
    like = [name for name in keys if len(keys[name] - own) <= 1 and len(keys[name] & own) >= 4]
    return max(like, key=lambda name: len(keys[name] & own), default="")


def _value(spec: FieldSpec) -> str:
    """In brackets: its type unless that is plain text, and its default or that it is required."""
    kind = listed(spec.options, "or") if spec.type == "choice" else _TYPES.get(spec.type, "")
    need = "required" if spec.required else f"default {spec.default}" if spec.default else ""
    return f" ({'; '.join(filter(None, (kind, need)))})" if kind or need else ""


def _hint(spec: FieldSpec) -> str:
    # The page for the other systems explains every maximum at once.
    if spec.key.startswith("max-"):
        return ""
    return " ".join(part for part in re.split(r"(?<=\.) ", spec.hint) if not part.startswith(_ABOUT_THE_FORM))


# The language of effects.


def effects() -> str:
    rows = (
        (_code(word.example), _sentence(word.does), "✓" * word.hostile, "✓" * word.lasts)
        for word in words.EFFECTS.values()
    )
    return _table(("Effect", "Does", "Hostile", "Takes a duration"), rows)


def triggers() -> str:
    rows = ((_code(word.written), _sentence(word.does), "✓" * word.enemy_only) for word in words.TRIGGERS.values())
    return _table(("Trigger", "Does", "Stat blocks only"), rows)


def durations() -> str:
    return ", ".join(map(_code, words.DURATIONS.values())) + "."


def provisos() -> str:
    rows = ((_code(word), _sentence(holds)) for word, holds in words.PROVISOS.items())
    return _table(("After `if` or `if not`", "Holds when"), rows)


def number_names() -> str:
    rows = ((words.effect_name(kind), _code(*names)) for kind, names in words.NUMBER_NAMES.items())
    return _table(("Effect", "Names of its amounts, in order"), rows)


def keywords() -> str:
    return _table(("Keyword", "Does"), ((_code(form.example), _sentence(form.does)) for form in KEYWORDS.values()))


def conditions() -> str:
    return _table(("Condition", "Its bearer"), ((_code(name), does) for name, does in KNOWN.items()))


def grades() -> str:
    return _table(
        ("Grade", "Strain from", "Means"), ((_code(one.name), f"{one.least:g}", one.meaning) for one in GRADES)
    )


# Limits. Each has a description here, by its name in the code, so that a new limit cannot be left out.

_GENERAL_LIMITS = {
    "UNITS": "Units on the field (in NOVA, ten times as many with the dead)",
    "DICE": "Dice in a roll",
    "DIGITS": "Digits in a number",
    "LARGEST": "The largest number",
    "NAME_LENGTH": "Characters in a name",
    "TEXT_LENGTH": "Characters in a note or other text",
    "LINE_LENGTH": "Characters in a line of a script",
    "LIST_LENGTH": "Words in a command, items in a list, or entries of a kind in a file",
    "NAMED": "Clocks, objectives or cues in a combat",
    "NESTING": "Levels of nesting in a content entry",
    "CASCADE": "Effects in a chain, each set off by the last; Summons in one step",
    "TRIGGERED_LINES": "Triggered lines of effects in one step",
    "CONTENT_BYTES": "Bytes in a content file",
    "CONTENT_PIECES": "Lines and commas in a content file",
    "SCRIPT_BYTES": "Bytes in a script",
    "SAVE_BYTES": "Bytes in a save",
}
_IMPORT_LIMITS = {
    "BYTES": "Bytes in a text file",
    "UNPACKED_BYTES": "Bytes in the sheets that are read, unpacked",
    "ZIP_BYTES": "Bytes in a workbook, an archive, an unpacked archive, or the words that xlsx sheets share",
    "ODS_BYTES": "Bytes in all the sheets of an ods file, unpacked",
    "ARCHIVE_FILES": "Files in an archive",
    "ROWS": "Rows, in all the sheets that are read",
    "LINES": "Lines of text",
    "LINE_LENGTH": "Characters in a line",
    "COLUMNS": "Columns",
    "CELLS": "Cells; or values in JSON and YAML, with each alias counted as all that it stands for",
    "NESTING": "Levels of nesting in JSON and YAML",
}
_SERVER_LIMITS = {
    "header_bytes": "Bytes in a request's address and headers (past it, status 431 or 400)",
    "body_bytes": "Bytes in a request's body (413)",
    "connections": "Connections (dropped)",
    "connections_per_address": "Connections from one address (dropped)",
    "streams": "Open pages (503)",
    "streams_per_device": "Open pages on one phone (its oldest stops, and says so)",
    "request_burst": "Requests at once from one address (429)",
    "requests_per_second": "Requests each second after those (429)",
    "wrong_codes_per_address": "Wrong codes in a minute from one address (429 for any code; the link still works)",
    "wrong_codes": "Wrong codes in a minute from all addresses (the same)",
    "request_seconds": "Seconds for a request to arrive (dropped)",
    "heartbeat_seconds": "Seconds between heartbeats",
    "silence_seconds": "Seconds with no heartbeat answered (the seat is `away`)",
}


def limit_table(part: str) -> str:
    values, described = {
        "general": (vars(limits), _GENERAL_LIMITS),
        "import": (vars(import_limits), _IMPORT_LIMITS),
        "server": (asdict(Limits()), _SERVER_LIMITS),
    }[part]
    rows = ((described[name], f"{value:,}") for name, value in values.items() if isinstance(value, int | float))
    return _table(("What", "Limit"), rows)


TABLES: dict[str, Callable[..., str]] = {
    function.__name__: function
    for function in (
        *(subcommands, nova_verbs, history_verbs, campaign_verbs, other_verbs, nova_keys, app_keys, fields),
        *(effects, triggers, durations, provisos, number_names, keywords, conditions, grades, limit_table),
    )
}

if __name__ == "__main__":
    main()
