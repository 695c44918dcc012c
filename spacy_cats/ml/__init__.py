"""Torch building blocks, and the bridge from torch to Thinc."""
