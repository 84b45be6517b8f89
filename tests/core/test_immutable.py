"""An `immutable` class is finished on first use, whichever use comes first."""

from functools import cached_property

import attrs
import pytest

from nova_tui.core.immutable import evolve, immutable


def define():
    @immutable
    class Base:
        name: str
        tags: list = attrs.field(factory=list)

    @immutable
    class Derived(Base):
        health: int = 1

    return Base, Derived


def test_making_one_comes_first():
    _, derived = define()
    unit = derived("Ash", health=3)
    assert (unit.name, unit.tags, unit) == ("Ash", [], derived("Ash", [], 3))
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        unit.health = 2


def test_asking_for_its_fields_comes_first():
    base, derived = define()
    assert [field.name for field in attrs.fields(derived)] == ["name", "tags", "health"]
    assert hash(base("Ash", ())) == hash(base("Ash", ()))


@pytest.mark.parametrize("record", [immutable, attrs.frozen, attrs.frozen(slots=False), attrs.define])
def test_evolve_copies_any_record(record):
    @record
    class Unit:
        name: str
        health: int = 1

    unit = Unit("Ash")
    assert (evolve(unit, health=3), unit) == (Unit("Ash", 3), Unit("Ash", 1))
    with pytest.raises(TypeError, match="helth"):
        evolve(unit, helth=3)


@pytest.mark.parametrize("slots", [True, False])
def test_evolve_leaves_cached_values_behind(slots):
    @attrs.frozen(slots=slots)
    class Unit:
        health: int

        @cached_property
        def doubled(self):
            return 2 * self.health

    unit = Unit(1)
    assert (unit.doubled, evolve(unit, health=3).doubled) == (2, 6)
