"""What is made of a combat afterwards: its summary and its exports; and documents, such as a campaign's story."""
