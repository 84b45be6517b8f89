"""Fields, forms, lists and dialogs. They are given a content kind, and know no system's types."""
