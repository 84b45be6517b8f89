"""Homebrew that is made in a test, and fights with it."""

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.core.content import ContentLookup, Entry
from nova_tui.storage.content.library import Library
from tests.support import play

NOVA = systems.load("nova")
KINDS = NOVA.rules().kinds


def combat_with(*entries):
    """Each entry is its kind and its table."""
    combat = Combat(NOVA, seed=1)
    for kind, table in entries:
        combat.library.define(Entry(kind, table["name"], table, "the test"))
    return combat


def class_of(*lines, passive=(), **more):
    """The class Maker, whose Power `zap` and passive `hum` have these lines."""
    abilities = [{"name": "Zap", "effects": list(lines), **more}] if lines else []
    abilities += [{"name": "Hum", "kind": "passive", "effects": list(passive)}] if passive else []
    return {"name": "Maker", "shared-mods": "Lethal, Finder, Split Mind, Overclock", "ability": abilities}


def fight(table, foes, script="", mods="none", others=()):
    """`me` has Sun 3, Moon 2 and 6 Health and Fuel, and it is its turn. Each of `a close, b at a` has 9 Health."""
    lines = [f"spark Me {table['name']} sun=3 moon=2 health=6 fuel=6 mods={mods}", "spark Pal drifter health=6 fuel=6"]
    for foe in filter(None, foes.split(" | " if " | " in foes or '"' in foes else ", ")):
        lines.append(f"add Foe {foe[2:]} id={foe[0]}" + ("" if "health=" in foe else " health=9"))
    return play("\n".join((*lines, "start / turn me", script)), combat_with(("class", table), *others))


def notices(kind, table):
    library = Library("nova").with_entry(Entry(kind, table["name"], table, "the test"))
    return list(KINDS[kind].notices(ContentLookup(library), KINDS[kind].read_table(table, library)))
