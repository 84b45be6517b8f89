"""NOVA, by Gila RPGs. `Rn` in a comment is an entry of docs/reference/rulings.md."""
