"""What both pipes need."""
