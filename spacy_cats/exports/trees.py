"""A discourse tree as dependencies, as plain data, and as an outline to read."""

from collections import Counter
from typing import Any

from spacy.tokens import Doc

from ..trees.tree import Node, continuing, dependencies, heads, read_tree
from .edus import one_line, units_and_tree

_DEEPEST = 24  # levels of indentation. A book's tree has thousands


def as_rsd(doc: Doc) -> str:
    """An EDU a line, in the ten columns of GUM's `.rsd` files."""
    units, nodes = units_and_tree(doc)
    heights, lines = _heights(nodes), []
    found = dependencies(nodes, len(units))
    for i, (unit, (head, label, multinuclear)) in enumerate(zip(units, found, strict=True)):
        marks = "para=para" if unit.opens_paragraph else "_"
        suffix = "_m" if multinuclear else "_r"
        link = (0, label) if head is None else (head + 1, one_line(label) + suffix)
        cells = (i + 1, unit.text, heights.get(i, 0), "_", "_", marks, *link, "_", "_")
        lines.append("\t".join(map(str, cells)) + "\n")
    return "".join(lines)


def _heights(nodes: list[Node]) -> dict[int, int]:
    """For each dependent EDU, how many relations its head has taken before it."""
    head_of, chained = heads(nodes), continuing(nodes)
    taken: Counter[int] = Counter()
    levels = {}
    for start, _, end, *_ in reversed(nodes):
        if (start, end) not in chained:
            levels[start, end] = taken[head_of[start, end]]
            taken[head_of[start, end]] += 1
    for start, split, end, *_ in nodes:
        if (split, end) in chained:
            levels[split, end] = levels[start, end]
    return {head_of[node.dependent]: levels[node.start, node.end] for node in nodes}


def as_data(doc: Doc) -> list[dict[str, Any]]:
    """Each relation, before those below it. It joins the EDUs `start:split` and `split:end`."""
    return [node._asdict() for node in read_tree(doc)]


def as_indented(doc: Doc) -> str:
    """An EDU a line, in the text's order. A satellite stands one step right of its nucleus."""
    units, nodes = units_and_tree(doc)
    found = dependencies(nodes, len(units))
    depths = dict.fromkeys(range(len(units)), 0)
    head_of = heads(nodes)
    for node in nodes:
        depth = depths[head_of[node.start, node.end]]
        depths[head_of[node.dependent]] = depth + (node.nuclearity != "NN")
    width, lines = len(str(len(units))), []
    for i, (unit, (head, label, multinuclear)) in enumerate(zip(units, found, strict=True)):
        link = "" if head is None else f" {'with' if multinuclear else 'of'} {head + 1}"
        indent = "  " * min(depths[i], _DEEPEST)
        lines.append(f"{i + 1:{width}} {indent}{unit.text}  [{one_line(label)}{link}]\n")
    return "".join(lines)
