"""Preparing NOVA's Sparks, squads, enemies and encounters."""
