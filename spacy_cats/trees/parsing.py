"""What the network does with runs of units: it parses them, or learns from their trees."""

from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from .charts import best_tree, span_probabilities
from .network import Encoded, Parser

_DEPENDENCY_WEIGHT = 0.5


class Reading(NamedTuple):
    """A run of n units, which are numbered from 0."""

    ranges: np.ndarray  # (n, 2): each unit's rows among the vectors
    gaps: np.ndarray  # (n + 1,)
    nodes: np.ndarray | None  # (nodes, 3), unless the network is to find them


class Lesson(NamedTuple):
    """What is right for a reading. A run that is no whole tree has only labels."""

    labels: np.ndarray  # (nodes, labels), each row a distribution
    spans: np.ndarray | None = None  # (spans, 2), as `span_probabilities` gives them
    dependencies: np.ndarray | None = None  # (n,): each unit's label, or -1 for the root


def _encode(parser: Parser, vectors: Tensor, reading: Reading) -> Encoded:
    ranges, gaps = (torch.from_numpy(x).to(vectors.device) for x in reading[:2])
    return parser.encoder(vectors, ranges, gaps)


def parse(
    parser: Parser, vectors: Tensor, readings: list[Reading], n_labels: int
) -> tuple[Tensor, ...]:
    """For each reading in turn: its nodes, their labels' probabilities, and its spans' scores."""
    results: list[Tensor] = []
    for reading in readings:
        run, found, scores = _encode(parser, vectors, reading), reading.nodes, torch.zeros(0, 2)
        if found is None:
            scores = parser.spans(run)
            found = best_tree(scores.cpu().numpy(), len(reading.ranges))
        nodes = torch.from_numpy(found).to(vectors.device)
        results += [nodes, parser.labeller(run, nodes)[:, :n_labels].softmax(1), scores]
    return tuple(results)


def loss(parser: Parser, vectors: Tensor, readings: list[Reading], lessons: list[Lesson]) -> Tensor:
    """The negative log-likelihood of the trees and their labels, for each node: (1,).

    A side task is to tell from each unit alone how it relates to its head.
    """
    total, tensor = vectors.new_zeros(1), partial(torch.as_tensor, device=vectors.device)
    for reading, lesson in zip(readings, lessons, strict=True):
        run = _encode(parser, vectors, reading)
        nodes, labels = tensor(reading.nodes), tensor(lesson.labels)
        n_labels = labels.shape[1]
        total += cross_entropy(parser.labeller(run, nodes)[:, :n_labels], labels, reduction="sum")
        if lesson.spans is None:
            continue
        scores = parser.spans(run)
        expected, log_sum = span_probabilities(scores.detach().cpu().numpy(), len(run.states))
        slope = (scores * tensor(expected)).sum()  # that of log_sum
        total += log_sum + slope - slope.detach() - (scores * tensor(lesson.spans)).sum()
        logits = parser.dependency(run.states)[:, :n_labels].float()
        total += _DEPENDENCY_WEIGHT * cross_entropy(
            logits, tensor(lesson.dependencies), ignore_index=-1, reduction="sum"
        )
    return total / sum(len(lesson.labels) for lesson in lessons)
