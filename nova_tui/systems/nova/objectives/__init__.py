"""Objectives and cues: their data, the conditions that they wait on, and how they are shown."""
