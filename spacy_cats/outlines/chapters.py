"""Chapters for a transcript."""

from dataclasses import dataclass

from spacy.tokens import Doc

from .. import groups
from ..errors import CatsError, check_sizes
from ..titles.titles import Titler
from .sections import Outliner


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
    max_duration: float | None = None,
) -> list[Chapter]:
    """The main sections of a segmented transcript.

    The durations, in seconds, outrank `n`. `titler` is a function from a chapter's text
    to its title.
    """
    check_sizes(n=n)
    cues = doc.spans.get(groups.CUES)
    if cues is None or len(cues.attrs.get("starts", ())) != len(cues):
        raise CatsError(
            "Chapters need times, and this text has none. Make the Doc with "
            "spacy_cats.read from subtitles, a recogniser's JSON or timed records. For lines "
            'such as "[00:01:02] Name: text", give it format="transcript".'
        )
    outliner = Outliner(doc, spans_key)
    if n is None and min_duration is None and max_duration is None:
        sections = outliner.own(titler, subsections=False)
    else:
        main = outliner.cutter.starts(
            level=1, n_segments=n, min_duration=min_duration, max_duration=max_duration
        )
        sections = outliner.sections(main, main, titler)
    return [
        Chapter(
            each.start or 0.0,
            each.end or 0.0,
            each.title,
            outliner.layout.text[each.start_char : each.end_char].strip(),
        )
        for each in sections
    ]
