"""A binary discourse tree over a Doc's EDUs, and how a span group holds it.

The group has two spans for each inner node, its left side and then its right. A span's label is
its role and the relation, such as "N:causal-cause" and "S:causal-cause".
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from spacy.tokens import Doc, Span

from .. import groups
from ..errors import CatsError

NUCLEARITIES = ("NS", "SN", "NN")
ROOT = "ROOT"


class Node(NamedTuple):
    """Joins the EDUs `start:split` to the EDUs `split:end`."""

    start: int
    split: int
    end: int
    nuclearity: str
    label: str

    @property
    def dependent(self) -> tuple[int, int]:
        """The extent of its satellite, or of the second of its nuclei."""
        return (self.start, self.split) if self.nuclearity == "SN" else (self.split, self.end)


class Relation(NamedTuple):
    """Joins two neighbouring runs of EDUs. `nuclearity` says which of them is the nucleus."""

    left: Span
    right: Span
    nuclearity: str
    label: str


class Dependency(NamedTuple):
    head: int | None
    label: str
    multinuclear: bool


def whole_tree(nodes: Iterable[Node], n_edus: int) -> list[Node]:
    """The nodes from the root down and from left to right, if they are one tree over the EDUs."""
    ordered = sorted(nodes, key=lambda node: (node.start, -node.end))
    waiting = [(0, n_edus)] if n_edus > 1 else []
    for node in ordered:
        start, split, end, nuclearity, label = node
        if nuclearity not in NUCLEARITIES or not label:
            raise CatsError(f"{node} needs a label, and a nuclearity of NS, SN or NN.")
        if not waiting or waiting.pop() != (start, end) or not start < split < end:
            raise CatsError(f"{node} has no place in one binary tree over {n_edus} EDUs.")
        waiting += [(a, b) for a, b in ((split, end), (start, split)) if b - a > 1]
    if waiting:
        start, end = waiting[-1]
        raise CatsError(f"No relation joins the EDUs {start}:{end}, so the tree is not whole.")
    return ordered


def store_tree(
    doc: Doc, nodes: Iterable[Node], key: str = groups.RELATIONS, edus_key: str = groups.EDUS
) -> None:
    edus = [(edu.start, edu.end) for edu in groups.require_group(doc, edus_key, groups.EDU)]
    doc.spans[key] = [
        Span(doc, edus[first][0], edus[last - 1][1], f"{role}:{label}")
        for start, split, end, roles, label in whole_tree(nodes, len(edus))
        for first, last, role in ((start, split, roles[0]), (split, end, roles[1]))
    ]


def read_tree(doc: Doc, key: str = groups.RELATIONS, edus_key: str = groups.EDUS) -> list[Node]:
    """The inner nodes, each before its children, and a left child before the right."""
    sides = list(groups.require_group(doc, key, groups.RELATION))
    edus = list(groups.require_group(doc, edus_key, groups.EDU))
    try:
        return nodes_of(map(_relation, zip(sides[::2], sides[1::2], strict=True)), edus)
    except ValueError:
        raise CatsError(
            f"The tree in doc.spans[{key!r}] does not fit the EDUs in doc.spans[{edus_key!r}]: "
            "one of them was changed, or Docs were joined. Run discourse_parser on the Doc again."
        ) from None


def _relation(sides: tuple[Span, Span]) -> Relation:
    left, right = (side.label_ for side in sides)
    if left[1:] != right[1:]:
        raise ValueError
    return Relation(*sides, left[:1] + right[:1], left[2:])


def nodes_of(relations: Iterable[Relation], edus: Sequence[Span]) -> list[Node]:
    starts = {edu.start: i for i, edu in enumerate(edus)}
    ends = {edu.end: i + 1 for i, edu in enumerate(edus)}
    nodes = []
    for left, right, nuclearity, label in relations:
        start, split, end = starts.get(left.start), ends.get(left.end), ends.get(right.end)
        if start is None or end is None or split is None or split != starts.get(right.start):
            raise CatsError(
                f"The tokens {left.start}:{left.end} and {right.start}:{right.end} are not "
                "neighbouring runs of whole EDUs, as the two sides of a relation must be."
            )
        nodes.append(Node(start, split, end, nuclearity, label))
    return whole_tree(nodes, len(edus))


def continuing(nodes: Sequence[Node]) -> set[tuple[int, int]]:
    """The extents of nodes that only go on with their parent's list of nuclei.

    A relation of three nuclei or more is held as a chain of nodes that branches to the right.
    """
    lists = {(node.split, node.end): node.label for node in nodes if node.nuclearity == "NN"}
    return {
        (node.start, node.end)
        for node in nodes
        if node.nuclearity == "NN" and lists.get((node.start, node.end)) == node.label
    }


def heads(nodes: Sequence[Node]) -> dict[tuple[int, int], int]:
    """By extent, the central EDU of each node and leaf: that of its first nucleus."""
    found = {(i, i + 1): i for i in range(len(nodes) + 1)}
    for start, split, end, nuclearity, _ in reversed(nodes):
        found[start, end] = found[(split, end) if nuclearity == "SN" else (start, split)]
    return found


def dependencies(nodes: Sequence[Node], n_edus: int) -> list[Dependency]:
    """What each EDU depends on, as in GUM's .rsd files. Later nuclei depend on the first."""
    found = [Dependency(None, ROOT, False)] * n_edus
    head_of, chained = heads(nodes), continuing(nodes)
    governors = dict(head_of)
    for node in nodes:
        start, split, end, nuclearity, label = node
        if (split, end) in chained:
            governors[split, end] = governors[start, end]
        found[head_of[node.dependent]] = Dependency(
            governors[start, end], label, nuclearity == "NN"
        )
    return found


def without_edus(nodes: Iterable[Node], kept: Sequence[bool]) -> list[Node]:
    """The tree that is left when the EDUs not `kept` are taken out."""
    at = [0, *accumulate(map(int, kept))]
    return [
        Node(at[start], at[split], at[end], nuclearity, label)
        for start, split, end, nuclearity, label in nodes
        if at[start] < at[split] < at[end]
    ]
