"""What the tracker writes for people to read, in any system: sheets to print, and the reports of a combat."""
