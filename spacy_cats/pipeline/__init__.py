"""What all pipes share: batching, the frame of their training, and their weights."""
