"""Reads each format that enemies come in as tables of text. A system's fields are known through `Headers`."""
