"""Pieces of a limited size, for retrieval."""

from .chunks import Chunk

__all__ = ["Chunk"]
