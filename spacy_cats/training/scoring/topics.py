"""Scores a pipe's segments against gold sentences, however either was tokenized."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from spacy.training import Example

from ... import groups
from ...text.words import Words
from ...topics.gold import read_gold
from . import metrics


def make_scorer() -> Callable[..., dict[str, Any]]:
    return score_segments


def segmentations(
    examples: Iterable[Example], spans_key: str
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Gold and found boundaries. A cut inside a gold sentence moves to its nearer end."""
    golds, founds = [], []
    for example in examples:
        spans = groups.gold_group(example, spans_key, groups.SEGMENTS)
        if not spans or not len((gold := read_gold(example.reference, spans)).words):
            continue
        words = Words(example.predicted)
        cuts = words.offsets[words.ranges(example.predicted.spans.get(spans_key, ()))[:, 0]]
        edges = gold.words.offsets[np.append(gold.sentences, len(gold.words))]
        nearest = np.searchsorted((edges[:-1] + edges[1:]) / 2, cuts)
        golds.append(gold.boundaries)
        founds.append(np.isin(np.arange(len(gold.sentences)), [0, *nearest]))
    return golds, founds


def score_segments(examples: Iterable[Example], *, spans_key: str, **_: Any) -> dict[str, Any]:
    golds, founds = segmentations(examples, spans_key)
    _k, pk, windowdiff, precision, recall, f1 = (
        metrics.score(golds, founds) if golds else [None] * 6
    )
    return {
        "segments_pk": pk,
        "segments_1-pk": None if pk is None else 1 - pk,  # spaCy selects on the highest
        "segments_windowdiff": windowdiff,
        "spans_segments_p": precision,
        "spans_segments_r": recall,
        "spans_segments_f": f1,
    }
