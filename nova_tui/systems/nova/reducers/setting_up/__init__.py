"""Bringing Sparks, enemies, encounters and a mission into a fight."""
