"""Lets the likeliest start of a passage speak for its neighbours, on plain arrays."""

import numpy as np


def gather(starts: np.ndarray, share: float) -> np.ndarray:
    return starts
