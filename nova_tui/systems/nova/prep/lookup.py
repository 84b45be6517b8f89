"""Import these from `nova_tui.core.content`."""

from nova_tui.core.content import ContentLookup, Lookup

__all__ = ["ContentLookup", "Lookup"]
