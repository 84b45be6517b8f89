"""The screens that look back: replay, history and summary, and the players' view."""
