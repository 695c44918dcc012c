"""The title model: it finds a section's phrases, and picks those that say what it is about."""
