"""How the model that reads whole documents learns."""

import numpy as np
import torch
from thinc.api import to_numpy

from ...ml.torch_layer import loss_gradient
from ...text.words import Passages
from ..gold import Gold
from ..losses import CoherenceStep, coherence_loss, labelled_loss, neighbour_loss, window_loss
from ..model import Text
from ..snippets.windows import corrupt, slide
from .model import DocumentModel, Outputs
from .network import COHERENCE, HEADING, MAIN, OUTPUTS, START

_WEIGHTS = np.array([1, 0.5, 1, 0])  # of the likelihood of each of the OUTPUTS
_USUAL_LENGTH, _USUAL_SECTION = 50, 8  # sentences


class DocumentLearner:
    def __init__(self, model: DocumentModel) -> None:
        self.model, self.settings = model, model.settings

    def segmentation(self, texts: list[Text], golds: list[Gold]) -> float:
        labels = np.concatenate([_labels(gold) for gold in golds])
        lengths = np.array([len(gold.sentences) for gold in golds])
        weights = np.repeat(list(map(_weight, golds)), lengths)[:, None] * _WEIGHTS
        favour = np.repeat([gold.boundary_weight for gold in golds], lengths)
        weights[:, START] *= np.where(labels[:, START] == 1, favour, 1)
        outputs, backprop = self.model.begin_update(texts)
        columns = [*OUTPUTS, START][: outputs.scores.shape[1]]  # CATS.v2 has two for starts
        wanted, scales = torch.tensor(labels[:, columns]), torch.tensor(weights[:, columns])

        def measure(scores: torch.Tensor) -> torch.Tensor:
            near = window_loss(scores[:, START], starts=wanted[:, START], lengths=lengths.tolist())
            exact = labelled_loss(scores, labels=wanted, weights=scales)
            return exact + self.settings.window_weight * near

        loss, d_scores = loss_gradient(measure, outputs.scores)
        d_topics = outputs.topics * 0
        if weight := self.settings.neighbour_weight:
            segments = torch.from_numpy(np.cumsum(labels[:, START] != 0))
            _, d_topics = loss_gradient(
                lambda topics: weight * neighbour_loss(topics, segments=segments),
                outputs.topics.copy(),
            )
        backprop(Outputs(d_scores, d_topics))
        return loss

    def coherence(self, texts: list[Text]) -> CoherenceStep:
        settings, lengths = self.settings, [len(text.gaps) for text in texts]
        snippets, owners = slide(lengths, settings.snippet_size, settings.snippet_size)
        corrupted = corrupt(snippets, owners, lengths, p1=settings.p1, p2=settings.p2)
        changed = np.random.permutation(np.flatnonzero((corrupted != snippets).any(axis=1)))
        if not len(chosen := changed[: max(1, round(len(snippets) * settings.coherence_share))]):
            return CoherenceStep()
        firsts, pairs = np.cumsum([0, *lengths]), []
        for table in (snippets, corrupted):
            for i in chosen:
                (words, ranges), gaps = texts[owners[i]]
                true, order = (t[i][t[i] >= 0] - firsts[owners[i]] for t in (snippets, table))
                # The gaps stay in place, so they cannot give the corrupt one away.
                pairs.append(Text(Passages(words, [ranges[j] for j in order]), gaps[true]))
        outputs, backprop = self.model.begin_update(pairs)

        def means(scores: torch.Tensor) -> torch.Tensor:
            parts = scores[:, COHERENCE].split([len(pair.gaps) for pair in pairs])
            return torch.stack([part.mean() for part in parts])

        loss, gradient = loss_gradient(
            lambda scores: coherence_loss(means(scores), margin=settings.margin), outputs.scores
        )
        backprop(Outputs(gradient * settings.coherence_weight, None))  # type: ignore[arg-type]
        return CoherenceStep.of(loss, means(torch.from_numpy(to_numpy(outputs.scores))))


def _weight(gold: Gold) -> float:
    """Of each sentence. Short documents, and those with few starts, would else teach too little."""
    length = len(gold.sentences)
    section = length / gold.boundaries.sum()
    return (np.clip(_USUAL_LENGTH / length, 1, 4) * np.clip(section / _USUAL_SECTION, 1, 16)) ** 0.5


def _labels(gold: Gold) -> np.ndarray:
    """(sentences, OUTPUTS), with -1 for what is not known."""
    labels = np.full((len(gold.sentences), len(OUTPUTS)), -1)
    # A document's first sentence starts a main section by definition, and teaches nothing.
    labels[1:, START] = gold.boundaries[1:]
    if gold.main is not None:
        labels[1:, MAIN] = np.where(gold.boundaries, gold.main, -1)[1:]
    if gold.headings is not None:
        labels[:, HEADING] = gold.headings
    return labels
