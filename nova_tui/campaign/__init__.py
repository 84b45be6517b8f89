"""NOVA's campaign: its model, its loop of missions, its file and its commands."""
