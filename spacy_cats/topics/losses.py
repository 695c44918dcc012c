"""The training objectives."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

_TEMPERATURE = 0.08
_MAX_ANCHORS = 1024


def segmentation_loss(odds: Tensor, *, labels: Tensor, weights: Tensor) -> Tensor:
    """The negative log-likelihood. A label of -1 is not counted; `weights` scale a 1."""
    known = (labels >= 0).to(odds)
    targets = labels.to(odds).clamp(min=0)
    each = functional.binary_cross_entropy_with_logits(odds, targets, reduction="none")
    return (each * known * torch.where(targets > 0, weights.to(odds), 1)).sum() / known.sum().clamp(
        min=1
    )


def labelled_loss(odds: Tensor, *, labels: Tensor, weights: Tensor) -> Tensor:
    """The negative log-likelihood of a row of yes-or-no labels. A label of -1 is not counted."""
    each = functional.binary_cross_entropy_with_logits(odds, labels.to(odds), reduction="none")
    return (each * (weights * (labels >= 0)).to(odds)).sum() / len(odds)


def window_loss(odds: Tensor, *, starts: Tensor, lengths: list[int]) -> Tensor:
    """The negative log-likelihood of what Pk asks: whether a window holds a section's start.

    So a start that is placed a sentence off costs far less than one that is missed. A window is
    half of its document's mean section, and `lengths` gives each document's number of sentences.
    """
    total = 0 * odds.sum()
    for own, marks in zip(odds.split(lengths), starts.to(odds).split(lengths), strict=True):
        size = max(2, round(len(own) / (1 + int(marks[1:].sum())) / 2))
        sums = torch.stack([functional.softplus(own), marks]).double().cumsum(1)
        hazards, held = sums[:, size:] - sums[:, :-size]  # no start has the chance exp(-hazard)
        costs = torch.where(held > 0, -(-(-hazards - 1e-5).expm1()).log(), hazards)
        total = total + costs.sum().to(odds) / size**0.5
    return total / len(odds)


def coherence_loss(scores: Tensor, *, margin: float) -> Tensor:
    """The paper's hinge. The true snippets' scores come first, then the corrupt ones'."""
    true, corrupt = scores.view(2, -1).softmax(0)
    return (margin - (true - corrupt)).relu().mean()


class CoherenceStep(NamedTuple):
    """What one step on the coherence loss found."""

    loss: float = 0.0
    wins: int = 0  # pairs in which the true snippet scored higher
    pairs: int = 0

    @classmethod
    def of(cls, loss: float, scores: Tensor) -> "CoherenceStep":
        """`scores` are as for `coherence_loss`."""
        true, corrupt = scores.view(2, -1)
        return cls(loss, int((true > corrupt).sum()), len(true))


def neighbour_loss(vectors: Tensor, *, segments: Tensor) -> Tensor:
    """A sentence must pick out one up to three after it in its segment, among all.

    `segments` numbers each sentence's segment; its other sentences are no rivals.
    """
    segments = segments.to(vectors.device)
    anchors = torch.randperm(len(vectors), device=vectors.device)
    partners = anchors + torch.randint_like(anchors, 1, 4)
    paired = functional.pad(segments, (0, 3), value=-1)[partners] == segments[anchors]
    anchors, partners = anchors[paired][:_MAX_ANCHORS], partners[paired][:_MAX_ANCHORS]
    unit = functional.normalize(vectors)
    scores = unit.index_select(0, anchors) @ unit.index_select(0, partners).T / _TEMPERATURE
    allies = (segments[anchors, None] == segments[anchors]).fill_diagonal_(False)
    answers = torch.arange(len(anchors), device=vectors.device)
    total = functional.cross_entropy(scores.masked_fill(allies, -1e4), answers, reduction="sum")
    return total / max(len(anchors), 1)
