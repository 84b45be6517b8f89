"""Novus, by Firehawk Games."""
