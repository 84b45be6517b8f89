"""An `immutable` class is finished on first use, whichever use comes first."""

import attrs
import pytest

from nova_tui.core.immutable import immutable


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
