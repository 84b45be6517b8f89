"""The board of any system, for the fight, the replay and the players' view."""
