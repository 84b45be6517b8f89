"""The built-in classes as a whole: complete, all in effect, all tested, and kept out of the general rules."""

import re
from collections import Counter
from pathlib import Path

import pytest

from nova_tui.systems import nova
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.sparks import behaviours
from tests.sparks.support import CLASSES, fight, shown, spark_class

RULES = Path(nova.__file__).parent
#: From pp. 11-28: the abilities in order, the Persistent mods, and the Power mods.
BOOK = {
    "pyre": (
        "slash dash singe finisher tracer-round firestorm",
        "fury fury cool wellspring hardy hardy mercury honed quick-strike retaliate",
        "finder lethal lethal efficient prepped overclock sweep lit phase-shift pinned",
    ),
    "scorch": (
        "controlled-burn engulf erupt snuff-out kindling glory-and-flame",
        "fury cyclical cool wellspring wellspring hardy sun-burst light-up adaptive bountiful",
        "finder lethal lethal lethal efficient colder expel wall-of-fire siphon stockpile",
    ),
    "voyager": (
        "marked seek destroy holospark swap sos-salvo",
        "cyclical cyclical cool cool wellspring hardy sonar studied stun nitro",
        "finder lethal efficient prepped tagged tagged lockdown splash hardlight-holo matchmaker",
    ),
    "warden": (
        "unstoppable bulwark rush crush-and-throw over-here earthquake",
        "fury fury cool wellspring hardy hardy defiant shockwave sweep ramming",
        "finder finder lethal lethal efficient prepped reflective courier pull-pin intimidation",
    ),
    "pox": (
        "virulent infect spread symptomatic fight-or-flight patient-zero",
        "fury cyclical cool wellspring wellspring hardy deadly plague-bringer vector evolved",
        "finder finder efficient prepped split-mind split-mind adrenal viral-link clouded dual-strand",
    ),
    "grim": (
        "raise-dead pull-strings siphon possess haunt death-curse",
        "fury cyclical cool wellspring hardy builder sewn-sinew enthralling danse-macabre howlers",
        "finder finder efficient prepped split-mind split-mind weaver ritualistic horrified rallying-cry",
    ),
    "drifter": (
        "empty-clip fan-the-hammer hip-fire duel take-aim bullet-hell",
        "fury cyclical cool leak leak hardy smaller-tank blood-bullets mercury bullet-storm",
        "overclock overclock solar lunar twilight prepped hammer-forged explosive deadeye ricochet",
    ),
    "sanguine": (
        "blood-born transfusion siphon blood-blade cauldron undead",
        "fury cyclical cool wellspring hardy hardy hearty leech reborn mobile-grave",
        "finder lethal lethal efficient prepped blood-soaked donor refreshing honed-blood war-path",
    ),
    "infernal": (
        "damnation hellfire brimstone banish sinners-snare final-judgement",
        "fury cyclical cool wellspring hardy hardy eternal dance-with-the-devil fine-print toll",
        "finder lethal lethal efficient split-mind split-mind white-hot fissure rift-tear bind-them",
    ),
}
each_class = pytest.mark.parametrize("name", CLASSES)


def mods_of(name):
    return [entry.mod for entry in spark_class(name).mods for _ in range(entry.copies)]


def source(*paths):
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


@each_class
def test_a_class_has_the_books_six_abilities_and_twenty_mods(name):
    abilities, persistent, power = (names.split() for names in BOOK[name])
    assert (len(abilities), len(persistent), len(power)) == (6, 10, 10)
    kinds = ("passive", *["power"] * 4, "supernova")
    assert [(one.id, one.kind) for one in spark_class(name).abilities] == list(zip(abilities, kinds, strict=True))
    assert Counter(mod.id for mod in mods_of(name) if mod.slot == "persistent") == Counter(persistent)
    assert Counter(mod.id for mod in mods_of(name) if mod.slot == "power") == Counter(power)


@each_class
def test_every_entry_has_a_behaviour_or_numbers(name):
    assert all(ability.behaviour == f"{name}/{ability.id}" for ability in spark_class(name).abilities)
    assert [mod.id for mod in mods_of(name) if not (mod.behaviour or mod.adds or mod.sets or mod.uses)] == []


@each_class
def test_every_number_of_an_ability_is_read_by_its_class(name):
    code = source(*RULES.glob(f"sparks/{name}*.py"), RULES / "reducers/abilities/cast.py", RULES / "figures/sheets.py")
    numbers = {number for ability in spark_class(name).abilities for number in ability.numbers}
    numbers |= {number for mod in mods_of(name) if mod.ability for number in (*mod.adds, *mod.sets)}
    assert [number for number in numbers if f'"{number}"' not in code] == []


def test_every_registered_behaviour_is_used():
    used = {part.behaviour for name in CLASSES for part in (*spark_class(name).abilities, *mods_of(name))}
    assert {*behaviours.abilities(), *behaviours.mods()} - used == {"effects", "manual"}


@each_class
def test_every_ability_and_mod_is_in_the_name_of_a_test(name):
    tests = source(*(Path(__file__).with_name(f"test_{topic}.py") for topic in (name, "shared_mods")))
    titles = " ".join(re.findall(r"def (test_\w+)", tests)).replace("_", "-")
    assert [part for part in " ".join(BOOK[name]).split() if f"-{part}" not in titles] == []


def test_no_general_rule_names_a_class():
    named = re.compile(rf"\b({'|'.join(CLASSES)})\b", re.IGNORECASE)
    code = (re.sub(r'""".*?"""', "", source(path), flags=re.DOTALL) for path in RULES.glob("reducers/*.py"))
    assert [word for text in code for word in named.findall(text)] == []


@each_class
def test_texts_are_filled_in_and_a_powers_fits_the_turn_panel(name):
    state = fight(name, "").state
    for ability in spark_class(name).abilities:
        text = sheets.Figures(state, state.units["me"], ability).text()
        assert not re.search(r"[{}]|\b1 enemies|\b[02-9] enemy", text)
        assert len(text) <= 50 or ability.kind != "power", text


@pytest.mark.parametrize(
    ("build", "power", "text"),
    [
        ("pyre mods=dash:lethal,dash:finder", "Dash", "3 Harm out to Near; 4 after a move."),
        ("warden mods=pull-pin", "Crush & Throw", "2 Harm at Close; may throw it for 1 (3 if dead)."),
        ("pox", "Infect", "Infects 1 enemy out to Near."),
        ("pox mods=infect:split-mind", "Infect", "Infects 2 enemies out to Near."),
        ("drifter fuel=4 mods=hammer-forged", "Fan the Hammer", "3 Harm to 3 enemies at Close."),
        ("grim mods=weaver,pull-strings:split-mind", "Pull Strings", "3 Thralls may hit an enemy at Close."),
    ],
)
def test_a_text_shows_its_final_numbers(build, power, text):
    assert shown(fight(build, ""), power) == text
