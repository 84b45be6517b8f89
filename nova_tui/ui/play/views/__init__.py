"""Draws the combat screen, as lines, from the state of its `CombatController`."""
