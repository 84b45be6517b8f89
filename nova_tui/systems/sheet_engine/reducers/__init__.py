"""The shared rules. A game subclasses `Fight` or `InitiativeFight`, writes its verbs, and calls `rules`."""
