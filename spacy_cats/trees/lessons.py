"""Turns a corpus's tree, or a teacher's, into what the network should give."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ..ml.parts import Labels
from .charts import spans_of
from .parsing import Lesson
from .runs import Run, divide
from .tree import Node, heads


def label_of(node: Node) -> str:
    """A relation and its nuclearity are one label to the network, so they always fit."""
    return f"{node.nuclearity}:{node.label}"


def gold_runs(nodes: list[Node], size: int) -> list[Run]:
    splits = {(node.start, node.end): node.split for node in nodes}
    return divide(len(nodes) + 1, size, lambda start, end: splits[start, end])


def lessons(
    nodes: list[Node], runs: list[Run], labels: Labels, taught: Mapping[str, Any]
) -> Iterator[tuple[np.ndarray, Lesson]]:
    """Each run's nodes and lesson. `nodes` are as `read_tree` orders them.

    `taught` may hold a teacher's "probabilities" of its "labels" for each node, and its
    "span_probabilities" for the whole text.
    """
    chosen = np.array([labels.names.index(label_of(node)) for node in nodes])
    targets = np.zeros((len(nodes), len(labels.names)), np.float32)
    if len(taught.get("probabilities", ())) == len(nodes):
        targets[:, list(map(labels.names.index, taught["labels"]))] = taught["probabilities"]
    else:
        targets[np.arange(len(nodes)), chosen] = 1
    dependencies = _dependencies(nodes, chosen)
    places = {(node.start, node.end): i for i, node in enumerate(nodes)}
    bounds = np.array([node[:3] for node in nodes])
    for start, end, join in runs:
        if join:
            at = places[join[0], join[2]]
            yield bounds[:0], Lesson(targets[at : at + 1])
            continue
        own = slice(places[start, end], places[start, end] + end - start - 1)
        spans = spans_of(bounds[own] - start, end - start)
        if np.shape(soft := taught.get("span_probabilities", ())) == spans.shape:
            spans = soft.astype(np.float32)
        yield (
            bounds[own] - start,
            Lesson(targets[own], spans, dependencies[start:end]),
        )


def _dependencies(nodes: list[Node], labels: np.ndarray) -> np.ndarray:
    """For each unit, the label of the first node over it in which it is not central."""
    found, head_of = np.full(len(nodes) + 1, -1), heads(nodes)
    for node, label in zip(nodes, labels, strict=True):
        found[head_of[node.dependent]] = label
    return found
