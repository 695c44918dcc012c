"""The architectures: each puts a network over a sentence encoder."""
