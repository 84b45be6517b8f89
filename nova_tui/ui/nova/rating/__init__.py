"""How hard a fight is, shown where the GM prepares it. See docs/reference/rating.md."""
