"""Thinc layers that turn each sentence into a vector."""
