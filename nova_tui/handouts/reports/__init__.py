"""What is made of a combat afterwards: its summary, and the exports."""
