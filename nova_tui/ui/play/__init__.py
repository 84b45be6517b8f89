"""The screen that a combat is played in."""
