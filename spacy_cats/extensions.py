"""Doc and Span extensions: views of the span groups with the default keys."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import partial
from importlib import import_module
from typing import Any

from spacy.tokens import Doc, Span

from . import groups
from .errors import CatsError


def _get_spans(key: str, label: str, doc: Doc) -> list[Span]:
    return list(groups.require_group(doc, key, label))


def _set_spans(key: str, label: str, doc: Doc, spans: Iterable[Span]) -> None:
    doc.spans[key] = [Span(doc, span.start, span.end, label) for span in spans]


def _boundary_scores(doc: Doc) -> list[tuple[Span, float]]:
    sentences = groups.scored_sentences(doc)
    return list(zip(sentences, sentences.attrs["scores"], strict=True))


def _coherence(doc: Doc) -> float | None:
    return groups.scored_sentences(doc).attrs.get("coherence")


def _edus_inside(span: Span) -> list[Span]:
    edus = groups.require_group(span.doc, groups.EDUS, groups.EDU)
    indices = range(len(edus))
    first = bisect_left(indices, span.start, key=lambda i: edus[i].start)
    # An EDU owns the whitespace after it, which the span need not include.
    end = span.end
    while end < len(span.doc) and span.doc[end].is_space:
        end += 1
    last = bisect_right(indices, end, key=lambda i: edus[i].end)
    return [edus[i] for i in range(first, last)]


def _tree_view(name: str, *arguments: object) -> Any:
    # Every spaCy process imports this module, and few of them have trees.
    return getattr(import_module(f"{__package__}.trees.views"), name)(*arguments)


def _refuse(name: str, owner: Doc | Span, value: object) -> None:
    raise CatsError(f"._.{name} is read-only: it is a view of doc.spans.")


def register() -> None:
    for key, label in (
        (groups.SEGMENTS, groups.SEGMENT),
        (groups.EDUS, groups.EDU),
        (groups.CONNECTIVES, groups.CONN),
    ):
        getter, setter = (
            partial(_get_spans, key, label),
            partial(_set_spans, key, label),
        )
        Doc.set_extension(key, getter=getter, setter=setter, force=True)
    for name, view in (("boundary_scores", _boundary_scores), ("coherence", _coherence)):
        Doc.set_extension(name, getter=view, setter=partial(_refuse, name), force=True)
    Span.set_extension("edus", getter=_edus_inside, setter=partial(_refuse, "edus"), force=True)
    getter, setter = partial(_tree_view, "relations"), partial(_tree_view, "set_relations")
    Doc.set_extension(groups.RELATIONS, getter=getter, setter=setter, force=True)
    for name in ("discourse_head", "relation"):
        getter, setter = partial(_tree_view, name), partial(_refuse, name)
        Span.set_extension(name, getter=getter, setter=setter, force=True)
