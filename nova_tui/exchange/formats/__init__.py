"""Reads each format that enemies come in as tables of text. Nothing here knows a rule system."""
