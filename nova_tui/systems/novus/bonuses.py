"""Looks up the Stat Bonus or the skill that a roll names. Each look-up returns at most one term of the roll's sum."""

from collections.abc import Mapping

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.text import slug, titled
from nova_tui.systems.novus.view import SKILLS, STAT_BONUSES
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.reducers.asking import OpenMenu, unlisted
from nova_tui.systems.sheet_engine.reducers.fight import SheetFight
from nova_tui.systems.sheet_engine.state import Unit

#: The eight Stats by their short names, with the other ways of writing each. A sheet may also have its own.
_STATS = {
    "str": ("strength",),
    "con": ("constitution",),
    "dex": ("dexterity",),
    "spd": ("speed",),
    "int": ("intelligence",),
    "wis": ("wisdom",),
    "will": ("wil", "willpower"),
    "cha": ("chr", "charisma"),
}
_SHORT_NAMES = {name: short for short, names in _STATS.items() for name in names}


def stat(fight: SheetFight, unit: Unit) -> list[tuple[int, str]]:
    question = Pick("stat", f"{unit.label} saves against which Stat?", optional=True)
    return _look_up(fight, unit, question, _stat_bonuses(unit), "a Stat", fight.args.take())


def skill(fight: SheetFight, unit: Unit, words: list[str] | None) -> list[tuple[int, str]]:
    """The term for a skill, whose figure includes its Stat Bonus. An untrained roll names the Stat instead."""
    question = Pick("skill", f"Which skill does {unit.label} use?", optional=True, catalogue=True)
    skills = dict(unit.items(SKILLS))
    known = skills | {name: bonus for name, bonus in _stat_bonuses(unit).items() if name not in skills}
    name = [" ".join(words)] if words else words
    return _look_up(fight, unit, question, known, f"one of {unit.label}'s skills", name)


def _stat_bonuses(unit: Unit) -> dict[str, int]:
    return {_SHORT_NAMES.get(name, name): bonus for name, bonus in unit.items(STAT_BONUSES).items()}


def _look_up(
    fight: SheetFight,
    unit: Unit,
    question: Pick,
    known: Mapping[str, int],
    what: str,
    words: list[str] | None,
) -> list[tuple[int, str]]:
    """The term for a Stat or a skill. Unless one is typed, it is asked for only on screen and with no `bonus=`."""

    def other(word: str) -> Choice:
        name = _SHORT_NAMES.get(slug(word), slug(word))
        return Choice(name, titled(name)) if name in _STATS else unlisted(what, [*known, *_STATS], word)

    typed = words or fight.args.options.peek(question.key) is not None
    recorded = any(key == question.key for key, _ in fight.run.context.recorded)
    offered = fight.ask.live and known and fight.args.options.peek("bonus") is None
    if not (typed or recorded or offered):
        return []
    listed = tuple(Choice(name, titled(name), f"{bonus:+}") for name, bonus in known.items())
    names = fight.run.pick(question, words or None, OpenMenu(listed, other))
    if len(names) > 1:
        raise Refusal(f"only one {question.key} applies to a roll")
    for name in names:
        if name not in known:
            fight.emit(e.Reminded(unit.handle, f"has no {titled(name)} bonus on the sheet, so it adds 0"))
    return [(known.get(name, 0), titled(name)) for name in names]
