"""The rules of a fight. None of them names a class."""
