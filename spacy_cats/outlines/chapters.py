"""Chapters for a transcript."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc

from .. import groups
from ..errors import CatsError, check_sizes
from ..titles.titles import Titler, Titles
from .chapter_starts import chapter_starts


@dataclass(frozen=True)
class Chapter:
    start: float
    end: float
    title: str
    text: str


def chapters(
    doc: Doc,
    n: int | None = None,
    min_duration: float | None = None,
    *,
    spans_key: str = groups.SEGMENTS,
    titler: Titler | None = None,
) -> list[Chapter]:
    """Cut a segmented transcript into chapters that start at cues.

    `min_duration`, in seconds, outranks `n`. `titler` is a function from a chapter's text
    to its title.
    """
    check_sizes(n=n)
    if min_duration is not None and not min_duration >= 0:
        raise CatsError(f"min_duration is {min_duration}, but must be 0 seconds or more.")
    cues = doc.spans.get(groups.CUES)
    if cues is None or len(cues.attrs.get("starts", ())) != len(cues):
        raise CatsError(
            "Chapters need times, and this text has none. Make the Doc with "
            "spacy_cats.read from subtitles, a recogniser's JSON or timed records. For lines "
            'such as "[00:01:02] Name: text", give it format="transcript".'
        )
    sentences = groups.scored_sentences(doc, spans_key)
    if not cues:
        return []
    times = np.array([*cues.attrs["starts"], max(cues.attrs["ends"])])
    firsts = chapter_starts(cues, sentences, times, n, min_duration or 0)
    bounds = list(pairwise([*firsts, len(cues)]))
    spans = [doc[cues[a].start : cues[b - 1].end] for a, b in bounds]
    titles = Titles(doc, spans_key).of(spans, titler)
    return [
        Chapter(float(times[a]), float(times[b]), titles[i] or f"Chapter {i + 1}", spans[i].text)
        for i, (a, b) in enumerate(bounds)
    ]
