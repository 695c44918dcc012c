"""The bracketed trees of the RST Discourse Treebank: `.dis`, with nodes of any width."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from spacy.language import Language
from spacy.tokens import Doc

from ....trees.tree import Node
from ..corpus_file import CorpusFile
from .rsd import paragraphs_beside
from .rst import Child, Extent, combine, make_docs

_PART = re.compile(
    r"\(\s*(?P<role>Root|Nucleus|Satellite)\b"
    r"|\(\s*(?:span|leaf)[\d\s]+\)"
    r"|\(\s*rel2par\s+(?P<label>[^()]*)\)"
    r"|\(\s*text\s+_!(?P<text>(?:(?!\(\s*text\s+_!).)*?)_!\s*\)"
    r"|(?P<close>\))"
    r"|//TT_ERR"  # left in some of the treebank's files by its annotation tool
    r"|(?P<other>\S)",
    re.DOTALL,
)


@dataclass(eq=False)
class _Bracket:
    role: str
    label: str = ""
    extent: Extent | None = None
    inside: list["_Bracket"] = field(default_factory=list)


def read_dis(file: CorpusFile, nlp: Language) -> Iterator[Doc]:
    texts, brackets = _parse(file)
    return make_docs(file, nlp, texts, partial(_link, brackets), paragraphs_beside(file, texts))


def _parse(file: CorpusFile) -> tuple[list[str], list[_Bracket]]:
    """The EDUs, and the nodes, each after its children."""
    texts: list[str] = []
    opened: list[_Bracket] = []
    closed: list[_Bracket] = []

    def error(at: int, problem: str) -> Exception:
        return file.error(file.text.count("\n", 0, at) + 1, f"{problem}. Mend the tree.")

    for part in _PART.finditer(file.text):
        if part["other"]:
            found = file.text[part.start() : part.start() + 30].splitlines()[0]
            raise error(part.start(), f"{found!r} is no part of a .dis tree")
        if not opened and part[0] != "//TT_ERR" and (closed or not part["role"]):
            raise error(part.start(), "this stands outside the root's brackets")
        if part["role"]:
            opened.append(_Bracket(part["role"]))
        elif part["label"]:
            opened[-1].label = part["label"].strip()
        elif part["text"] is not None:
            if opened[-1].extent:
                raise error(part.start(), "a leaf has two texts")
            opened[-1].extent = (len(texts), len(texts) + 1)
            texts.append(part["text"])
        elif part["close"]:
            closed.append(bracket := opened.pop())
            if bool(bracket.extent) == bool(bracket.inside):
                raise error(part.start(), "a node must hold either a text or other nodes")
            if opened:
                opened[-1].inside.append(bracket)
    if opened:
        raise error(len(file.text.rstrip()), f"{len(opened)} bracket(s) are never closed")
    return texts, closed


def _link(brackets: list[_Bracket]) -> list[Node]:
    nodes: list[Node] = []
    for bracket in (bracket for bracket in brackets if bracket.inside):
        row = [Child(b.extent, b.role == "Nucleus", b.label) for b in bracket.inside if b.extent]
        bracket.extent = combine(row, nodes)
    return nodes
