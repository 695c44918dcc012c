"""The original Parseval on binary trees (Morey et al. 2017), also between different EDUs."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example

from ... import groups
from ...text.sentences import find_sentences
from ...text.words import Words
from ...trees.gold import gold_tree
from ...trees.labels import relation_class
from ...trees.tree import Node, read_tree

Extents = dict[tuple[int, int], Node]
_MEASURES = ("span", "nuclearity", "class", "full", "inside", "across")


def make_scorer() -> Callable[..., dict[str, Any]]:
    return score_trees


def _by_extent(doc: Doc, nodes: list[Node], edus_key: str) -> Extents:
    """By where they start and end among the characters that are not whitespace."""
    words = Words(doc)
    bounds = [(edu.start, edu.end) for edu in doc.spans[edus_key]]
    offsets = words.offsets[words.index(bounds)].tolist()
    return {(offsets[node.start][0], offsets[node.end - 1][1]): node for node in nodes}


def _marks(nodes: Extents, sentences: np.ndarray) -> dict[str, set[Any]]:
    marks: dict[str, set[Any]] = {measure: set() for measure in _MEASURES}
    for extent, node in nodes.items():
        roles, kind = node.nuclearity, relation_class(node.label)
        first, last = np.searchsorted(sentences, [extent[0], extent[1] - 1], "right")
        marks["span"].add(extent)
        marks["nuclearity"].add((extent, roles))
        marks["class"].add((extent, kind))
        for measure in ("full", "inside" if first == last else "across"):
            marks[measure].add((extent, roles, kind))
    return marks


def score_trees(
    examples: Iterable[Example],
    *,
    spans_key: str = groups.RELATIONS,
    edus_key: str = groups.EDUS,
    **_: Any,
) -> dict[str, Any]:
    """Micro F1 over inner nodes, the root included.

    A node counts for "span" if it covers the same words as a gold node, for "nuclearity" and
    "class" if that agrees too, and for "full" if both do. "inside" and "across" are "full" for
    the nodes within one sentence, and for the others. "relations_label_acc" is the share of right
    labels among the nodes with a right span.
    """
    scores: dict[str, PRFScore] = defaultdict(PRFScore)
    same_label: list[bool] = []
    for example in examples:
        if (tree := gold_tree(example.reference, spans_key, edus_key)) is None:
            continue
        gold = _by_extent(example.reference, *tree)
        found: Extents = {}
        if spans_key in (doc := example.predicted).spans:
            found = _by_extent(doc, read_tree(doc, spans_key, edus_key), edus_key)
        words = Words(example.reference)
        sentences = words.offsets[find_sentences(words)]
        ours, theirs = _marks(found, sentences), _marks(gold, sentences)
        for measure in _MEASURES:
            scores[measure].score_set(ours[measure], theirs[measure])
        same_label += [found[at].label == gold[at].label for at in found.keys() & gold.keys()]
    results = {f"relations_{m}_f": scores[m].fscore if scores else None for m in _MEASURES}
    return results | {"relations_label_acc": float(np.mean(same_label)) if same_label else None}
