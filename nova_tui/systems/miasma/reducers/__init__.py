"""The rules of Miasma."""
