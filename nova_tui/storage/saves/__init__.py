"""A combat's save: its lines, its lock and its one writer."""
