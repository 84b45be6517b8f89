"""Rounds and turns, the Powers used in them, and drops."""
