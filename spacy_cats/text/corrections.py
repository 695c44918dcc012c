"""The sections that a person set in the viewer, which outrank any that a model finds."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Span, SpanGroup

# For each section, its first token. The attrs hold a list for each other field of `Corrected`.
CORRECTIONS, _LABEL = "cats_corrections", "SECTION"


class Corrected(NamedTuple):
    token: int
    level: int  # 1, and one more for each section that it stands under
    title: str
    heading: bool  # whether the title stands for the heading with which the text goes on
    cut: bool  # whether a segment starts here. None does straight after another title


def corrections(doc: Doc) -> list[Corrected]:
    """In order, each before its subsections. Most Docs have none."""
    group = doc.spans.get(CORRECTIONS)
    if not group:
        return []
    columns = (group.attrs.get(name, ()) for name in Corrected._fields[1:])
    return [Corrected(span.start, *rest) for span, *rest in zip(group, *columns, strict=False)]


def store_corrections(doc: Doc, sections: Sequence[Corrected]) -> None:
    doc.spans[CORRECTIONS] = SpanGroup(
        doc,
        name=CORRECTIONS,
        spans=[Span(doc, each.token, each.token + 1, _LABEL) for each in sections],
        attrs={name: [getattr(each, name) for each in sections] for name in Corrected._fields[1:]},
    )
