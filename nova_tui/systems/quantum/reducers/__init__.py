"""The rules of the live-action game."""
