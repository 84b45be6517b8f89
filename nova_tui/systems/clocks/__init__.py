"""Clocks, for all five systems. A system keeps a mapping of them in its state, as `clocks`."""
