"""What enemies and allies do: attacks, moves and keywords."""
