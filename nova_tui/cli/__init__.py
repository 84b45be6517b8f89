"""The nova-tui program."""
