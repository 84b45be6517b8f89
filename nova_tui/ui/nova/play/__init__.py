"""What the combat screen says in the words of NOVA."""
