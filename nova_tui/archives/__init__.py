"""Campaigns with their saves and homebrew, or all that a GM has, as one zip file."""
