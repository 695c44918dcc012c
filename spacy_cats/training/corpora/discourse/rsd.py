"""GUM's discourse dependencies: `.rsd`, with an EDU a line.

Of its ten columns, these are read: 1 the id, 2 the text, 3 the order in which a head takes its
dependents, 6 marks of paragraphs, 7 the head's id, and 8 the relation, ending in `_r` or `_m`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ....trees.tree import Node
from ..corpus_file import CorpusFile
from .rst import BrokenTree, Child, Extent, combine, from_the_leaves, make_docs


class _Row(NamedTuple):
    id: str
    text: str
    height: int
    marks: str
    head: str
    relation: str


def read_rsd(file: CorpusFile, nlp: Language) -> Iterator[Doc]:
    rows = _parse(file)
    return make_docs(file, nlp, [r.text for r in rows], partial(_link, rows), _paragraphs(rows))


def paragraphs_beside(file: CorpusFile, texts: Sequence[str]) -> list[int]:
    """GUM marks paragraphs only in its `.rsd` files, so one with the same EDUs supplies them."""
    if not (path := file.path.with_suffix(".rsd")).is_file():
        return []
    rows = _parse(CorpusFile(path, file.encoding))
    same = [row.text.split() for row in rows] == [text.split() for text in texts]
    return _paragraphs(rows) if same else []


def _parse(file: CorpusFile) -> list[_Row]:
    rows = []
    for number, line in file.lines():
        if line.strip() and not line.startswith("#"):
            if len(cells := [cell.strip() for cell in line.split("\t")]) < 8:
                raise file.error(number, f"expected 10 columns with tabs, but found {len(cells)}.")
            height = int(cells[2]) if re.fullmatch(r"\d{1,9}", cells[2]) else 0
            rows.append(_Row(cells[0], cells[1], height, *cells[5:8]))
    return rows


def _paragraphs(rows: list[_Row]) -> list[int]:
    """GUM marks each EDU of the sentence that opens a paragraph, a heading or an item."""
    sentences = (re.findall(r"\bsid=\d+", row.marks) or row.id for row in rows)
    return [
        i
        for i, (before, here) in enumerate(pairwise(sentences), start=1)
        if before != here and re.search(r"\b(para|heading|item)=", rows[i].marks)
    ]


def _link(rows: list[_Row]) -> list[Node]:
    places = {row.id: i for i, row in enumerate(rows)}
    if len(places) < len(rows) or "0" in places:
        raise BrokenTree("an id is 0, or is used twice")
    children = defaultdict(list)
    for row in rows:
        if row.head != "0" and row.head not in places:
            raise BrokenTree(f"id {row.id} has the head {row.head}, which does not exist")
        children[row.head].append(row.id)
    if len(children["0"]) > 1:
        raise BrokenTree(f"it has {len(children['0'])} units without a head")
    order = from_the_leaves("0", children)[:-1]
    if circle := sorted(places.keys() - set(order)):
        raise BrokenTree(f"the heads of id {circle[0]} lead round in a circle")
    nodes: list[Node] = []
    extents: dict[str, Extent] = {}
    for name in order:
        at = places[name]
        extents[name] = (at, at + 1)
        dependents = (places[child] for child in children[name])
        turns = sorted((rows[i].height, i < at, abs(i - at), rows[i]) for i in dependents)
        for (_, relation), alike in groupby(turns, lambda turn: (turn[0], turn[-1].relation)):
            label, listed = re.sub(r"_[rm]$", "", relation), relation.endswith("_m")
            taken = [Child(extents[turn[-1].id], listed, label) for turn in alike]
            extents[name] = combine([Child(extents[name], True, label), *taken], nodes)
    return nodes
