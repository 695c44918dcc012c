"""Chunks for retrieval: topics, cut further only where they are too large."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from spacy.tokens import Doc

from .. import groups
from ..errors import CatsError
from ..titles.titles import Titler
from .labels import Labels
from .measures import as_measure
from .source import Source
from .splitter import Splitter

# From a chunk's headings, context and text to all that counts in its size.
Template = Callable[[tuple[str, ...], str, str], str]


@dataclass(frozen=True)
class Chunk:
    text: str
    start_char: int
    end_char: int
    size: float  # of the context and the text together
    headings: list[str]  # the path to the chunk's first text, outermost first
    segments: list[int]
    context: str = ""  # to embed before the text
    start: float | None = None  # seconds, in a transcript
    end: float | None = None
    speakers: list[str] = field(default_factory=list)
    pages: list[int] = field(default_factory=list)  # of a PDF, from 1


def check_limits(max_size: float, overlap: float, min_size: float) -> None:
    if not max_size > 0:
        raise CatsError(f"max_size is {max_size}, but must be above 0.")
    if not 0 <= overlap < max_size:
        raise CatsError(f"overlap is {overlap}, but must be from 0 to under max_size ({max_size}).")
    if not 0 <= min_size <= max_size:
        raise CatsError(f"min_size is {min_size}, but must be from 0 to max_size ({max_size}).")


def chunk(
    doc: Doc,
    max_size: float = 256,
    *,
    size: Any = len,
    overlap: float = 0,
    min_size: float = 0,
    spans_key: str = groups.SEGMENTS,
    context: bool = False,
    titler: Titler | None = None,
) -> list[Chunk]:
    """Cut a segmented Doc into chunks of at most `max_size`, overlap and context included.

    `size` is a function or a Hugging Face tokenizer, and all limits are in its unit. Topics
    share a chunk only to reach `min_size`. With `context`, each chunk has text to embed before
    it: the document's title, its headings or its topic's title, and a split table's header row.
    `titler` is a function from a topic's text to that title.
    """
    limits: dict[str, Any] = {"max_size": max_size, "overlap": overlap, "min_size": min_size}
    return chunks_of(Source(doc, spans_key), size=size, context=context, titler=titler, **limits)


def chunks_of(
    source: Source,
    *,
    size: Any,
    context: bool,
    titler: Titler | None = None,
    template: Template = lambda headings, context, text: context + text,
    **limits: float,
) -> list[Chunk]:
    check_limits(**limits)
    measure = as_measure(size)
    if not source.text:
        return []
    room = limits["max_size"] - measure(template((), "", "")) + measure("")
    labels = Labels(source, measure, room / 3 if context else None, titler)

    def frame(start: int, text: str) -> str:
        return template(labels.headings(start), labels.context(start), text)

    splitter = Splitter(source, measure, frame, **limits)
    bounds = [*splitter.split(0, len(source.text), must_cut=False), len(source.text)]
    topics, sections = splitter.points.topics.tolist(), splitter.points.sections.tolist()
    chunks: list[Chunk] = []
    for own_start, end in pairwise(bounds):
        topic = bisect_right(topics, own_start) - 1
        floor = max(
            sections[bisect_right(sections, own_start) - 1],
            source.segment_starts[source.segment_at(own_start)],
        )
        floor = max(floor, chunks[-1].start_char + 1) if chunks else 0
        start = splitter.reach_back(own_start, end, floor)
        text = source.text[start:end]
        chunks.append(
            Chunk(
                text,
                start,
                end,
                size=measure(frame(own_start, text)),
                headings=list(labels.headings(own_start)),
                segments=list(range(topic, bisect_left(topics, end))),
                context=labels.context(own_start),
                **source.origin(start, end),
            )
        )
    return chunks
