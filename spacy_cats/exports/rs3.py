"""The XML that rstWeb and RSTTool open."""

from itertools import count
from xml.sax.saxutils import escape, quoteattr

from spacy.tokens import Doc

from ..trees.labels import LABELS, MULTINUCLEAR
from ..trees.tree import Node, continuing
from .edus import PARAGRAPH_END, units_and_tree

_PAGE = """<rst>
  <header>
    <relations>
{relations}    </relations>
  </header>
  <body>
{body}  </body>
</rst>
"""


def as_rs3(doc: Doc) -> str:
    """A Doc's EDUs, linked by its tree if it has one. Save it as UTF-8."""
    units, nodes = units_and_tree(doc)
    links, kinds = _links(nodes, len(units))
    ends = [f" {PARAGRAPH_END}" * unit.opens_paragraph for unit in units[1:]] + [""]
    body = [
        f'<segment id="{i}"{links.get(i, "")}>{escape(unit.text)}{end}</segment>'
        for i, (unit, end) in enumerate(zip(units, ends, strict=False), start=1)
    ]
    body += [f'<group id="{i}" type="{kind}"{links.get(i, "")}/>' for i, kind in kinds.items()]
    relations = (f'<rel name={quoteattr(name)} type="{kind}"/>' for name, kind in _declared(nodes))
    return _PAGE.format(
        relations="".join(f"      {line}\n" for line in relations),
        body="".join(f"    {line}\n" for line in body),
    )


def _declared(nodes: list[Node]) -> list[tuple[str, str]]:
    """All that an annotator may choose from: GUM's relations, unless the tree has other ones."""
    used = {(node.label, "multinuc" if node.nuclearity == "NN" else "rst") for node in nodes}
    gum = {(label, "multinuc" if label in MULTINUCLEAR else "rst") for label in LABELS}
    if used <= gum:
        return sorted(gum)
    # The tools link nothing until there is a relation of each type.
    types = {kind for _, kind in used}
    spare = {("elaboration", "rst"), ("joint", "multinuc")}
    return sorted(used | {relation for relation in spare if relation[1] not in types})


def _links(nodes: list[Node], n_units: int) -> tuple[dict[int, str], dict[int, str]]:
    """By id, the attributes that tie a segment or group to its parent, and each group's type."""
    links: dict[int, str] = {}
    kinds: dict[int, str] = {}
    numbers, chained = count(n_units + 1), continuing(nodes)
    ids = {(i, i + 1): i + 1 for i in range(n_units)}
    for start, split, end, nuclearity, _ in nodes:
        if (start, end) not in chained:
            ids[start, end] = next(numbers)
            kinds[ids[start, end]] = "multinuc" if nuclearity == "NN" else "span"
        if (split, end) in chained:
            ids[split, end] = ids[start, end]

    def link(child: int, parent: int, label: str) -> None:
        links[child] = f' parent="{parent}" relname={quoteattr(label)}'

    # A satellite that points at a multinuclear group would pass for one more of its nuclei if
    # its relation is also declared multinuclear, so it points at a span around the group.
    both_ways = {node.label for node in nodes if node.nuclearity == "NN"}
    for start, split, end, nuclearity, label in nodes:
        group, left, right = ids[start, end], ids[start, split], ids[split, end]
        if nuclearity == "NN":
            for child in {left, right} - {group}:
                link(child, group, label)
            continue
        nucleus, satellite = (left, right) if nuclearity == "NS" else (right, left)
        if kinds.get(nucleus) == "multinuc" and label in both_ways:
            link(nucleus, around := next(numbers), "span")
            nucleus, kinds[around] = around, "span"
        link(nucleus, group, "span")
        link(satellite, nucleus, label)
    return links, kinds
