"""Each word of a source ends up in a field, in the notes, in a fault or in a remark, and in the right one."""

import pytest

from nova_tui.campaign.kind import kinds_with_campaign
from nova_tui.core.limits import NAME_LENGTH
from nova_tui.exchange import importing, sources
from nova_tui.storage.content.library import Library

KINDS, LIBRARY = kinds_with_campaign("nova"), Library("nova")
#: Each names a figure, and none is one of the enemy's own.
PROSE = ("It has armour 1, HP 2", "Big net. Torn 2, HP 2", "Net: torn, HP 2", "web hp 2", "Temporary HP 2")
OX = {"name": "Ox", "health": 4}


def planned(text):
    return importing.plan_import(sources.from_paste(text), LIBRARY, KINDS, importing.Choices())


def eel(**fields):
    return {"name": "Eel", "health": 3, **fields}


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Name,HP,Max HP\nEel,3,4", {"notes": "Max HP: 4"}),
        ("Name,HP,Health\nEel,4,3", {"notes": "HP: 4"}),
        ("Name,HP,Notes,\nEel,3,-,x", {"notes": "Column D: x"}),
        ("Name,HP,Keywords,Keyword 2\nEel,3,Flight,Splash 1", {"keywords": ["Flight", "Splash 1"]}),
        ("Name,HP,Harm,Range 2\nEel,3,1,Far", {"harm": 1, "notes": "Attack: far"}),
        ("Name,HP,Attacks\nEel,3,2 Far; 1 Close", {"harm": "2 Far", "attacks": ["1 Close"]}),
        ("Name,HP,Attacks\nEel,3,2 Far", {"harm": "2 Far"}),
        ("Name,HP,Elite,Keywords\nEel,3,no,none", {}),
        ("Name,HP\nEel (Elite),3", {"elite": True}),
        ("Name,HP,Elite,Variant of\nEel,3,,\nSmall,,no,Eel", {"variant": [{"name": "Small", "elite": False}]}),
        ("Eel\nHP 3\nMoves:\n- Dives and\nswims off\n\nShy.", {"moves": ["Dives and swims off"], "notes": "Shy."}),
        ("Eel\nHP 3\nHarm 1\nMoves:\n- Hide\n- Harm 2", {"harm": 1, "moves": ["Hide", "Harm 2"]}),
        ("Eel\nHP 3\nKeywords:\nFlight\nSplash 1\n\nShy.", {"keywords": ["Flight", "Splash 1"], "notes": "Shy."}),
        ("Eel\nHP:\n3\nHarm:\n2\nshy", {"harm": 2, "notes": "shy"}),
        ("Eel\nHP 3\nMoves:\n- Bite\nLoot\n- Rope", {"moves": ["Bite"], "notes": "Loot\nRope"}),
        ("Eel (HP 3, Harm 2)", {"harm": 2}),
        ("Eel | Small | HP 3 | Harm 2", {"harm": 2, "notes": "Small"}),
        ("Eel\n3 Health\n2 Harm\nMend: 2 Health", {"harm": 2, "notes": "Mend: 2 Health"}),
        ("Eel\nHP 3, Flight\nHarm 2, Close, Splash 1", {"harm": "2, Close", "keywords": ["Flight", "Splash 1"]}),
        ("Eel\nHP 3\nIt regains health 2", {"notes": "It regains health 2"}),
        ("Eel\nHP 3\nKeywords: Expire Harm 2", {"keywords": ["Expire Harm 2"]}),
        ("Eel\nSmall beast\nHP 3", {"notes": "Small beast"}),
        *((text, {}) for text in ("Name: Eel\nHP 3", "Eel  HP 3", "Eel - HP 3", "EEL\nHP 3", "Eel:\nHP 3\nHP 3")),
        *((f"Eel\nHP 3\n{line}", {"notes": line}) for line in PROSE),
        ("Eel: AC 12, HP 3", {"notes": "AC 12"}),
        ("Eel\nDifficulty: 14 | HP 3", {"notes": "Difficulty: 14"}),
        ("- Eel: 3 HP\nMoves:\n- Mend: 2 HP", {"moves": ["Mend: 2 HP"]}),
        ("# Eel\n## Stats\nHP 3\n# Lore\nOld.", {"notes": "Stats\nLore\nOld."}),
        ("Eel\nHP 3\nRange: Far Elite: yes", {"range": "far", "elite": True}),
        ("Eel\nFaction: Reef HP 3", {"faction": "Reef"}),
        ("Eel:\n  HP: 3\n  Notes: room #4, 2*3*4 feet", {"notes": "room #4, 2*3*4 feet"}),
        ("## Eel\n**Elite** · **Health** 3", {"elite": True}),
        ("Eel\nFlight, Health 3", {"keywords": ["Flight"]}),
        ("Eel\nHP 3\n2 Harm", {"harm": "2 Harm", "notes": "2 Harm"}),
        ("Eel\nHP 3\nCommands: +1 Harm: all", {"commands": ["+1 Harm: all"]}),
        ("Eel\nHP 3\nBursts: 2 Harm to all Close", {"notes": "Bursts: 2 Harm to all Close"}),
        ("Eel\nHP 3, Harm 1\nTrap (Far): 2 damage", {"harm": 1, "notes": "Trap (Far): 2 damage"}),
        ("- Eel: long and thin\n  - HP 3", {"notes": "long and thin"}),
        ("Eel: 3 HP\n- Mend: 2 HP", {"notes": "Mend: 2 HP"}),
        ("Eel\nHP 3\nMoves:\n> Bite\n> Hide\nShy.", {"moves": ["Bite", "Hide"], "notes": "Shy."}),
        ("Eel\n- HP 3\n- Moves:\n  - Bite\n- Shy", {"moves": ["Bite"], "notes": "Shy"}),
        ("Eel\nHP 3\nMoves:\n- Bite\nIt is shy.\n- Hide", {"moves": ["Bite", "Hide"], "notes": "It is shy."}),
        ("## Eel\n\n| Type | HP |\n|-|-|\n| Fish | 3 |", {"notes": "Type | Fish"}),
        ("## Fen\n\n| Name | Figures | |\n|-|-|-|\n| | HP | Harm |\n| Eel | 3 | 2 |", {"harm": 2}),
        ("## Fen\n\n| Who | HP |\n|-|-|\n| Eel | 3 |", {}),
        ("| Name | HP |\n|-|-|\n| Eel | 3 |\n\n## Eel\nHP 3", {}),
        ("## Eel\n```yaml\nhp: 3\n```", {}),
        ("## Eel\n```yaml\nsize: Big\n```\nHP 3", {"notes": "size: Big"}),
        ("Name,Attack,,HP\n,Damage,Range,\nEel,2,Far,3", {"harm": 2, "range": "far"}),
        ("Name,HP,Harm,Attacks\nEel,3,1,2 Far", {"harm": 1, "attacks": ["2 Far"]}),
        ("## Eel\n\n| HP | Harm |\n|-|-|\n| 3 | 2 |", {"harm": 2}),
        ("---\nname: Eel\nhp: 3\nmoves: [Bite, Hide]\n---\nShy.", {"moves": ["Bite", "Hide"], "notes": "Shy."}),
    ],
)
def test_all_that_one_enemy_gets(text, fields):
    assert [entry.table for entry in planned(text).entries] == [eel(**fields)]


@pytest.mark.parametrize(
    ("text", "tables", "outside"),
    [
        ("Name,HP\nEel,3\nOx,4\n\nmade in May", [eel(), OX], ["row 5"]),
        ("Name,HP\nEel,3\nTotal,3", [eel()], ["row 3"]),
        ("Fen\nName,HP\nEel,3\nBog\nHP,Name\n4,Ox", [eel(), OX], ["row 1", "row 4"]),
        ("# Fen\nEel\nHP 3\n\nOx\nHP 4", [eel(), OX], ["line 1"]),
        ("## Foe\nEel, HP 3", [eel()], ["line 1"]),
        ("HP 3\nName: Eel\nHP 4\nName: Ox", [eel(), OX], []),
        ("- Eel: 3 HP\n- Ox: 4 HP", [eel(), OX], []),
        ("Foes\n\nEel\nHP 3", [eel()], ["line 1"]),
        ("# Eel\nHP 3\n## Lore\nOld.\n# Appendix\nMaps.", [eel(notes="Lore\nOld.")], ["line 5", "line 6"]),
        ("Name,HP,Followers\nEel,3,2 Ox\nOx,4,", [eel(followers=["2 Ox"]), OX], []),
        ('{"defaults": {"hp": 1}, "Eel": {"hp": 3}}', [eel()], ["entry 1"]),
    ],
)
def test_what_lies_outside_the_enemies_is_listed_by_its_place(text, tables, outside):
    plan = planned(text)
    assert [entry.table for entry in plan.entries] == tables
    assert [remark.partition(" is outside any table")[0] for remark in plan.remarks] == outside


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Name,HP\nEel,3\nOx", "row 3, column B (HP): 'Ox' has no Health"),
        ("Name,HP,Followers\nEel,3,2 Ox\nOx,,", "row 3, column B (HP): 'Ox' has no Health"),
        ("## Eel\nHP 3\n\n## Ox\nHarm 2\n\n## Bat\nHP 1", "line 4, Health: 'Ox' has no Health"),
        ("Name,HP,Variant of\nEel,3,\nLost,2,Ox", "row 3, column C (Variant of): 'Ox' is not among those imported"),
    ],
)
def test_a_fault_costs_only_its_own_entry(text, fault):
    plan = planned(text)
    assert [entry.fault for entry in plan.entries if entry.fault] == [fault]
    assert plan.summary(done=False).endswith(" to add, 1 refused") and plan.written[0].name == "Eel"


def test_a_repeated_name_takes_the_first_free_number():
    plan = planned("Name,HP\nEel,3\nEel 2,4\nEel,5\nEel,6")
    assert [entry.name for entry in plan.entries] == ["Eel", "Eel 2", "Eel 3", "Eel 4"]
    assert (plan.summary(done=True), plan.count("added"), plan.count("refused")) == ("4 added", 4, 0)


def test_a_repeated_name_of_the_greatest_length_is_cut_to_take_its_number():
    name = "E" * NAME_LENGTH
    assert [entry.name[-3:] for entry in planned(f"Name,HP\n{name},3\n{name},4").written] == ["EEE", "E 2"]


@pytest.mark.parametrize(
    ("second", "fault"),
    [
        ('[[enemy]]\nname = "eel"\nhealth = 4', "the name is used twice"),
        ('[[enemy]]\nname = "Ox"\nsystem = "miasma"', "for the system 'miasma'"),
        ('[[enemy]]\nname = "Scrap Runner"\nhealth = 99', "is built in"),
    ],
)
def test_a_packs_entry_that_cannot_come_in_says_why(second, fault):
    first, other = planned(f'[[enemy]]\nname = "Eel"\nhealth = 3\n{second}').entries
    assert first.outcome == "added" and fault in other.fault


def test_an_entry_that_only_names_a_refused_one_is_refused_too():
    campaign = '[[campaign]]\nname = "Road"\nmission = [{name = "One", plan = [{name = "A", encounter = "Raid"}]}]'
    plan = planned(f'{campaign}\n[[encounter]]\nname = "Raid"\ngroup = [{{enemy = "Nobody"}}]')
    assert plan.summary(done=True) == "2 refused"


@pytest.mark.parametrize(
    ("text", "mapping", "names"),
    [
        ("wer,was,wo\nEel,3,Fen", {"was": "health"}, ["Eel"]),
        ("wer,2024,wo\nEel,3,Fen", {"2024": "health", "wer": "name"}, ["Eel"]),
        ("Eel,3,b\nOx,4,b", {"a": "name", "b": "health"}, ["Eel", "Ox"]),
        ("Eel,shy\nHP 3,calm\nHarm 1,slow", {}, ["Eel,shy"]),
    ],
)
def test_a_first_row_is_a_header_or_data_or_a_name_by_the_evidence(text, mapping, names):
    plan = importing.plan_import(sources.from_paste(text), LIBRARY, KINDS, importing.Choices(mapping))
    assert [entry.name for entry in plan.entries] == names


def test_a_header_longer_than_any_name_heads_no_field():
    header = f"Harm ({'x' * NAME_LENGTH})"
    assert planned(f"Name,HP,{header}\nEel,3,2").entries[0].table == eel(notes=f"{header}: 2")
