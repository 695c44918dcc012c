"""Predicting and learning with the models that read snippets, as in the CATS paper."""

from functools import partial

import numpy as np
import torch
from thinc.api import Model, to_numpy

from ...ml.torch_layer import loss_gradient
from ..encoders import columns_of
from ..gold import Gold, paragraph_breaks
from ..losses import CoherenceStep, coherence_loss, neighbour_loss, pk_loss, segmentation_loss
from ..model import Scores, Text
from .model import Batch, Outputs, Regime
from .windows import average, corrupt, slide


def _lengths(texts: list[Text]) -> list[int]:
    return [len(text.gaps) for text in texts]


class SnippetSteps:
    lines = False

    def __init__(self, model: Model, regime: Regime) -> None:
        self.model, self.regime, self.coherence = model, regime, regime.coherence

    def _batch(self, texts: list[Text], stride: int | None = None) -> tuple[Batch, np.ndarray]:
        size = self.regime.snippet_size
        stride = stride or (size // 2 if self.regime.training_overlap else size)
        snippets, owners = slide(_lengths(texts), size, stride)
        passages = [text.passages for text in texts]
        breaks = [paragraph_breaks(words, np.array(ranges)[:, 0]) for words, ranges in passages]
        return Batch(passages, snippets, np.concatenate(breaks)[snippets]), owners

    def score(self, texts: list[Text]) -> list[Scores]:
        batch, owners = self._batch(texts, self.regime.stride)
        outputs = self.model.predict(batch)
        probabilities = torch.from_numpy(to_numpy(outputs.odds)).double().sigmoid().numpy()
        starts = np.split(average(probabilities, batch.snippets), np.cumsum(_lengths(texts))[:-1])
        coherence = average(to_numpy(outputs.coherence), owners).tolist()
        return [
            Scores(each, coherence=value if self.coherence else None)
            for each, value in zip(starts, coherence, strict=True)
        ]

    def backprop_segmentation(self, texts: list[Text], golds: list[Gold]) -> float:
        model, regime = self.model, self.regime
        batch, owners = self._batch(texts)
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
            width = columns_of(model.layers[0]).topic
            _, d_vectors = loss_gradient(
                lambda x: regime.neighbour_weight * neighbour_loss(x[:, :width], segments=segments),
                outputs.vectors,
            )
        backprop(Outputs(d_odds, None, d_vectors))  # type: ignore[arg-type]
        return loss

    def backprop_coherence(self, texts: list[Text]) -> CoherenceStep:
        model, regime = self.model, self.regime
        count = max(1, round(len(texts) * regime.coherence_share))
        texts = [texts[i] for i in np.random.permutation(len(texts))[:count]]
        (passages, snippets, breaks), owners = self._batch(texts)
        corrupted = corrupt(snippets, owners, _lengths(texts), p1=regime.p1, p2=regime.p2)
        changed = (corrupted != snippets).any(axis=1)
        if not changed.any():
            return CoherenceStep()
        pairs = np.concatenate([snippets[changed], corrupted[changed]])
        # The paragraph breaks stay in place, so they cannot give the corrupt one away.
        outputs, backprop = model.begin_update(
            Batch(passages, pairs, np.tile(breaks[changed], (2, 1)))
        )
        loss, gradient = loss_gradient(
            partial(coherence_loss, margin=regime.margin), outputs.coherence
        )
        backprop(Outputs(None, gradient * regime.coherence_weight, None))  # type: ignore[arg-type]
        return CoherenceStep.of(loss, torch.from_numpy(to_numpy(outputs.coherence)))
