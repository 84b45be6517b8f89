"""`add`, `spot`, `encounter` and `wave`."""

from functools import partial

from nova_tui.core import limits
from nova_tui.core.content_kinds import key_names
from nova_tui.core.errors import Refusal, Unknown
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import NONE, Choice, Number, Pick, Text
from nova_tui.core.run import Asked
from nova_tui.core.text import checked_name, is_number, slug, unknown
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.bands import read_band
from nova_tui.systems.nova.blocks import BANDS, SIDES, Arrival, Band, StatBlock
from nova_tui.systems.nova.prep import encounters, enemies
from nova_tui.systems.nova.prep.enemy_fields import STAT_BLOCK
from nova_tui.systems.nova.prep.notices import block_notices
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.missions import waves
from nova_tui.systems.nova.reducers.movement import arrivals, escorts, places
from nova_tui.systems.nova.reducers.movement.place_menus import Location
from nova_tui.systems.nova.reducers.overruling import lasting
from nova_tui.systems.nova.reducers.overruling.corrections import SIDE_HELP
from nova_tui.systems.nova.reducers.setting_up import encounter_plans
from nova_tui.systems.nova.reducers.setting_up.setup import NEW, entry_name
from nova_tui.systems.nova.state import SQUAD_SPOT


def add(fight: Fight) -> None:
    args, run = fight.args, fight.run
    flags = args.flags(hidden="hidden", behind="behind", elite="Elite")
    location = Location(fight, "behind" in flags)
    number = args.take() if args.words and is_number(args.words[0]) else []
    words = args.take(None)
    if words[1:] and not location.words and not enemies.find_enemy(run, " ".join(words)):
        # The last word is most likely a misspelt band, which this refuses with the nearest match.
        read_band(words[-1])
    name = entry_name(fight, "enemy", words, "Add which enemy?", "Make one up…")
    # The name is asked before the number, but stored after it.
    said = args.unsay()
    if made_up := name == NEW and not words:
        name = run.text(Text("name", "Its name"), [])
        said = args.unsay()
    block = _block(fight, checked_name(name), made_up, asks_variant=not words)
    question = Number("count", "How many?", 1, limits.UNITS, optional=True)
    count = run.number(question, number or (["1"] if words else []))
    args.say(*said)
    spot = location.spot("Where")
    reskin, alias = _names(fight, block, made_up)
    block = evolve(block, elite=block.elite or "elite" in flags)
    until = lasting.read_until(fight, asks=not words and block.side != "enemy")
    added = arrivals.bring(fight, Arrival(block, count, hidden="hidden" in flags, name=reskin, alias=alias), spot)
    for unit in added:
        lasting.keep_unit(fight, unit, until or "")
    if spark := fight.unit_option("escort"):
        if spark.kind != "spark" or block.side == "enemy":
            raise Refusal("escort= names the Spark that an ally or an object goes with")
        for unit in added:
            escorts.begin(fight, unit, spark)


def spot(fight: Fight) -> None:
    args = fight.args
    behind = "behind" in args.flags(behind="behind")
    band_word = [args.words.pop()] if args.words[1:] else []
    name = fight.run.text(Text("name", "What is the place called?"), args.take(None))
    viewer = fight.unit_option("from") or fight.state.viewpoint()
    choices = tuple(Choice(band.id, str(band)) for band in Band if band != Band.CLOSE or band_word)
    prompt = f"How far is it from {viewer.name}?" if viewer else "How far is it?"
    band = BANDS[fight.run.choose(Pick("band", prompt, choices), band_word)]
    places.name_spot(fight, name, viewer.spot if viewer else SQUAD_SPOT, band, behind)


def encounter(fight: Fight) -> None:
    name = entry_name(fight, "encounter", fight.args.take(None), "Which encounter?")
    entry = fight.run.entry("encounter", name)
    try:
        bring_encounter(fight, encounters.load_encounter(fight.run, name))
    except encounter_plans.BadPlan as refusal:
        raise refusal.at(f"{entry.source}: encounter '{entry.name}'") from None


def bring_encounter(fight: Fight, loaded: encounters.Encounter) -> None:
    if not fight.state.title:
        fight.emit(e.Titled(loaded.name))
    viewer = fight.state.viewpoint()
    for place in loaded.spots:
        if place.name not in fight.state.spots:
            places.name_spot(fight, place.name, viewer.spot if viewer else SQUAD_SPOT, place.band, place.behind)
    first = tuple(group.arrival for group in loaded.groups if not group.wave)
    arrivals.arrive(fight, first, later=(group.arrival for group in loaded.groups))
    encounter_plans.plan(fight, loaded)
    fight.emit(*(e.Noted("note", text.strip()) for text in loaded.notes.splitlines() if text))


def wave(fight: Fight) -> None:
    if not fight.state.waves:
        raise (Unknown if fight.args.words else Refusal)("no wave is waiting")
    waves.release(fight, _which_wave(fight))


def _which_wave(fight: Fight) -> int:
    """The index in `State.waves` of the wave to release: the one named or picked, or else the next."""
    words = fight.args.take()
    numbers = [slug(waiting.name).removeprefix("wave-") for waiting in fight.state.waves]
    if words and slug(words[0]) not in numbers:
        raise unknown("waiting wave", words[0], numbers)
    answered = words or fight.args.options.peek("wave")
    if not answered and (len(set(numbers)) == 1 or not fight.on_screen or fight.run.context.again):
        return 0
    choices: dict[str, Choice] = {}
    for number, waiting in zip(numbers, fight.state.waves, strict=True):
        choices.setdefault(number, Choice(number, waiting.name, waiting.who))
    return numbers.index(fight.run.choose(Pick("wave", "Release which wave?", tuple(choices.values())), words))


def _names(fight: Fight, block: StatBlock, made_up: bool) -> tuple[str, str]:
    """The reskin and the alias, each "" if there is none."""
    reskin, alias = fight.args.option("name"), fight.args.option("alias")
    if fight.asks("names"):
        if reskin is None and not made_up:
            raise Asked(Text("name", f"Another name for {block.name}, if any", optional=True))
        if alias is None:
            raise Asked(Text("alias", "The only name that the players see, if any", optional=True))
    return _name_or_none(reskin, "name"), _name_or_none(alias, "alias")


def _name_or_none(typed: str | None, what: str) -> str:
    return "" if not typed or slug(typed) == NONE else checked_name(typed, what)


def _block(fight: Fight, name: str, made_up: bool, asks_variant: bool) -> StatBlock:
    overrides = fight.args.table((*enemies.FIELDS, "notes"), partial(key_names, STAT_BLOCK))
    variant = fight.args.option("variant")
    if fight.asks("side") and "side" not in overrides:
        sides = (SIDES["ally"], SIDES["object"], SIDES["enemy"])
        raise Asked(Pick("side", "On which side?", tuple(Choice(one, one.title(), SIDE_HELP[one]) for one in sides)))
    entry = None if made_up else fight.run.find("enemy", name)
    if entry is None:
        _require_figures(fight, name, overrides, made_up)
        base = encounters.improvised(name, variant or "", slug(overrides.get("side", "")))
        return _noted(fight, enemies.read_overrides(base, Fields(overrides)), None)
    enemy = entry.read(enemies.read_enemy)
    if variant is None and asks_variant and enemy.variants:
        choices = tuple(
            Choice(slug(block.variant), block.variant, f"Health {block.health}") for block in enemy.variants
        )
        raise Asked(Pick("variant", "A Variant?", choices, optional=True))
    base = enemy.variant("" if variant == "none" else variant or "")
    return _noted(fight, enemies.read_overrides(base, Fields(overrides)), base) if overrides else base


def _noted(fight: Fight, block: StatBlock, prepared: StatBlock | None) -> StatBlock:
    """Reminds the GM of options that will have no effect. The prepared block's own notices are not repeated."""
    known = list(block_notices(prepared)) if prepared else []
    for notice in block_notices(block):
        if notice not in known:
            fight.remind(f"{block.name} · {notice}")
    return block


def _require_figures(fight: Fight, name: str, given: dict[str, str], made_up: bool) -> None:
    if "health" not in given:
        fight.args.refuse_other_names()
        if not made_up:
            raise Unknown(f"{fight.run.missing('enemy', name)} · to make one up, give it health=")
        raise Asked(Number("health", f"{name}'s Health", 1, default=3))
    if slug(given.get("side", "")) == "object":
        return
    if made_up and "harm" not in given:
        raise Asked(Number("harm", f"{name}'s Harm"))
    if made_up and "range" not in given:
        raise Asked(Pick("range", f"{name}'s range", tuple(Choice(band.id, str(band)) for band in Band)))
