"""The GM's content files, laid over the built-in ones."""
