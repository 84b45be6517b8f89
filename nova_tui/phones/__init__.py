"""The players' seats, and what they propose from their phones. It has no HTTP and no HTML. See docs/phones.md."""
