"""Corpora, augmenters and scores: nothing that prediction runs."""
