"""The two training steps of CATS."""

from functools import partial

import numpy as np
import torch
from thinc.api import Model

from ...core.layers.torch_layer import loss_gradient
from ...core.words import Passages
from ..gold import Gold, paragraph_breaks
from ..models.snippet_models import Batch, Outputs, Regime, topic_width
from ..models.snippets import corrupt, slide
from .losses import coherence_loss, neighbour_loss, pk_loss, segmentation_loss


def _batch(regime: Regime, golds: list[Gold]) -> tuple[Batch, np.ndarray]:
    lengths = [len(gold.sentences) for gold in golds]
    snippets, owners = slide(lengths, regime.snippet_size, regime.snippet_size // 2)
    texts = [Passages.from_starts(gold.words, gold.sentences) for gold in golds]
    breaks = np.concatenate([paragraph_breaks(gold.words, gold.sentences) for gold in golds])
    return Batch(texts, snippets, breaks[snippets]), owners


def backprop_segmentation(model: Model, golds: list[Gold]) -> float:
    regime = model.attrs["regime"]
    batch, owners = _batch(regime, golds)
    # A document's first sentence starts a segment by definition and teaches nothing.
    labels = np.concatenate([np.append(-1, gold.boundaries[1:]) for gold in golds])
    wanted = torch.from_numpy(np.where(batch.snippets >= 0, labels[batch.snippets], -1))
    weights = torch.tensor([gold.boundary_weight for gold in golds])[owners, None]
    outputs, backprop = model.begin_update(batch)

    def boundary_loss(odds: torch.Tensor) -> torch.Tensor:
        loss = segmentation_loss(odds, labels=wanted, weights=weights)
        if not regime.pk_weight:
            return loss
        pk = pk_loss(odds, labels=wanted, owners=torch.from_numpy(owners), k=regime.pk_window)
        return loss + regime.pk_weight * pk

    loss, d_odds = loss_gradient(boundary_loss, outputs.odds)
    d_vectors = None
    if regime.neighbour_weight:
        segments = torch.from_numpy(np.cumsum(labels != 0))
        width = topic_width(model.layers[0])
        _, d_vectors = loss_gradient(
            lambda x: regime.neighbour_weight * neighbour_loss(x[:, :width], segments=segments),
            outputs.vectors,
        )
    backprop(Outputs(d_odds, None, d_vectors))  # type: ignore[arg-type]
    return loss


def backprop_coherence(model: Model, golds: list[Gold]) -> float:
    regime = model.attrs["regime"]
    count = max(1, round(len(golds) * regime.coherence_share))
    golds = [golds[i] for i in np.random.permutation(len(golds))[:count]]
    (texts, snippets, breaks), owners = _batch(regime, golds)
    lengths = [len(gold.sentences) for gold in golds]
    corrupted = corrupt(snippets, owners, lengths, p1=regime.p1, p2=regime.p2)
    changed = (corrupted != snippets).any(axis=1)
    if not changed.any():
        return 0.0
    pairs = np.concatenate([snippets[changed], corrupted[changed]])
    # The paragraph breaks stay in place, so they cannot give the corrupt one away.
    outputs, backprop = model.begin_update(Batch(texts, pairs, np.tile(breaks[changed], (2, 1))))
    loss, gradient = loss_gradient(partial(coherence_loss, margin=regime.margin), outputs.coherence)
    backprop(Outputs(None, gradient * regime.coherence_weight, None))  # type: ignore[arg-type]
    return loss
