"""The tree that a corpus gives for a Doc."""

from spacy.tokens import Doc

from .. import groups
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
