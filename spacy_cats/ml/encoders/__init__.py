"""Pretrained knowledge: hub encoders, their wordpieces, and word vectors."""
