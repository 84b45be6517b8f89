"""Setting a fight up: its name, its house rules and its Sparks."""

from functools import partial

from nova_tui.core import handles
from nova_tui.core.content_kinds import key_names
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Choice, Pick, Text
from nova_tui.core.text import checked_name, clean, slug
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import Ability, Mod
from nova_tui.systems.nova.prep import builds
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.movement import arrivals
from nova_tui.systems.nova.state import HOUSE_RULES

#: The choice, among prepared entries, of making one up instead.
NEW = "new"

_RULE_HELP = {
    "friendly-fire": "whether blasts that hit anyone hit allies too",
    "lethal": "whether Lethal and Overclock raise all of a Power's Harm figures, or the first",
    "current-fuel": "whether current Fuel is counted after paying, or before",
    "backlash": "what Damnation doubles: the attack, the Harm taken, or its own bonus",
    "judge-elites": "whether Final Judgement kills Elites",
    "stun-elites": "whether an Elite can always be stunned, or only in alternate GM turns",
}


def title(fight: Fight) -> None:
    fight.emit(e.Titled(checked_name(fight.run.text(Text("text", "Name this combat"), fight.args.take(None)))))


def rule(fight: Fight) -> None:
    state = fight.state
    rules = tuple(Choice(name, f"{name}: {state.rule(name)}", _RULE_HELP[name]) for name in HOUSE_RULES)
    name = fight.run.choose(Pick("rule", "Which house rule?", rules, catalogue=True), fight.args.take())
    values = tuple(Choice(value, value, "as it is" if value == state.rule(name) else "") for value in HOUSE_RULES[name])
    value = fight.run.choose(Pick("value", _RULE_HELP[name].capitalize(), values), fight.args.take())
    fight.emit(e.RuleSet(name, value))


def spark(fight: Fight) -> None:
    build = _named_build(fight)
    changes = fight.args.table(builds.FIELDS, partial(key_names, builds.DETAILS))
    _join(fight, builds.read_changes(build, Fields(changes)))


def squad(fight: Fight) -> None:
    for build in builds.load_squad(fight.run, entry_name(fight, "squad", fight.args.take(None), "Which squad?")).sparks:
        _join(fight, build)


def entry_name(fight: Fight, kind: str, words: list[str], prompt: str, new: str = "") -> str:
    """The name of a content entry: as typed, or picked from a list of the entries."""
    if words:
        fight.args.say(name := " ".join(words))
        return name
    choices = [
        Choice(slug(entry.name), entry.name, _about(Fields(entry.table)))
        for entry in fight.run.context.content.entries(kind)
        if not (kind == "spark" and slug(entry.name) in fight.state.handles)
    ]
    if new:
        choices.insert(0, Choice(NEW, new))
    if not choices:
        raise Refusal(f"there is no prepared {kind}")
    return fight.run.choose(Pick(kind, prompt, tuple(choices), automatic=False, catalogue=True), [])


def _about(fields: Fields) -> str:
    """A few words on an entry, for a picker. The entry has not been checked, so its values may be anything."""
    about = [text for key in ("class", "faction", "text") if isinstance(text := fields.raw(key), str)]
    if fields.has("health") and not fields.has("class"):
        about.append(f"Health {fields.raw('health')}")
    return " ".join(clean(" · ".join(about)[:200]).split())


def _named_build(fight: Fight) -> builds.Build:
    """The build that the command names. `spark NAME CLASS` makes a new Spark, and `spark NAME` is a prepared one."""
    words = fight.args.take(2)
    name = entry_name(fight, "spark", words[:1], "Which Spark?", "A new Spark…")
    if name == NEW and not words:
        fight.args.unsay()
        name = fight.run.text(Text("callsign", "Its callsign"), [])
    elif not words[1:] and (entry := fight.run.find("spark", name)):
        return entry.read(builds.read_build)
    class_name = entry_name(fight, "class", words[1:], f"Which class is {name}?")
    return builds.Build(checked_name(name), class_name)


def _join(fight: Fight, build: builds.Build) -> None:
    spark_class = builds.class_of(fight.run, build)
    unit = builds.assemble(build, spark_class)
    for fault in builds.broken_rules(build, spark_class):
        fight.warn(fault)
    arrivals.check_limit(fight, 1)
    handle = handles.free_handle(build.name, arrivals.taken_names(fight))
    parts: tuple[Ability | Mod, ...] = (*unit.sheet.abilities, *unit.sheet.mods)
    lines = (line for part in parts for line in part.lines)
    arrivals.keep_blocks(fight, [effect.detail for line in lines for effect in line.effects if effect.kind == "summon"])
    arrivals.enter(fight, evolve(unit, handle=handle), handle)
