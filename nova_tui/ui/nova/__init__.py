"""NOVA's own screens."""
