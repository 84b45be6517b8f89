"""Rolling and claiming drops. The two lists of drops are content, since the game keeps its own lists in a bot."""

import re
from collections import Counter
from collections.abc import Iterator

from nova_tui.core import limits
from nova_tui.core.content import Lookup
from nova_tui.core.content_kinds import ContentKind, FieldSpec
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.questions import Dice, Number, Text
from nova_tui.core.text import checked_name, plural, slug, titled
from nova_tui.systems.miasma.apply import DropClaimed, DropsFell, DropsOwed
from nova_tui.systems.miasma.reducers.fight import Miasma
from nova_tui.systems.miasma.view import FALLEN, PLAYERS
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.reducers.asking import UnitFilter
from nova_tui.systems.sheet_engine.reducers.verbs import Verbs
from nova_tui.systems.sheet_engine.state import PC, Unit

verb = Verbs()

_RESTORES = re.compile(r"(health|miasma)(?:-([0-9]{1,6}))?")


def _read_list(fields: Fields) -> tuple[str, ...]:
    fields.name()
    fields.require("drops")
    if not (names := fields.texts("drops", ",;")):
        raise Refusal("drops is empty")
    return tuple(map(_drop_name, names))


def _reminder_drops(lookup: Lookup, names: tuple[str, ...]) -> Iterator[str]:
    for name in dict.fromkeys(names):
        if not _RESTORES.fullmatch(name):
            yield f"{titled(name)} is only a reminder when it is picked up"


DROP_LIST = ContentKind(
    id="drop-list",
    noun="drop list",
    title="Drop lists",
    about="What each face of the die gives",
    read=lambda lookup, fields: _read_list(fields),
    notices=_reminder_drops,
    fields=(
        FieldSpec("name", "name", "Name", "The drops are rolled on List 1 and List 2.", required=True),
        FieldSpec("drops", "list", "Drops", "One a face: health; miasma 2; or text", required=True, separators=",;"),
    ),
)


def _drop_name(text: str) -> str:
    name = slug(checked_name(text, "a drop"))
    match = _RESTORES.fullmatch(name)
    return match[1] if match and match[2] == "1" else name


@verb(
    "drops [list-1=N] [list-2=N] [dice=…] [list-2-dice=…]", "Rolls the drops that are owed, or other numbers of them."
)
def drops(fight: Miasma) -> None:
    adjust, _ = fight.ask.adjusting("Other numbers of drops")
    counts = [
        fight.ask.number(Number(f"list-{number}", f"How many from list {number}?", 0, limits.DICE, owed), adjust)
        for number, owed in enumerate(fight.state.owed, 1)
    ]
    if not any(counts) and not any(fight.state.owed):
        raise Refusal("no drops are owed; list-1=N or list-2=N rolls some anyway")
    if fight.state.phase == PLAYERS:
        fight.warn("drops are generated in the GM turn")
    before = fight.state
    fight.emit(DropsOwed((0, 0)))
    for number, count, key in zip((1, 2), counts, ("dice", "list-2-dice"), strict=True):
        if count:
            names = fight.run.entry(DROP_LIST.id, f"list-{number}").read(_read_list)
            dice = fight.run.roll(Dice(key, f"{count}d{len(names)} on list {number}", count, len(names)))
            fallen = tuple(names[die - 1] for die in dice)
            # The dice for hidden enemies come last.
            owed, unseen = before.owed[number - 1], before.unseen[number - 1]
            seen = max(count - unseen, owed - unseen)
            _fall(fight, fallen[:seen])
            _fall(fight, fallen[seen:], unseen=True)


@verb("drop NAME [N]", "Puts drops on the ground with no roll, counting them against those owed.")
def drop(fight: Miasma) -> None:
    number = fight.ask.last_number()
    name = fight.run.text(Text("name", "Which drop?", suggestions=("health", "miasma")), fight.args.take(None))
    count = fight.run.number(Number("count", "How many?", 1, limits.DICE, optional=True), number)
    first, second = fight.state.owed
    first, second = max(first - count, 0), max(second - max(count - first, 0), 0)
    unseen = fight.state.unseen
    fight.emit(DropsOwed((first, second), (min(unseen[0], first), min(unseen[1], second))))
    _fall(fight, (_drop_name(name),) * count)


def _fall(fight: Miasma, names: tuple[str, ...], unseen: bool = False) -> None:
    if names:
        fight.emit(DropsFell(names, fight.state.round + 1, unseen))


@verb("claim PC DROP [N]", "Picks up drops, for free, on the character's own turn.")
def claim(fight: Miasma) -> None:
    lying = Counter(drop.name for drop in fight.state.drops)
    if not lying:
        raise Refusal("there are no drops to claim")
    who = UnitFilter(PC, objection=fight.off_turn if fight.state.fighting else fight.unable)
    handle = fight.ask.unit("unit", "Who picks up?", who, fight.state.active)
    bare = fight.ask.bare
    name = fight.ask.word("drop", "Which drop?", {name: f"{count} there" for name, count in lying.items()})
    question = Number("count", "How many?", 1)
    count = fight.ask.count(question) if fight.args.words else fight.ask.number(question, bare and lying[name] > 1)
    if count > lying[name]:
        raise Refusal(f"there {'is' if lying[name] == 1 else 'are'} only {plural(lying[name], f'{titled(name)} drop')}")
    for _ in range(count):
        _pick_up(fight, fight[handle], name)


def _pick_up(fight: Miasma, unit: Unit, name: str) -> None:
    fight.emit(DropClaimed(unit.handle, name))
    match = _RESTORES.fullmatch(name)
    if not match:
        fight.emit(e.Reminded(unit.handle, f"apply {titled(name)}"))
    elif match[1] == "miasma":
        fight.gain(unit.handle, "miasma", int(match[2] or 1), "drop")
    else:
        if unit.status == FALLEN:
            _count_rising(fight, unit)
        fight.heal(unit.handle, int(match[2] or 1), "drop")


def _count_rising(fight: Miasma, unit: Unit) -> None:
    if unit.tally("risen") >= unit["vigor"]:
        fight.warn(f"{unit.label} can rise by a health drop {plural(unit['vigor'], 'time')} a mission")
    fight.tally(unit.handle, "risen", unit.tally("risen") + 1)
