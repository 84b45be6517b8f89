"""Live-action novas, whose challenges are thrown as rock-paper-scissors."""
