"""Discourse trees: how the EDUs of a text relate to each other."""
