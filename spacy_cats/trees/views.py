"""A Doc's tree as the extensions show it: relations between Spans, and a head for each EDU."""

from collections.abc import Iterable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, SpanGroup

from .. import groups
from ..errors import CatsError
from .tree import Dependency, Relation, dependencies, nodes_of, read_tree, store_tree


class _Heads(NamedTuple):
    source: tuple[SpanGroup, SpanGroup, int, int]
    by_extent: dict[tuple[int, int], Dependency]


# Finding one EDU's head takes the whole tree, so a Doc's are kept until it gets other groups.
_HEADS: WeakKeyDictionary[Doc, _Heads] = WeakKeyDictionary()


def relations(doc: Doc) -> list[Relation]:
    nodes = read_tree(doc)
    edus = [(edu.start, edu.end) for edu in doc.spans[groups.EDUS]]
    return [
        Relation(doc[edus[a][0] : edus[b - 1][1]], doc[edus[b][0] : edus[c - 1][1]], *rest)
        for a, b, c, *rest in nodes
    ]


def set_relations(doc: Doc, new: Iterable[Relation]) -> None:
    edus = list(groups.require_group(doc, groups.EDUS, groups.EDU))
    store_tree(doc, nodes_of(new, edus))


def discourse_head(edu: Span) -> Span | None:
    head = _dependency(edu).head
    return None if head is None else edu.doc.spans[groups.EDUS][head]


def relation(edu: Span) -> str:
    return _dependency(edu).label


def _dependency(edu: Span) -> Dependency:
    doc = edu.doc
    sides = groups.require_group(doc, groups.RELATIONS, groups.RELATION)
    edus = groups.require_group(doc, groups.EDUS, groups.EDU)
    source = (sides, edus, len(sides), len(edus))
    if (heads := _HEADS.get(doc)) is None or heads.source != source:
        extents = [(span.start, span.end) for span in edus]
        found = dependencies(read_tree(doc), len(edus))
        heads = _HEADS[doc] = _Heads(source, dict(zip(extents, found, strict=True)))
    if (edu.start, edu.end) not in heads.by_extent:
        raise CatsError(
            f"The tokens {edu.start}:{edu.end} are not one EDU, so they have no head or "
            "relation. Ask one of doc._.edus, or of span._.edus."
        )
    return heads.by_extent[edu.start, edu.end]
