"""How the models that read snippets learn, as in the CATS paper."""

from functools import partial

import numpy as np
import torch
from thinc.api import to_numpy

from ...ml.torch_layer import loss_gradient
from ..gold import Gold
from ..losses import CoherenceStep, coherence_loss, segmentation_loss
from ..model import Text
from .model import Batch, SnippetModel
from .windows import corrupt


class SnippetLearner:
    def __init__(self, model: SnippetModel) -> None:
        self.model, self.settings = model, model.settings
        self.stride = self.settings.snippet_size // (2 if self.settings.training_overlap else 1)

    def segmentation(self, texts: list[Text], golds: list[Gold]) -> float:
        batch, owners = self.model.batch(texts, self.stride)
        # A document's first sentence starts a segment by definition and teaches nothing.
        labels = np.concatenate([np.append(-1, gold.boundaries[1:]) for gold in golds])
        wanted = torch.from_numpy(np.where(batch.snippets >= 0, labels[batch.snippets], -1))
        weights = torch.tensor([gold.boundary_weight for gold in golds])[owners, None]
        outputs, backprop = self.model.begin_update(batch)
        loss, gradient = loss_gradient(
            partial(segmentation_loss, labels=wanted, weights=weights), outputs.odds
        )
        backprop((gradient, None))
        return loss

    def coherence(self, texts: list[Text]) -> CoherenceStep:
        model, settings = self.model, self.settings
        count = max(1, round(len(texts) * settings.coherence_share))
        texts = [texts[i] for i in np.random.permutation(len(texts))[:count]]
        (passages, snippets, breaks), owners = model.batch(texts, self.stride)
        lengths = [len(text.gaps) for text in texts]
        corrupted = corrupt(snippets, owners, lengths, p1=settings.p1, p2=settings.p2)
        changed = (corrupted != snippets).any(axis=1)
        if not changed.any():
            return CoherenceStep()
        pairs = np.concatenate([snippets[changed], corrupted[changed]])
        # The paragraph breaks stay in place, so they cannot give the corrupt one away.
        outputs, backprop = model.begin_update(
            Batch(passages, pairs, np.tile(breaks[changed], (2, 1)))
        )
        loss, gradient = loss_gradient(
            partial(coherence_loss, margin=settings.margin), outputs.coherence
        )
        backprop((None, gradient * settings.coherence_weight))
        return CoherenceStep.of(loss, torch.from_numpy(to_numpy(outputs.coherence)))
