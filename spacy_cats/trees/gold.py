"""The tree that a corpus gives for a Doc."""

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example

from .. import groups
from ..text.words import Words
from .tree import Node, read_tree


def gold_tree(reference: Doc, spans_key: str, edus_key: str) -> tuple[list[Node], str] | None:
    """The nodes and the key of their EDUs: the pipe's keys, or else those that `convert` writes."""
    if spans_key not in reference.spans:
        spans_key = groups.RELATIONS
    if edus_key not in reference.spans:
        edus_key = groups.EDUS
    if spans_key not in reference.spans:
        return None
    return read_tree(reference, spans_key, edus_key), edus_key


def gold_ranges(example: Example, edus_key: str, words: Words) -> np.ndarray:
    """The reference's EDUs among the predicted Doc's `words`, however each was tokenized."""
    gold, whole = Words(example.reference), Words(example.predicted)
    bounds = gold.index([(edu.start, edu.end) for edu in example.reference.spans[edus_key]])
    tokens = np.append(whole.tokens, len(whole.doc))[whole.containing(gold.offsets[bounds])]
    return words.index(tokens)
