"""The shapes in which people publish lists of enemies. Each gives the right names and figures, or asks."""

import json

import pytest

from tests.exchange.support import content_bytes, stored

BOTH = {"Bog Lamp": (3, 2), "Reed Queen": (12, 1)}
LAMP, QUEEN = {"name": "Bog Lamp", "hp": 3, "damage": 2}, {"name": "Reed Queen", "hp": 12, "damage": 1}


def both(block, between="\n", above="", below=""):
    blocks = (block.format(name=name, hp=hp, harm=harm) for name, (hp, harm) in BOTH.items())
    return above + between.join(blocks) + below


LAYOUTS = {
    "name-in-a-later-column.csv": both("Fen,1,{name},{hp},{harm}", above="Region,Rank,Adversary Name,Health,Harm\n"),
    "two-name-columns.csv": both("Fen,{name},{hp},{harm}", above="Zone Name,name_en,maxHp,base_damage\n"),
    "distinct-first-column.csv": both("{hp},{name},Fen,{harm}", above="HP,Who,Where,Damage\n"),
    "names-of-other-things.csv": both("{name},{hp},{harm},W{hp},the {hp}th", above="Type,HP,Harm,Weapon Name,Title\n"),
    "sheet-called-markdown.md": both("{name}\t{hp}\t{harm}", above="Who\tHP\tHarm\n"),
    "table-below-an-item.md": both("| {name} | {hp} | {harm} |", above="- Foes\n| Name | HP | Harm |\n|-|-|-|\n"),
    "title-for-name.csv": both("Fen,{name},{hp},{harm}", above="Book,Title,HP,Harm\n"),
    "prose-in-a-cell.csv": both('{name},{hp},"Its net has AC 9, 4 hit points.",{harm}', above="name,hp_avg,x,dmg\n"),
    "unticked.csv": both("{name},{hp},{harm},FALSE", above="Name,HP,Harm,Elite\n", below="\n,,,FALSE\n,,,FALSE\n"),
    "labels-in-cells.csv": both("{name},HP: {hp},Damage {harm}", above="Name,Defence,Offence\n"),
    "many-line-cells.csv": both('{name},"Бьёт.\nHP: 4 у сети",{hp},{harm}', above="Имя,Особое,Хиты,Урон\n"),
    "lines-after-health.csv": both('{name},"{hp}\n(2 at night)",{harm}', above='Name,"Hit\nPoints",Harm\n'),
    "figures-with-ranges-in-cells.md": both("## {name}\n\n| Health {hp} | Harm {harm} Close |\n|-|-|\n"),
    "a-move-with-health.txt": both("{name}\nHP {hp}\nHarm {harm}\n- Mend: Fuel 1, Health 2\n"),
    "a-label-in-the-notes.txt": both("{name}\nHP {hp}\nNotes: does harm 9\nHarm {harm}\n"),
    "numbered.md": both("1. **{name}**\n   - HP: {hp}\n   - Harm: {harm}\n", above="Foes for Thursday:\n\n"),
    "numbered-flat.md": both("1. {name}\n- HP: {hp}\n- Harm: {harm}\n"),
    "nested.md": both("- {name}\n  - Stats\n    - {hp} HP\n    - {harm} Harm", above="# Session 4\n\n"),
    "items.md": both("- **{name}** (HP {hp}, Damage {harm})", above="## In the fen\n"),
    "items-number-first.md": both("- {name}: {hp} HP\n  - Harm: {harm}"),
    "items-with-armour.md": both("* {name}: AC 6, HD 1, hp {hp}, Dmg {harm}", above="# Room 3\n"),
    "quoted.md": both("> #### {name}\n>\n> It glows.\n>\n> **Health**: {hp}\n>\n> **Harm**: {harm} Harm, Close\n"),
    "quoted-figures.md": both(
        "## {name}\n\n***Tier 1 Solo***\n\nA pale thing\n\n"
        "> **Difficulty:** 14 | **Thresholds:** 8/15 | **HP:** {hp} | **Stress:** 3\n"
        "> **ATK:** +3 | **Damage:** {harm}\n"
        "\n### Features\n\n***Slow - Passive:*** Mark 2 HP.\n",
        above="# Adversaries of the Fen\n\n",
    ),
    "brewed.md": both(
        "___\n> ## {name}\n>*Small beast, unaligned*\n> ___\n> - **Armor Class** 12\n> - **Hit Points** {hp} (2d4)\n"
        "> - **Speed** 30 ft.\n>___\n>|STR|DEX|\n>|:-:|:-:|\n>|8 (-1)|9 (-1)|\n>___\n> - **Damage** {harm}\n"
        "> ### Actions\n> ***Mend.*** It regains 4 hit points.\n"
    ),
    "sections.md": both("# {name}\n\n## Description\nPale.\n\n## Combat stats\n- HP: {hp}\n- Harm: {harm}\n"),
    "group-heading.md": both("**{name}**\nHP {hp}, Harm {harm}\n", above="# The drowned mill\n\n"),
    "underlined.md": both("{name}\n======\nHP {hp}\nHarm {harm}\n-----\n"),
    "words-before.md": both("### {name}\nSmall undead horror, HP {hp}, Harm {harm}\n"),
    "figure-before.md": both("### {name}\n**AC** 12 · **HP** {hp} · **Harm** {harm}\n"),
    "weapon-before.md": both("### {name}\nBite (d8) {hp} HP 1 Armor\n\nHarm: {harm}\n"),
    "commented.md": both("## {name}\n<!-- ## Old\n\nHP: 99 -->\nHP: {hp}<br>Harm: {harm}\n"),
    "tags.md": both('<div class="foe">\n<h3>{name}</h3>\n<strong>HP</strong>: {hp} | <b>Harm</b>: {harm}\n</div>\n'),
    "page.html": both(
        "  <h2>{name}</h2>\n  <dl><dt>HP</dt><dd>{hp}</dd><dt>Harm</dt><dd>{harm}</dd></dl>",
        above="<!DOCTYPE html>\n<html><head><title>Fen</title><style>hp: 1</style></head><body>\n",
    ),
    "table.html": both(
        "<tr><td><a href='x'>{name}</a><td>{hp}<td>{harm}",
        above="<table><tr><th>Name<th>HP<th>Harm\n",
        below="</table>",
    ),
    "label-in-cell.md": both("### {name}\n\n| | |\n|---|---|\n| **AC** 12 | **HP:** {hp} |\n| Harm {harm} | Slow |\n"),
    "label-in-header.md": both("### {name}\n\n| AC: 12 | HP: {hp} | Harm: {harm} |\n|---|---|---|\n"),
    "label-in-row.md": both("| {name} | HP {hp} | Harm {harm} |", above="| | | |\n|-|-|-|\n"),
    "label-beside.md": both("## {name}\n\n| Stat | Value |\n|---|---|\n| HP | {hp} |\n| Damage | {harm} |\n"),
    "label-above.md": both(
        "## {name}\n\n| Size | HP | Harm |\n|-|-|-|\n| Small | {hp} | {harm} |\n\n"
        "| Name | Damage | Range |\n|-|-|-|\n| Bite | 7 | Far |\n| Claw | 8 | Far |\n"
    ),
    "health-twice.md": both("# {name}\n\n| | |\n|-|-|\n| HP | {hp} |\n\n## Combat\n\nHP: {hp}\nHarm: {harm}\n"),
    "table-and-loot.md": both(
        "| {name} | {hp} | {harm} |",
        above="| Name | HP | Harm |\n|--|--|\n",
        below="\nMade in May\n\n| Item | Cost |\n|-|-|\n| Rope | 2 |\n",
    ),
    "table-and-block.md": "| Name | HP | Harm |\n|-|-|-|\n| Bog Lamp | 3 | 2 |\n\n## Reed Queen\nHP 12, Harm 1\n",
    "fenced-data.md": both("## Entry\n```statblock\nname: {name}\nhp: {hp}\ndamage: {harm}\n```\n"),
    "fenced-text.md": both("## {name}\n```\nHP {hp}   Harm {harm}\n```\n"),
    "front-matter-above.md": both("## {name}\nHP {hp}, Harm {harm}\n", above="---\ntitle: Fen\ntags: [a]\n---\n"),
    "rules-around.txt": both("Name: {name}\nHealth: {hp}\nHarm: {harm}\n", above="---\n", below="---\n"),
    "comment-above.txt": both("// from the fen\n{name}\nHP {hp}\nHarm {harm}\n"),
    "name-below.txt": both("maxHP: {hp}\nName: {name}\nHarm: {harm}\n"),
    "coloured.txt": both("\x1b[1m{name}\x1b[0m\nHP \x1b[32m{hp}\x1b[0m, Harm {harm}\n"),
    "callout.md": both("> [!info] {name}\n> **HP** {hp}, **Harm** {harm}\n"),
    "figures-in-a-move.txt": both("{name}\nHP {hp}\nHarm {harm}\nWeb. The web (AC 10; hp 5) burns.\n"),
    "labels-in-a-column.md": both("| {name} | HP: {hp}<br>Harm: {harm} |", above="| Name | Stats |\n|-|-|\n"),
    "stacked-in-cells.md": both("## {name}\n| HP<br>{hp} | Harm<br>{harm} |\n|-|-|\n"),
    "numbers-before-health.md": both("## {name}\nBig claws.\n2 STR, 6 DEX, {hp} HP, {harm} Damage"),
    "armour-above-health.txt": both("{name}\n\nSmall beast, unaligned\n\n15 AC (hide)\n{hp} HP (2d6)\n{harm} Damage\n"),
    "id-below-name.md": both("## {name}\n### ID: {hp}\n\nHealth | Harm\n-|-\n{hp} | {harm}\n"),
    "health-in-brackets.md": both("## {name}\nAC 6 [13], HD 1 ({hp}hp), Att 1 × bite, Damage {harm}\n"),
    "words-after-brackets.md": both("* {name} ({hp} HP, {harm} Harm, 0.5 Speed) slow"),
    "health-first-of-few.md": both("## {name}\n|Stat|Value|\n|-|-|\n|HP|{hp} ♥|\n|Power|9|\n\nHarm :: {harm}\n"),
    "max-after-health.txt": both("{name}\nHP Max: {hp}\nHarm: {harm}\n"),
    "attacks-with-names.md": both("## {name}\nHP {hp}, Harm {harm}\n\nWeapon:\n- Title: Bite\n"),
    "health-in-a-sentence.md": both("## {name}\nHP {hp}, Harm {harm}\n\nIts chief has 4 AC, 1 HD, 9 hp, 2 damage.\n"),
    "rules-around-blocks.md": both(
        "> #### {name}\n>\n> **Health**: {hp}\n>\n> **Harm**: {harm}\n",
        above="# Enemies\n\nEach has a few figures.\n\n",
        below="\n## Health\n\nIt is tracked as usual.\n\n## Harm\n\nSuch as:\n\n> **Harm:** 7 at Far\n",
    ),
    "bold-without-colons.md": both("**{name}** HP {hp}\n**Keywords** Flight\n**Harm** {harm}\n"),
    "bare-last-header.md": both("{hp} | {harm} | {name}", above="HP | Damage | \n---|---|---\n"),
    "sheet-below-a-title.md": both("{name}\t{hp}\t{harm}", above="# Fen\n\nWho\tHP\tHarm\n", below="\n\nMade in May"),
    "dash-before-each-key.yaml": both("{name}:\n  - hp: {hp}\n  - damage: {harm}"),
    "names-of-other-things.json": json.dumps(
        {name: {"name_key": f"foe.{hp}", "hp": hp, "damage": harm} for name, (hp, harm) in BOTH.items()}
    ),
    "indented-like-yaml.txt": both("{name}:\n  Health: {hp}, Harm {harm} Close\n"),
    "pasted-list.txt": both('- name: "{name}"\n  hp: {hp}\n  damage: {harm}'),
    "full-stops.md": both("**{name}.** Health {hp}, Harm {harm}\n"),
    "pictures-before-labels.txt": both("{name}\n❤️ Health Points: {hp}\n⚔️ Harm: {harm}\n"),
    "tick-list.md": both("- [ ] {name} / Health {hp} / Harm {harm}"),
    "groups-of-one.md": both("# Beasts\n\n{name}\nHealth {hp}, Harm {harm}\n"),
    "rank-below-name.md": both("# {name}\n## Tier 1 Solo\n### Appearance\nTall.\n\nHealth {hp}, Harm {harm}\n"),
    "name-above-cells.md": both("| {name} | |\n|-|-|\n| Health: {hp} | Harm: {harm} |\n"),
    "table-of-one-attack.md": both("## {name}\nHealth {hp}\n\n| Name | Harm |\n|-|-|\n| Bite | {harm} |\n"),
    "moves-with-health.txt": both("{name}\nHP {hp}\nHarm {harm}\nMoves:\n- Mend: Health 2\n- Spawn (1 HP, 1 Harm)\n"),
    "legend.md": both("## {name}\nHP {hp}, Harm {harm}\n", above="# Fen\n\nHealth: how much it can take\n\n"),
    "group-for-name.csv": both("{name},{hp},{harm},Pike {hp}", above="Group,HP,Harm,Weapon\n"),
    "zeros-from-formulas.csv": both("{name},{hp},{harm},0", above="Name,HP,Harm,Elite\n", below="\n,,,0\n"),
    "spans.html": "<table><tr><th colspan=2>Level<th>Name<th>HP<th>Harm"
    "<tr><td rowspan=2 colspan=2>1<td>Bog Lamp<td>3<td>2<tr><td>Reed Queen<td>12<td>1</table>",
    "wiki.html": both(
        '<h2>{name}<span class="mw-editsection"><span>[</span>edit]</span></h2>'
        '<p>HP: <span style="display:none">00</span>{hp}<sup>1</sup><br>Harm: {harm}</p>'
    ),
    "enemy-type.csv": both("Fen,{name},{hp},{harm}", above="Zone,Enemy Type,HP,Harm\n"),
    "enemy-type.yaml": both("{name}:\n  enemy_type: Kind {hp}\n  hp: {hp}\n  harm: {harm}"),
    "described-heads.md": both("1. **{name}** - it is pale.\n   - HP: {hp}\n   - Harm: {harm}"),
    "backslashes.md": both("**{name}**\\\n**Health:** {hp}\\\n**Harm:** {harm}\n"),
    "one-line.html": both("<h3>{name}</h3><dl><dt>Health</dt><dd>{hp}</dd><dt>Harm</dt><dd>{harm}</dd></dl>", ""),
    "cards.html": both("<div>\n<div>{name}</div>\n<div>Beast</div>\n<div>HP: {hp}, Harm: {harm}</div>\n</div>"),
    "mixed-keys.yaml": "foes:\n- Bog Lamp: {hp: 3, dmg: 2}\n- Reed Queen: {health: 12, harm: 1}",
    "keys.yaml": both("# Fen\n{name}:\n  hp: {hp}\n  damage: {harm}"),
    "keys-pasted.txt": both("# Fen\n{name}:\n  hp: {hp}\n  damage: {harm}"),
    "documents.yml": both("---\nname: {name}\nstats: {{max_hp: {hp}, damage: {harm}}}"),
    "merged.yaml": "defaults: &d {hp: 3, damage: 1}\nbog_lamp: {<<: *d, damage: 2}\nreed-queen: {<<: *d, hp: 12}",
    "list.json": json.dumps([LAMP, QUEEN]),
    "wrapped.json": json.dumps({"name": "Fen", "version": 2, "data": {"monsters": [LAMP, QUEEN]}}),
    "grouped.json": json.dumps({"small": [LAMP], "large": [QUEEN]}),
    "under-ids.json": json.dumps({"e01": LAMP, "e02": QUEEN}),
    "pasted.txt": json.dumps([LAMP, QUEEN], indent=2),
    "objects.json": both(
        '{{"Name": "{name}", "AC": {{"Value": 9}}, "HP": {{"Value": {hp}, "Notes": "(2d4)"}}, "Damage": "{harm}"}}',
        ",",
        "[",
        "]",
    ),
    "deep.json": both(
        '"x{hp}": {{"displayName": "{name}", "system": {{"attributes": {{"hp": {{"value": 1, "max": {hp}}}}},'
        ' "damage": {harm}.0}}, "items": [{{"name": "Shield", "hp": 5}}]}}',
        ",",
        "{",
        "}",
    ),
}


def figures(found):
    return {name: (fields["health"], stored(name).block.attacks[0].harm) for name, fields in found.items()}


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_gives_the_same_enemies(bring, name):
    assert (figures(bring(LAYOUTS[name], name=name)), bring.err) == (BOTH, "")


@pytest.mark.parametrize(
    "text",
    [
        "---\nname: Bog Lamp\nhit_points: 3 (1d6)\ndamage: 2\n---\n# Bog Lamp\n\n**Hit Points** 3 (1d6)\n",
        "---\nlayout: page\ntitle: Bog Lamp\n---\n\nIt glows.\n\n**HP** 3, **Harm** 2\n",
        "---\ntitle: Bog Lamp\n---\n<h1>{{page.title}}</h1>\n<h2>HP: 3</h2>\n<h2>Harm: 2</h2>\n",
        "```statblock\nname: Bog Lamp\nhp: 3\ndamage: 2\n```\n# Bog Lamp\n**HP** 3 (1d6)\n",
        "---\nstats:\n  hp: 3\n  harm: 2\n---\n# Bog Lamp\nIt glows.\n",
    ],
)
def test_front_matter(bring, text):
    assert (figures(bring(text, name="lamp.md")), bring.err) == ({"Bog Lamp": (3, 2)}, "")


@pytest.mark.parametrize(
    ("name", "text", "answer"),
    [
        ("a.csv", "Realm,Who,HP\nFen,Eel,3\nFen,Crab,4\nFen,Gull,1", "Who=name"),
        ("a.csv", "Region,Who,HP\nFen,Eel,3\nReef,Crab,4", "Who=name"),
        ("a.csv", 'Olento,Kuvaus,Kesto\nEel,"Pitkä.\nHP: 9\nHarm: 1",3\nCrab,"Leveä.\nHP: 8",4', "Kesto=health"),
        ("a.txt", 'Olento,Kuvaus,Kesto\nEel,"It has AC 9, 4 hit points",3', "Kesto=health"),
        ("a.md", "Here is what they meet:\n\nKind: Eel\nHP: 3\n", "Kind=name"),
        ("a.md", "## Enemies\n\nHP: 3\nKind: Eel\n", "Kind=name"),
        ("a.json", '{"e01": {"hp": 3, "who": "Eel"}, "e02": {"hp": 4, "who": "Crab"}}', "who=name"),
        ("a.csv", "Weapon Name,Who,HP\nFang,Eel,3\nClaw,Crab,4", "Who=name"),
        ("a.csv", "Role,Critter,HP\nStriker,Eel,3\nTank,Crab,4", "Critter=name"),
        ("a.yaml", "- name: Eel\n  vigour: 3\n", "vigour=health"),
    ],
)
def test_with_no_evidence_it_writes_nothing_and_asks(bring, name, text, answer):
    assert (bring(text, name=name), bring.status, content_bytes()) == ({}, 1, {})
    assert "--map" in bring.err
    assert bring(text, "--map", answer, name=name)["Eel"]["health"] == 3


def test_names_that_look_like_codes_count_unless_their_header_says_that_they_are(bring):
    assert not bring("ID,HP\nt-800,3\nk9,4") and "--map" in bring.err
    assert list(bring("Model,HP\nt-800,3\nk9,4")) == ["t-800", "k9"]


def test_a_keyword_or_a_rank_is_a_name_before_a_colon(bring):
    assert list(bring("The mill\nMinion: HP 1\n\nEel\nSplash 1 | HP 3")) == ["Minion", "Eel"]


def test_a_guessed_column_of_names_is_mentioned(bring):
    bring("Who,HP\nEel,3\nCrab,4")
    assert "'Who' is taken for the names" in bring.remarks


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "- Eel\n  - HP: 3\n- Crab\n  - Harm: 1\n"),
        ("a.md", "## Eel\nHP: 3\n\n## Crab\nHarm: 1\n"),
        ("a.json", '[{"name": "Eel", "hp": 3}, {"name": "Crab"}]'),
        ("a.yaml", "Eel: {hp: 3}\nCrab: {hp: 4, hp: 5}"),
    ],
)
def test_an_entry_without_one_health_is_refused_and_not_lost(bring, name, text):
    assert bring(text, name=name) == {"Eel": {"name": "Eel", "health": 3}}
    assert "'Crab' has no Health" in bring.err


@pytest.mark.parametrize("name", ["Tier 3 Warlord", "Type A Drone", "Core", "Small rat"])
def test_words_that_describe_are_the_name_if_nothing_else_is(bring, name):
    assert list(bring(f"## Eel\nHP 2\n## {name}\nHP 2", name="a.md")) == ["Eel", name]


def test_a_cell_that_spans_rows_at_their_end_counts_in_each(bring):
    page = "<table><tr><th>Name</th><th>HP</th></tr><tr><td>Eel</td><td rowspan=2>3</td></tr><tr><td>Ox</td></tr>"
    assert bring(page, name="a.html")["Ox"]["health"] == 3


def test_keys_that_keep_coming_back_are_no_names(bring):
    assert not bring("Eel: {easy: {hp: 3}, hard: {hp: 4}}\nOx: {easy: {hp: 5}, hard: {hp: 6}}", name="a.yaml")
    assert "--map" in bring.err


def test_enemies_as_columns_are_not_taken_for_one(bring):
    assert bring("## Fen\n\n| | Eel | Crab |\n|-|-|-|\n| HP | 3 | 4 |\n", name="a.md") == {}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.md",
            "1. **Eel**\n   - HP: 3\n   - Attacks:\n     - Bite (Close): 1 damage\n     - Spit (Far): 1d4 damage\n",
        ),
        ("a.md", "## Eel\nHP 3\n\n**Attacks**\n\n- Bite: Harm 1\n- Spit - 2 fire damage, Near/Far\n"),
        ("a.yaml", "Eel:\n  hp: 3\n  attacks:\n  - {name: Bite, damage: 1}\n  - {name: Spit, dmg: 2, range: far}"),
        ("a.txt", "Eel\nHealth 3\nAttacks: Bite (1 Harm, Close), Spit (2 Harm, Far)"),
        ("a.txt", "Eel\nHealth 3\nHarm:\n- 1 Close (bite)\n- 2 Far (spit)"),
        ("a.txt", "Eel\nHealth 3, Harm 1, Range Close\nAttacks: 2 Far"),
        ("a.md", "- Eel\n  - HP: 3\n  - Attack: 1 Harm, Close\n  - Spit (Far): 2 damage"),
        ("a.txt", "Eel\nHealth 3\nHarm: 1 (bite, Close) or 2 (spit, Far)"),
        ("a.txt", "Eel\nHealth 3\nHarm: 1 at Melee, 2 at Far"),
    ],
)
def test_attacks_in_other_words(bring, name, text):
    bring(text, name=name)
    assert list(map(str, stored("eel").block.attacks)) == ["Harm 1 Close", "Harm 2 Far"]


@pytest.mark.parametrize(
    "attack", ["2 claws", "Bite: 1-3 damage", "Bite +4 to hit", "Bite 2 Harm Close and 1 Harm Far"]
)
def test_a_number_that_may_be_no_harm_is_not_taken_for_one(bring, attack):
    assert bring(f"Name;HP;Attacks\nEel;3;{attack}")["Eel"] == {
        "name": "Eel",
        "health": 3,
        "notes": f"Attacks: {attack}",
    }


@pytest.mark.parametrize(
    ("text", "attack"),
    [
        ("Eel\nHealth: 3\nHarm: 2 Harm, Mid/Far", "Harm 2 Far"),
        ("Eel\nHealth: 3\nHarm: 2 (Near or Mid)", "Harm 2 Near"),
        ("Eel\nHealth: 3\nHarm: 2 Harm, Mid", "Harm 2 Close"),
        ("Eel\nHealth: 3\nHarm: 2\nRange: Far/Mid", "Harm 2 Far"),
        ("Name,HP,Harm,Range\nEel,3,2,Mid", "Harm 2 Close"),
        ("Name,HP,Harm\nEel,3,2 at Mid", "Harm 2 Close"),
    ],
)
def test_an_unknown_range_is_named_and_costs_nothing_else(bring, text, attack):
    bring(text)
    assert list(map(str, stored("eel").block.attacks)) == [attack]
    assert "unknown range 'mid'" in bring.remarks.lower()


@pytest.mark.parametrize(
    "text", ["#### Eel\n\n5 HP, 9 STR, teeth (d6)\n- Hunts in pairs.", 'Name,HP\nEel,"5, 9 STR, teeth (d6)"']
)
def test_words_after_health_go_to_the_notes(bring, text):
    fields = bring(text)["Eel"]
    assert (fields["health"], "9 STR, teeth (d6)" in fields["notes"]) == (5, True)


@pytest.mark.parametrize("cell", ["3 or 4", "3 to 5 at night", "3, 4"])
def test_a_health_that_could_be_either_figure_is_refused(bring, cell):
    assert bring(f"Name;HP\nEel;{cell}") == {}


def test_a_list_ends_where_its_items_do(bring):
    text = "- Eel\n  - HP: 3\n  - Moves:\n    - Slip away\n  - Speed: 30\n\n# Treasure\n\n- A ring\n"
    assert bring(text, name="a.md")["Eel"] == {"name": "Eel", "health": 3, "moves": ["Slip away"], "notes": "Speed: 30"}
    assert "line 9 is outside any table: 'A ring'" in bring.remarks


def test_data_keeps_its_lists_and_what_no_field_takes(bring):
    entry = {"name": "No", "hp": "3", "tags": ["Flight"], "boss": True, "abilities": {"str": 9, "dex": 8}}
    entry["actions"] = [{"name": "Drown", "desc": "Drain 1"}]
    assert bring(json.dumps(entry), name="a.json")["No"] == {
        "name": "No",
        "health": 3,
        "keywords": ["Flight"],
        "moves": ["Drown: Drain 1"],
        "elite": True,
        "notes": "abilities details: str 9, dex 8",
    }
    assert list(bring("No: {hp: 3}\nNo: {hp: 4}", "--replace", name="a.yaml")) == ["No", "No 2"]
