"""Miasma, a LUMEN game."""
