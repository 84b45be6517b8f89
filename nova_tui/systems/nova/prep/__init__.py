"""What a GM prepares: reading, checking and writing classes, Sparks, enemies, encounters and missions."""
