from nova_tui.systems.nova.system import SYSTEM
from tests.support import play


def drawn(field_map):
    return [[(place.name, [row.name for row in place.rows]) for place in column.places] for column in field_map.columns]


SQUAD = "spark Ash pyre\nspark Wall warden\n"


def test_a_column_for_each_step_with_open_ground_and_empty_places():
    state = play(SQUAD + "add Rat far health=2\nadd Bat close health=2\nspot gate near behind").state
    assert drawn(SYSTEM.field_map(state)) == [[("Gate", [])], [("", ["Ash", "Wall", "Bat"])], [], [("", ["Rat"])]]


def test_the_map_stays_put_when_another_spark_acts():
    combat = play(SQUAD + "add Rat far health=2\nadd Bat near health=2\nplace wall at r1\nstart\nturn ash")
    before = drawn(SYSTEM.field_map(combat.state))
    combat.play("turn wall")
    assert drawn(SYSTEM.field_map(combat.state)) == before


def test_the_dead_leave_the_map_and_a_dormant_spark_stays():
    state = play(SQUAD + "add Rat close health=2\nstart\nkill r1\nset wall health=0").state
    assert drawn(SYSTEM.field_map(state)) == [[("", ["Ash", "Wall"])]]


def test_a_long_stretch_of_open_ground_is_one_column():
    state = play(SQUAD + "add Rat beyond health=2\nplace r1 beyond from=r1").state
    assert [column.steps for column in SYSTEM.field_map(state).columns] == [1, 5, 1]


def test_the_players_map_is_the_same_with_a_hidden_enemy_and_without():
    seen = "add Rat near health=2\nstart"
    hidden = "add Assassin far behind health=5 hidden\n"
    assert SYSTEM.players_map(play(SQUAD + hidden + seen).state) == SYSTEM.players_map(play(SQUAD + seen).state)
