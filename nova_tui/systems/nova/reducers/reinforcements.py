"""`add`, `encounter` and `wave`."""

from attrs import evolve

from nova_tui.core import limits
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.questions import Choice, Number, Pick, Text
from nova_tui.core.run import Asked
from nova_tui.core.text import checked_name, is_number, slug
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import Band, StatBlock, Wave
from nova_tui.systems.nova.prep import encounters, enemies
from nova_tui.systems.nova.prep.keywords import read_band
from nova_tui.systems.nova.reducers import arrivals
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.place_menus import Location
from nova_tui.systems.nova.reducers.setup import NEW, entry_name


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
    arrivals.bring(fight, evolve(block, elite=block.elite or "elite" in flags), count, spot, "hidden" in flags)


def encounter(fight: Fight) -> None:
    name = entry_name(fight, "encounter", fight.args.take(None), "Which encounter?")
    loaded = encounters.load_encounter(fight.run, name)
    if not fight.state.title:
        fight.emit(e.Titled(loaded.name))
    for number in sorted({group.wave for group in loaded.groups}):
        coming = tuple(group.arrival for group in loaded.groups if group.wave == number)
        if number:
            _plan(fight, Wave(f"Wave {number}", coming))
        else:
            for arrival in coming:
                arrivals.arrive(fight, arrival)
    if loaded.notes:
        fight.emit(e.Noted("note", loaded.notes))


def wave(fight: Fight) -> None:
    """Reinforcements also serve as the GM turn's meaningful change."""
    if not fight.state.waves:
        raise Refusal("no wave is waiting")
    coming = fight.state.waves[0].arrivals
    fight.emit(e.WaveReleased(0))
    for arrival in coming:
        arrivals.arrive(fight, arrival)
    fight.count("round", "changes", by=int(fight.state.phase == "gm"))


def _plan(fight: Fight, later: Wave) -> None:
    for arrival in later.arrivals:
        arrivals.keep_companions(fight, arrival.block)
    fight.emit(e.WavePlanned(later))


def _block(fight: Fight, name: str, made_up: bool, asks_variant: bool) -> StatBlock:
    overrides, variant = fight.args.table((*enemies.FIELDS, "notes")), fight.args.option("variant")
    entry = None if made_up else fight.run.find("enemy", name)
    if entry is None:
        _require_figures(fight, name, overrides, made_up)
        return enemies.read_overrides(encounters.improvised(name, variant or ""), Fields(overrides))
    enemy = entry.read(enemies.read_enemy)
    if variant is None and asks_variant and enemy.variants:
        choices = tuple(
            Choice(slug(block.variant), block.variant, f"Health {block.health}") for block in enemy.variants
        )
        raise Asked(Pick("variant", "A Variant?", choices, optional=True))
    return enemies.read_overrides(enemy.variant("" if variant == "none" else variant or ""), Fields(overrides))


def _require_figures(fight: Fight, name: str, given: dict[str, str], made_up: bool) -> None:
    if "health" not in given:
        if not made_up:
            raise Refusal(f"{fight.run.missing('enemy', name)} · to make one up, give it health=")
        raise Asked(Number("health", f"{name}'s Health", 1, default=3))
    if made_up and "harm" not in given:
        raise Asked(Number("harm", f"{name}'s Harm"))
    if made_up and "range" not in given:
        raise Asked(Pick("range", f"{name}'s range", tuple(Choice(band.id, str(band)) for band in Band)))
