"""The Auras and Commands that the GM turn's panel lists."""

from nova_tui.systems.nova.views import panels
from tests.nova.support import fight
from tests.support import play


def test_a_captives_aura_and_commands_are_not_listed_as_in_force():
    combat = fight('add Boss close id=b health=9 keywords="Aura: Lock" commands="+1 Harm: all" / start')
    assert len(panels.standing_orders(combat.state)) == 2
    play("set b side=object", combat)
    assert panels.standing_orders(combat.state) == []


def test_an_object_that_was_never_an_enemy_has_its_aura_listed():
    combat = fight('add Pylon close health=9 side=object keywords="Aura: Lock" / start')
    assert [order.partition(": ")[2] for order in panels.standing_orders(combat.state)] == ["Aura: Lock"]
