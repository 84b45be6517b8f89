"""What every rule system shares. It knows nothing of Health, turns or range."""
