"""Reading corpora for training."""
