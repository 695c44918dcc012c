"""Topic segmentation (CATS)."""
