"""Reads TOML as people type it, and changes it without disturbing the rest."""
