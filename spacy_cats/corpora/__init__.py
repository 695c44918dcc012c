"""Corpora of either kind: reading them for training, and scoring pipes on them."""
