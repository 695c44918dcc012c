"""What RST's formats share: EDUs as texts, and nodes of any width that become a binary tree."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from .... import groups
from ....exports.edus import PARAGRAPH_END
from ....text.words import Words
from ....trees.tree import Node, store_tree, without_edus
from ..corpus_file import CorpusFile

Extent = tuple[int, int]  # the first EDU and the end
# Ours, and that of the RST Discourse Treebank.
_PARAGRAPH_END = re.compile(rf"(?: {PARAGRAPH_END}| ?<P>)$")


class BrokenTree(ValueError):
    """Why a file's links make no tree."""


class Child(NamedTuple):
    extent: Extent
    is_nucleus: bool
    label: str


def name_of(extent: Extent) -> str:
    start, end = extent
    return f"unit {end}" if end - start == 1 else f"units {start + 1}-{end}"


def combine(children: Iterable[Child], nodes: list[Node]) -> Extent:
    """Adds the binary nodes that stand for one node of any width, and returns its extent.

    Nuclei branch to the right. Satellites are taken from the inside out, those on the right
    first. One between two nuclei goes with the nucleus before it.
    """

    def join(left: Extent, right: Extent, nuclearity: str, label: str) -> Extent:
        if label in ("", "span"):
            raise BrokenTree(f"no relation is named between {name_of(left)} and {name_of(right)}")
        nodes.append(Node(*left, right[1], nuclearity, label))
        return left[0], right[1]

    row = sorted(children)
    for (left, *_), (right, *_) in pairwise(row):
        if left[1] != right[0]:
            raise BrokenTree(f"it links {name_of(left)} and {name_of(right)}, which do not touch")
    if not (places := [i for i, child in enumerate(row) if child.is_nucleus]):
        raise BrokenTree(f"there is no nucleus in {name_of((row[0][0][0], row[-1][0][1]))}")
    whole = row[places[-1]].extent
    for here, following in reversed(list(pairwise(places))):
        nucleus = row[here].extent
        for satellite in row[here + 1 : following]:
            nucleus = join(nucleus, satellite.extent, "NS", satellite.label)
        whole = join(nucleus, whole, "NN", row[here].label)
    for satellite in row[places[-1] + 1 :]:
        whole = join(whole, satellite.extent, "NS", satellite.label)
    for satellite in reversed(row[: places[0]]):
        whole = join(satellite.extent, whole, "SN", satellite.label)
    return whole


def from_the_leaves(root: str, children: dict[str, list[str]]) -> list[str]:
    """The root and all below it, each after its children."""
    order = [root]
    for name in order:
        order += children.get(name, ())
    return order[::-1]


def make_docs(
    file: CorpusFile,
    nlp: Language,
    texts: Sequence[str],
    link: Callable[[], list[Node]] | None = None,
    paragraphs: Iterable[int] = (),
) -> Iterator[Doc]:
    """The file's Doc, unless it is empty. `paragraphs` are the EDUs that open one."""
    opening, parts, kept = set(paragraphs), list[str](), []
    gap = ""
    for i, text in enumerate(texts):
        edu, ends_paragraph = _PARAGRAPH_END.subn("", " ".join(text.split()))
        gap = "\n\n" if gap and i in opening else gap
        kept.append(bool(edu))
        if edu:
            parts += [gap, edu]
            gap = " "
        gap = "\n\n" if gap and ends_paragraph else gap
    if not parts:
        file.skipped["empty"] += 1
        return
    doc = nlp.tokenizer("".join(parts))
    words, offsets = Words(doc), list(accumulate(map(len, parts)))[::2]
    starts = words.start_tokens(np.searchsorted(words.start_chars, offsets))
    doc.spans[groups.EDUS] = groups.partition(doc, starts, groups.EDU)
    doc.user_data["id"] = file.path.stem
    try:
        if link:
            store_tree(doc, without_edus(link(), kept))
    except BrokenTree as cause:
        file.broken.append(f"{file.path} gives its EDUs but no tree: {cause}.")
    yield doc


def read_edu_lines(file: CorpusFile, nlp: Language) -> Iterator[Doc]:
    return make_docs(file, nlp, [line for _, line in file.lines()])
