"""From a file to a Doc that keeps its structure."""
