"""Spots, and units arriving at them and moving between them."""
