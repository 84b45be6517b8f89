"""A fight in play: a rule system joined to a history and a save, with its drafts, revisions and scripts."""
