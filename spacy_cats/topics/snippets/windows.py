"""Windows of sentences and their corrupt counterparts."""

from collections.abc import Sequence

import numpy as np

from ...text.words import Words

# What stands before a sentence.
UNKNOWN, NO_BREAK, PARAGRAPH_BREAK = 0, 1, 2


def slide(lengths: Sequence[int], size: int, stride: int) -> tuple[np.ndarray, np.ndarray]:
    """Snippets over documents of these lengths, and the document of each.

    Sentences are numbered through all documents. A document's last snippet ends
    with it, and one shorter than `size` is padded with -1.
    """
    snippets, owners, first = [], [], 0
    steps = np.arange(min(size, max(lengths)))
    for document, length in enumerate(lengths):
        last = max(length - size, 0)
        index = np.append(np.arange(0, last, stride), last)[:, None] + steps
        snippets.append(np.where(index < length, index + first, -1))
        owners += [document] * len(index)
        first += length
    return np.concatenate(snippets), np.array(owners)


def average(values: np.ndarray, index: np.ndarray) -> np.ndarray:
    """For each index, the mean of the values that really stand at it; -1 is padding."""
    real = index >= 0
    return np.bincount(index[real], values[real]) / np.bincount(index[real])


def corrupt(
    snippets: np.ndarray,
    owners: np.ndarray,
    lengths: Sequence[int],
    *,
    p1: float,
    p2: float,
) -> np.ndarray:
    """Shuffles each snippet. In a share `p1` of them, each sentence then gives way,
    with the chance `p2`, to one from outside the snippet in the same document.
    """
    real = snippets >= 0
    keys = np.where(real, np.random.random(snippets.shape), 2)
    shuffled = np.take_along_axis(snippets, keys.argsort(axis=1), axis=1)
    sizes = real.sum(1, keepdims=True)
    outside = np.array(lengths)[owners, None] - sizes
    firsts = np.cumsum([0, *lengths])[owners, None]
    others = firsts + (np.random.random(snippets.shape) * outside).astype(np.int64)
    others += sizes * (others >= snippets[:, :1])
    chosen = np.random.random(sizes.shape) < p1
    replaced = real & chosen & (outside > 0) & (np.random.random(snippets.shape) < p2)
    return np.where(replaced, others, shuffled)


def paragraph_breaks(words: Words, sentences: np.ndarray) -> np.ndarray:
    """What stands before each sentence. A text with no blank line tells nothing."""
    breaks = words.line_ends[sentences] > 1
    breaks[:1] = False
    if not breaks.any():
        return np.full(len(sentences), UNKNOWN)
    return np.where(breaks, PARAGRAPH_BREAK, NO_BREAK)
