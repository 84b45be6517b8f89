"""A running combat: a system, its history and its journal."""
