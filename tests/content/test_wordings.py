"""Stat blocks as people word them: sentences, commas, and Harm with its range. What is not read must say so."""

import pytest

from nova_tui import systems
from nova_tui.core.content import ContentLookup
from nova_tui.core.errors import Refusal
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.prep.keywords import read_command, read_keyword, read_move
from tests.nova.support import fight
from tests.support import play

LIBRARY = Library("nova")
KINDS = systems.load("nova").rules().kinds


def written(field, **table):
    block = KINDS["enemy"].read_table({"name": "Foe", "health": 3, **table}, LIBRARY).block
    return [str(item) for item in getattr(block, field)]


def notices(kind, **table):
    value = KINDS[kind].read_table({"name": "Foe", **table}, LIBRARY)
    return list(KINDS[kind].notices(ContentLookup(LIBRARY), value))


SENTENCES = {
    "Expire: Harm 2 Close": (
        "Expire: 2 Harm to Close Sparks",
        "EXPIRE: Deal 2 Harm to any Close Sparks.",
        "Expire: dealing [2] Harm to all Sparks at Close range",
        "Expire: deals two damage to each Spark within Close",
        "Expire: Close Sparks take 2 Harm",
        "Expire: All Sparks in Close range suffer 2 Harm",
        "Expire: explodes for 2 Harm to everyone Close",
        "Expire: It explodes and deals 2 Harm to anyone Close to it",
        "Expire: Inflict 2 Harm on Sparks that are Close",
        "Expire: Harm 2 Close Sparks",
        "Expire: Harm Close Sparks for 2",
        "Expire: 2 Harm, Close",
        "Expire: deal 2 Harm to all Close",
        "Expire: Deals 2 Harm to all Close Sparks and Thralls when it dies",
        "Expire (2 Harm at Close range)",
    ),
    "Expire: Harm 1 Near": ("Expire: 1 Harm to Close or Near Sparks", "Expire: 1 Harm to nearby Sparks"),
    "Expire: Harm 1 Far": ("Expire: 1 Harm to all Sparks",),
    "Expire: Harm 1 Near, Drain 1 Near": (
        "Expire: Near Sparks take 1 Harm and lose 1 Fuel",
        "Expire: 1 Harm and Drain 1 to Near Sparks",
    ),
    "Expire: It bursts, Harm 3 Close": ("Expire: It bursts, dealing 3 Harm to any Close Sparks",),
    "Expire: Harm 1 Close, The floor burns.": ("Expire: 1 Harm to Close Sparks. The floor burns.",),
    "Expire: Summon 2 Gloom Ticks": ("Expire: summons 2 Gloom Ticks",),
    "Aura: Drain 1 Near": ("Aura: Near Sparks lose 1 Fuel", "Aura (Near): Drain 1", "Aura: Drain [1] to Near Sparks"),
    "Aura: Harm 1 Near": ("Aura: 1 Harm to Sparks at Near or closer each round",),
    "Wound: Weaken Sun 1 combat": ("Wound: the target is Weakened 1 Sun until end of combat",),
    "Aura: Lock Close": ("Aura: Close Sparks cannot move", "Aura: Close Sparks are Locked", "Aura: Lock Close Sparks"),
    "Aura: Weaken Sun 1 Close": ("Aura: Close Sparks have -1 Sun", "Aura: Weaken [1] Sun on Close Sparks"),
    "Aura: Protect 1 to all Close allies": (
        "Aura: Protect 1",
        "Aura: Close allies gain Protect [1]",
        "Protect 1: Close allies",
    ),
    "Aura: Protect 2 to all Near allies": ("Aura: Protect 2 Near", "Aura: allies within Near take 2 less Harm"),
    "Aura: Restore 1 to all Near allies": ("Aura: Near allies heal 1",),
    "Wound: Drain 1": ("Wound: the target loses 1 Fuel", "Wound: drains 1 Fuel", "Wound: Drain 1 Fuel from them"),
    "Wound: Lock": ("Wound: target is Locked", "Wound: The Spark can't move during their next turn"),
    "Wound: Disrupt 1": ("Wound: Disrupt one Power or mod",),
    "Wound: Weaken Moon 1 round": ("Wound: reduce the target's Moon by 1 until the end of this round",),
    "Wound: Berserk 1": ("Wound: gains Berserk [1]", "Wound: it gains 1 Berserk"),
    "Wound: Restore 2": ("Wound: heals 2", "Wound: it recovers 2 Health", "Wound: Restores 2 HP"),
}


@pytest.mark.parametrize("meant", SENTENCES)
def test_a_sentence_is_read_as_its_effect(meant):
    assert {typed: str(read_keyword(typed)) for typed in SENTENCES[meant]} == dict.fromkeys(SENTENCES[meant], meant)
    assert str(read_keyword(meant)) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "Expire: 2 Harm to its killer",
        "Expire: 2 Harm to a Close Spark",
        "Expire: 2 Harm to Close enemies",
        "Expire: if it is burning, Close Sparks take 2 Harm",
        "Aura: Close Sparks deal 1 Harm",
        "Aura: Close Sparks heal 1",
        "Aura: 2 Harm to Close Sparks when it dies",
        "Wound: it takes 1 Harm",
        "Wound: the target cannot move for the mission",
        "Wound: summons a storm",
    ],
)
def test_what_the_tracker_cannot_do_exactly_is_a_reminder_and_says_so(typed):
    assert {effect.kind for effect in read_keyword(typed).effects} == {"text"}
    assert "is only a reminder" in notices("enemy", health=1, keywords=[typed])[0]


def test_a_move_or_a_command_may_be_a_sentence():
    assert str(read_move("Bite: deals 2 Harm to a Near Spark")) == "Bite: Harm 2 Near"
    assert str(read_move("Stomp: Close Sparks take 1 Harm")) == "Stomp: Harm 1 to all Close Sparks"
    assert str(read_move("Bite (2 Harm)")) == "Bite (2 Harm): Harm 2"
    assert str(read_command("All Hounds deal +1 Harm")) == "+1 Harm: Hounds"
    assert str(read_command("Allies gain Protect [1]")) == "Protect 1: all"


def test_sentences_take_effect():
    combat = fight('add Foe close id=a health=9 keywords="Expire: 2 Harm to Close Sparks" / place hex near')
    play("kill a / #= dust.health=6 hex.health=8", combat)


def test_a_move_on_an_area_needs_no_target_and_sets_off_damned_once():
    combat = fight('add Foe near id=a health=9 moves="Quake: Near Sparks take 1 Harm and lose 1 Fuel" / tag a damned')
    play("act a quake / #= dust.health=6 hex.health=7 dust.fuel=3 hex.fuel=3 a.health=5 a-damned", combat)


def test_an_aura_protects_the_other_enemies_in_its_band():
    combat = fight('add Guard near id=g health=9 keywords="Aura: Protect 1" / add Foe at g id=a health=9')
    play("harm a g 2 / #= a.health=8 g.health=7 / place a far / harm a 2 / #= a.health=6", combat)


@pytest.mark.parametrize(
    ("field", "typed", "items"),
    [
        ("keywords", "Flight, Splash [1]", ["Flight", "Splash 1"]),
        ("keywords", ["Wound: Drain 1, Lock, Flight"], ["Wound: Drain 1, Lock", "Flight"]),
        ("keywords", "Expire: Harm 3, Close, Aura: Lock", ["Expire: Harm 3 Close", "Aura: Lock"]),
        ("keywords", "Protect 1: Rat, Flight Leader, Immune", ["Protect 1: Rat, Flight Leader", "Immune"]),
        ("keywords", "Immune: until lit, or wet, Splash 1", ["Immune: until lit, or wet", "Splash 1"]),
        ("keywords", "Aura: Lock, Protect 1", ["Aura: Lock, Protect 1 to all Close allies"]),
        ("moves", "Howl, Bite, Circle the weakest", ["Howl", "Bite", "Circle the weakest"]),
        ("moves", "howl, bite", ["howl", "bite"]),
        ("moves", "Howl: Berserk 1, Bite: Harm 2, Lock, Flee", ["Howl: Berserk 1", "Bite: Harm 2, Lock", "Flee"]),
        ("moves", "Circle, Howl: Berserk 1", ["Circle", "Howl: Berserk 1"]),
        ("moves", "Lunge, then retreat", ["Lunge, then retreat"]),
        ("moves", "Spit: Harm 2, Near", ["Spit: Harm 2 Near"]),
        ("moves", "Wail: glass cracks, Sparks go deaf", ["Wail: glass cracks, Sparks go deaf"]),
        ("moves", ["Duck, Weave"], ["Duck, Weave"]),
        ("moves", "Duck, Weave; Howl", ["Duck, Weave", "Howl"]),
        ("commands", "+1 Harm: Rat, Imp, Protect 1: all", ["+1 Harm: Rat, Imp", "Protect 1: all"]),
        ("attacks", "2, Near, 1 Far", ["Harm 2 Near", "Harm 1 Far"]),
    ],
)
def test_commas_part_items_but_not_the_parts_of_one(field, typed, items):
    assert written(field, **{field: typed}) == items


@pytest.mark.parametrize(
    ("moves", "called", "health"),
    [
        ("Howl, Bite: Harm 2", '"Howl, Bite" dust', 6),
        ("Howl, Bite: Harm 2", "howl-bite dust", 6),
        ("Howl, Bite: Harm 2", "bite dust", 6),
        ("Howl, Bite: Harm 2", "howl", 8),
        ("Howl, Bite: Harm 2", "target=dust", 6),
        ("Duck, Weave, Jab: Harm 1, Flee", '"Duck, Weave, Jab" dust', 7),
        ("Duck, Weave", '"Duck, Weave"', 8),
        ("Duck, Weave", "", 8),
    ],
)
def test_a_list_of_moves_answers_to_the_names_of_both_releases(moves, called, health):
    fight(f'add Foe close id=a health=9 moves="{moves}" / act a {called} / #= dust.health={health}')


def test_effects_among_the_keywords_are_a_move_each():
    assert written("moves", keywords="Flight, Drain [1], Lock") == ["Drain: Drain 1", "Lock: Lock"]


@pytest.mark.parametrize(
    "typed",
    [
        "2 at Close, 1 at Near",
        "2 Close / 1 Near",
        "2 (Close) or 1 (Near)",
        "2 Harm at Close range; 1 at Close/Near",
        "Close: 2, Near: 1",
        "Close 2 and Near 1",
    ],
)
def test_harm_may_name_its_ranges(typed):
    assert written("attacks", harm=typed, range="close") == ["Harm 2 Close", "Harm 1 Near"]


def test_harm_with_ranges_works_in_commands():
    combat = fight('add Foe near id=a health=9 harm="2 at Close, 1 at Near" / attack a dust / #= dust.health=7')
    play('set a harm="3 at Near" / attack a dust / #= dust.health=4', combat)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"harm": "2 at Clsoe"}, "did you mean close"),
        ({"harm": "2,5"}, "whole number"),
        ({"harm": "1d6"}, "whole number"),
        ({"harm": "2 at Near", "range": "far"}, "but the Harm says"),
        ({"keywords": "Flight, Splsh 1"}, "did you mean splash"),
    ],
)
def test_a_slip_is_refused(table, cause):
    with pytest.raises(Refusal, match=cause):
        written("attacks", **table)


@pytest.mark.parametrize(
    ("kind", "table", "notice"),
    [
        ("enemy", {}, "no Health"),
        ("enemy", {"health": 1, "variant": [{"name": "Ghost", "health": "none"}]}, "Ghost: it has no Health"),
        ("enemy", {"health": 1, "moves": "Howl, Hide"}, "'Howl' and 'Hide' are only reminders"),
        ("enemy", {"health": 1, "commands": "Hold the gate"}, "only a reminder"),
        ("enemy", {"health": 1, "moves": "Hex: Drain 1 Near"}, "is not used"),
        ("enemy", {"health": 1, "keywords": "Aura: Weaken Sun 1 mission"}, "not for the mission"),
        ("enemy", {"health": 1, "keywords": "Expire: Restore 2"}, "nothing for the dead"),
        ("enemy", {"health": 1, "keywords": "Protect 1: Glom Tick"}, "no enemy does"),
        ("encounter", {"group": [{"enemy": "Gloom Tick", "band": "close", "spot": "yard"}]}, "is not used"),
        ("encounter", {"group": [{"enemy": "Wisp", "health": "none"}]}, "Wisp: it has no Health"),
        ("class", {"ability": [{"name": "Glow"}]}, "Glow is only a reminder"),
        ("mod", {"text": "Shiny."}, "only a reminder"),
    ],
)
def test_what_will_not_take_effect_has_one_notice(kind, table, notice):
    [found] = notices(kind, **table)
    assert notice in found


def test_built_in_content_does_all_that_it_says_but_for_its_narrative_moves():
    for kind in ("enemy", "encounter", "class", "mod"):
        for entry in LIBRARY.entries(kind):
            found = KINDS[kind].notices(ContentLookup(LIBRARY), KINDS[kind].check(entry, LIBRARY))
            meant = ("the move", "the Command")
            assert [notice for notice in found if not any(words in notice for words in meant)] == []
