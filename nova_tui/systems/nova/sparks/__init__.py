"""What each class does, a module each. Their numbers and wording are in content/nova/classes/."""
