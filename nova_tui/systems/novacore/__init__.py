"""NOVACore, the roll system of Void Pirates."""
