import pytest

from nova_tui.core.content import ContentFoundBy, ContentLookup, Entry
from nova_tui.core.errors import Refusal
from nova_tui.core.reading_cache import ReadingCache
from nova_tui.storage.content.library import Library


def test_an_entry_is_read_again_only_if_one_that_it_names_has_changed():
    library, readings, asked = Library("nova"), [], []

    def read(lookup, fields):
        readings.append(fields.name())
        return lookup.entry("part", "wheel").table["size"]

    def find(kind, name):
        asked.append(name)
        return library.find(kind, name)

    cache, lookup = ReadingCache(read), ContentLookup(ContentFoundBy(library, find))
    cart = Entry("thing", "Cart", {"name": "Cart"}, "test")
    for size in (1, 2):
        library.define(Entry("part", "Wheel", {"size": size}, "test"))
        assert cache.read(lookup, cart) == size
        asked.clear()
        assert cache.read(lookup, cart) == size
        assert asked == ["wheel"]
    assert readings == ["Cart", "Cart"]
    library.forget("part", "wheel")
    with pytest.raises(Refusal, match="wheel"):
        cache.read(lookup, cart)
