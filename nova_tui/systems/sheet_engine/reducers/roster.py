"""The verbs that bring units into a combat."""

from functools import partial

from nova_tui.core import limits
from nova_tui.core.content_kinds import key_names
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.handles import alias, free_handle, new_handles
from nova_tui.core.lettering import give_key
from nova_tui.core.questions import Choice, Number, Pick, Text
from nova_tui.core.text import checked_name, is_number, quoted, slug, whole_number
from nova_tui.systems.clocks.reducers import add_clock
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.layout import ListStat
from nova_tui.systems.sheet_engine.reducers.asking import OpenMenu
from nova_tui.systems.sheet_engine.reducers.fight import SheetFight
from nova_tui.systems.sheet_engine.reducers.notices import sheet_notices
from nova_tui.systems.sheet_engine.reducers.sheets import Member, Party, WrittenSheet, read_party, read_sheet
from nova_tui.systems.sheet_engine.reducers.verbs import Verbs
from nova_tui.systems.sheet_engine.sheet_fields import sheet_fields
from nova_tui.systems.sheet_engine.state import ENEMY, PC

verb = Verbs()


@verb("pc NAME [id=HANDLE] [KEY=VALUE…]", "Adds a player character, prepared or made up.")
def pc(fight: SheetFight) -> None:
    _add_members(fight, PC, [Member(_sheet(fight, PC, "The character's name"))])


@verb("add [N] NAME [id=HANDLE] [KEY=VALUE…] [hidden]", "Adds enemies, prepared or made up.")
def add(fight: SheetFight) -> None:
    hidden = "hidden" in fight.args.flags(hidden="Hidden from the players")
    bare, words, count = fight.ask.bare, fight.args.words, 0
    if words and is_number(words[0]):
        fight.args.say(count := whole_number(words.pop(0), "the count", 1, limits.UNITS))
    sheet = _sheet(fight, ENEMY, "The enemy's name")
    count = count or fight.ask.number(Number("count", "How many?", 1, limits.UNITS), bare)
    _add_members(fight, ENEMY, [Member(sheet, count, hidden)])


@verb("squad NAME", "Adds a prepared group of player characters, by name or path.")
def squad(fight: SheetFight) -> None:
    _bring(fight, "squad")


@verb("encounter NAME", "Adds a prepared group of enemies, by name or path.")
def encounter(fight: SheetFight) -> None:
    party = _bring(fight, "encounter")
    if not fight.state.title:
        fight.emit(e.Titled(party.name))


def list_question(listing: ListStat) -> Text:
    shape = f"name:{listing.rank}" if listing.rank else "names"
    return Text(listing.key, f"{listing.label} ({shape}, with commas between)", optional=True)


def _bring(fight: SheetFight, kind: str) -> Party:
    run, words = fight.run, fight.args.take(None)
    listed = tuple(Choice(slug(entry.name), entry.name) for entry in run.context.content.entries(kind))
    menu = OpenMenu(listed, lambda word: Choice(word, word))
    name = run.choose(
        Pick(kind, f"Which {kind}?", automatic=False, catalogue=True), [" ".join(words)] if words else [], menu
    )
    party = run.entry(kind, name).read(partial(read_party, fight.layout, kind, run))
    _add_members(fight, party.kind, list(party.members))
    for clock in party.clocks:
        add_clock(run, clock)
    fight.emit(*map(e.Noted, party.notes))
    return party


def _sheet(fight: SheetFight, kind: str, prompt: str) -> WrittenSheet:
    """The prepared sheet of the name given, if there is one, with the command's own figures laid over it."""
    run, layout, bare = fight.run, fight.layout, fight.ask.bare
    prepared = tuple(entry.name for entry in run.context.content.entries(kind)) if not fight.args.words else ()
    name = checked_name(run.text(Text("name", prompt, suggestions=prepared), fight.args.take(None)))
    if is_number(name) or slug(name) == "hidden":
        raise Refusal(f"{quoted(name)} already means something in commands, so it cannot be a name")
    entry = run.find(kind, name)
    given = _made_up(fight, kind) if bare and not entry else {}
    specs = sheet_fields(layout, kind)
    keys = [spec.key for spec in specs if spec.key not in ("name", *given)]
    given |= fight.args.table(keys, partial(key_names, specs))
    sheet = Fields(given).read(partial(read_sheet, layout, kind, name=name))
    return sheet.over(entry.read(partial(read_sheet, layout, kind))) if entry else sheet


def _made_up(fight: SheetFight, kind: str) -> dict[str, str]:
    stats, lists = fight.layout.stats_of(kind), fight.layout.lists_of(kind)
    questions: list[Number | Text] = [Number(s.key, s.label, s.low, default=s.default) for s in stats if s.asked]
    questions += (list_question(listing) for listing in lists if listing.asked)
    return {question.key: fight.ask.option(question, True) or "" for question in questions}


def _add_members(fight: SheetFight, kind: str, members: list[Member]) -> None:
    if len(fight.state.units) + sum(member.count for member in members) > limits.UNITS:
        raise Refusal(f"a combat holds at most {limits.UNITS:,} units")
    joined = []
    for member in members:
        for handle in _handles(fight, kind, member):
            _join(fight, handle, kind, member)
            joined.append(handle)
        fight.emit(*(e.Reminded(joined[-1], notice) for notice in sheet_notices(fight.layout, member.sheet)))
    fight.joined(joined)


def _handles(fight: SheetFight, kind: str, member: Member) -> list[str]:
    sheet, used = member.sheet, fight.state.used
    if kind == PC:
        handles = [free_handle(sheet.id or sheet.name, used)]
    else:
        handles = new_handles(fight.run, sheet.name, member.count, used)
    for handle in handles:
        if handle in ("hidden", "adjust", *fight.flags):
            raise Refusal(f"{quoted(handle)} is a flag in this game's commands; give another handle with id=")
    return handles


def _join(fight: SheetFight, handle: str, kind: str, member: Member) -> None:
    sheet, state = member.sheet, fight.state
    known_as = "" if member.hidden else alias(handle, state.used, state.aliases)
    key = give_key(fight.run, handle, member.hidden)
    numbers = _completed(fight, kind, fight.derived(dict(sheet.numbers)))
    lists = {key: items for key, items in sheet.lists.items() if items}
    fight.emit(e.Joined(handle, sheet.name, kind, fight.layout.fresh, numbers, lists, sheet.about, known_as, key))
    if numbers["health"] != numbers["max-health"]:
        fight.settle(handle)
    for objection in fight.objections(fight[handle]):
        fight.warn(objection)


def _completed(fight: SheetFight, kind: str, given: dict[str, int]) -> dict[str, int]:
    """Every number of the sheet. A pool that is given only its maximum, or only its value, starts full."""
    numbers = {}
    for stat in fight.layout.stats_of(kind):
        most = f"max-{stat.key}"
        numbers[stat.key] = given.get(stat.key, given.get(most, stat.default))
        if stat.pool:
            numbers[most] = max(given.get(most, 0), numbers[stat.key])
    return numbers
