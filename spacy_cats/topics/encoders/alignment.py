"""Maps one language's word vectors into another's space, on plain arrays."""

import numpy as np

_BATCH_WORDS = 128


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-12)


def procrustes(foreign: np.ndarray, known: np.ndarray) -> np.ndarray:
    """The rotation W for which `foreign @ W` points most nearly as `known` does, row by row.

    W is scaled so that the two have the same mean length too, since a model sees lengths.
    """
    left, _, right = np.linalg.svd(_unit(foreign).T @ _unit(known), full_matrices=False)
    rotation = left @ right
    lengths = [np.linalg.norm(vectors, axis=1).mean() for vectors in (known, foreign @ rotation)]
    return rotation * (lengths[0] / lengths[1])


def translation_ranks(mapped: np.ndarray, wanted: np.ndarray, table: np.ndarray) -> np.ndarray:
    """For each mapped word, how many rows of `table` are nearer to it than its translation."""
    mapped, table = _unit(mapped), _unit(table)
    own = (mapped * _unit(wanted)).sum(1, keepdims=True) + 1e-5  # its own row is not nearer
    batches = (slice(i, i + _BATCH_WORDS) for i in range(0, len(mapped), _BATCH_WORDS))
    return np.concatenate([(mapped[batch] @ table.T > own[batch]).sum(1) for batch in batches])
