"""The players' seats and proposals, with no HTTP and no HTML. See docs/development/architecture.md."""
