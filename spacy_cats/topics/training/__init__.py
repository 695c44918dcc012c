"""What the models learn from, and by which losses."""
