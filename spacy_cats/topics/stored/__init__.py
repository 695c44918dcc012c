"""Blocks that only open pipelines which users saved. No new model is made of them."""
