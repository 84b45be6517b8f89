"""Preparation in any system: its menu, and setting up a new combat."""
