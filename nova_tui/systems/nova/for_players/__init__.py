"""What the players may know of a combat, and may ask for."""
