"""The pages of the phones and of the room's screen, and their server. See docs/development/architecture.md."""
