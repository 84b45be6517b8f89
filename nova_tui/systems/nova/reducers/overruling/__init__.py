"""The GM's direct changes, which belong to no turn."""
