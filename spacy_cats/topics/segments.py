"""Turns the boundary scores stored on a Doc into segments."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from spacy.tokens import Doc, Span, SpanGroup

from .. import groups
from .cuts import CutSettings, choose_at_level


def store_scores(
    doc: Doc,
    starts: list[int],
    scores: list[float],
    *,
    settings: CutSettings,
    main_scores: list[float] | None = None,
    headings: Sequence[int] = (),
    coherence: float | None = None,
    spans_key: str = groups.SEGMENTS,
) -> None:
    """Writes the sentences that start at these tokens, and the segments they give."""
    key = groups.sentences_key(spans_key)
    doc.spans[key] = SpanGroup(
        doc,
        name=key,
        spans=groups.partition(doc, starts, groups.SENTENCE),
        attrs={
            "scores": scores,
            "main_scores": main_scores,
            "headings": list(headings),
            "coherence": coherence,
            "settings": asdict(settings),
        },
    )
    doc.spans[spans_key] = resegment(doc, spans_key=spans_key)


def resegment(
    doc: Doc,
    *,
    threshold: float | None = None,
    n_segments: int | None = None,
    min_sentences: int | None = None,
    max_sentences: int | None = None,
    spans_key: str = groups.SEGMENTS,
    level: int | None = None,
) -> list[Span]:
    """Cut a Doc again from its stored scores. Runs no model and changes nothing.

    A setting that is left out keeps the value that the pipe had, except that a
    `threshold` given here takes the place of the pipe's `n_segments`. `level` is 1
    for the main sections alone, and 2 for all sections.
    """
    sentences = groups.scored_sentences(doc, spans_key)
    stored = CutSettings(**sentences.attrs.get("settings", {}))
    if threshold is not None:
        stored = replace(stored, threshold=threshold, n_segments=None)
    given = {
        "n_segments": n_segments,
        "min_sentences": min_sentences,
        "max_sentences": max_sentences,
        "level": level,
    }
    settings = replace(stored, **{k: v for k, v in given.items() if v is not None})
    attrs = sentences.attrs
    cuts = choose_at_level(attrs.get("scores", ()), attrs.get("main_scores"), settings)
    return groups.partition(doc, (sentences[i].start for i in cuts), groups.SEGMENT)
