"""The screens on which a GM prepares: Sparks, squads, enemies, encounters and a new combat."""
