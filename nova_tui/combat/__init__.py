"""Joins a rule system to a history and a save, and holds what works on the three together."""
