"""What the systems other than NOVA share: units made of named numbers, turns, conditions and secrets."""
