"""The language of effects, in which Powers, mods and enemies are written. docs/reference/effects.md is its manual.

`words` describes each word, `parser` reads a line into the records of `model`, and `interpreter` plays them.
"""
