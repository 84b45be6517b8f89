"""What the GM is shown of a combat: its board, log, panels and summary."""
