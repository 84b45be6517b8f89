"""The names that a system's rules use. NOVA's are types; the sheet systems' are strings, found in their source."""

import re
from functools import cache
from pathlib import Path
from typing import get_args

from nova_tui import systems
from nova_tui.systems.nova.names import RuleCondition

_NAME = r'f?"([^"]+)"'
_GIVES_CONDITION = rf"(?:\.tag|\bTagged)\([^,()]+, {_NAME}"
_READS_CONDITION = rf"\.(?:condition|amount)\({_NAME}|condition\.name == {_NAME}"
_WRITES_TALLY = rf'\.tally\([^,()"]+, {_NAME}'
_READS_TALLY = rf"\.tally\({_NAME}"
_READS_FIGURE = r'(?:\b(?:unit|me|target|before|enemy|defender|actor)|\b(?:self|fight)\[[\w.]+\])\["([^"{]+)"\]'


@cache
def source_of(system):
    files = sorted((Path(systems.__file__).parent / system).rglob("*.py"))
    return "\n".join(file.read_text(encoding="utf-8") for file in files).replace("'", '"')


@cache
def rule_conditions(system):
    if system == "nova":
        return set(get_args(RuleCondition))
    return _given_conditions(source_of(system))


def stray_names(source, layout):
    """Conditions and tallies that are read and never written, and figures that are on no sheet."""
    figures = {*layout.keys("pc"), *layout.keys("enemy")}
    strays = _found(_READS_CONDITION, source) - _given_conditions(source)
    strays |= _found(_READS_TALLY, source) ^ _found(_WRITES_TALLY, source)
    return strays | (_found(_READS_FIGURE, source) - figures)


def _given_conditions(source):
    """Those that rules give, and those that they expect the GM to tag."""
    listed = "".join(re.findall(r"^    conditions = \(.*", source, re.MULTILINE))
    return _found(_GIVES_CONDITION, source) | _found(_NAME, listed)


def _found(pattern, source):
    """Of a name that is put together, such as `used-{power}`, only the fixed start."""
    return {match[match.lastindex].partition("{")[0] for match in re.finditer(pattern, source)}
