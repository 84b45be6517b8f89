"""The bot: it plays both sides of a NOVA fight through the real reducers, and never overrules a rule."""
