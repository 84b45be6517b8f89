"""The shared rules. A game subclasses `SheetFight` or `InitiativeFight`, writes its verbs, and calls `rules`."""
