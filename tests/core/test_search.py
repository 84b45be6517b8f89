import pytest

from nova_tui.core.search import Searchable, search

ITEMS = [
    Searchable("Moth", "m1", "a hound's prey"),
    Searchable("Sun Hound", "s1"),
    Searchable("Hound", "h12"),
    Searchable("Hound", "h1"),
    Searchable("Hunter's Mark", "mark", "-2 to dodge"),
]


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        (" ", "m1 s1 h12 h1 mark"),
        ("HOUND", "h12 h1 s1 m1"),
        ("h1", "h1 h12"),
        ("hound sun", "s1"),
        ("sun-hound", "s1"),
        ("hunters", "mark"),
        ("-2", "mark"),
        ("?", ""),
    ],
)
def test_a_key_ranks_first_then_a_names_start_then_its_middle_then_other_text(typed, keys):
    assert [item.key for item in search(ITEMS, typed, lambda item: item)] == keys.split()
