"""Turns the boundary scores stored on a Doc into segments."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import cached_property
from itertools import compress
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup

from .. import groups
from ..text.corrections import corrections
from .chapters import ChapterFinder, has_chapters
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
    search: bool = True,
) -> None:
    """Writes the sentences that start at these tokens, and the segments they give.

    Without `search`, the main sections of speech go by the scores alone, as those of any text.
    """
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
    cuts = Cutter(doc, spans_key, search=search).starts()
    if settings.level == 1 and (edus := groups.starts_labelled(doc, groups.EDU)):
        # A cue may start inside an EDU, and no segment may.
        cuts = sorted(
            {c if c in edus or not c else min(edus, key=lambda e: abs(e - c)) for c in cuts}
        )
    doc.spans[spans_key] = groups.partition(doc, cuts, groups.SEGMENT)


def resegment(
    doc: Doc,
    *,
    threshold: float | None = None,
    n_segments: int | None = None,
    min_sentences: int | None = None,
    max_sentences: int | None = None,
    spans_key: str = groups.SEGMENTS,
    level: int | None = None,
    min_duration: float | None = None,
    max_duration: float | None = None,
) -> list[Span]:
    """Cut a Doc again from its stored scores. Runs no model and changes nothing.

    A setting that is left out keeps the value that the pipe had, except that a
    `threshold` given here takes the place of the pipe's `n_segments`. `level` is 1
    for the main sections alone, and 2 for all sections. The durations, in seconds, limit
    the main sections of a transcript.
    """
    starts = Cutter(doc, spans_key).starts(
        threshold=threshold,
        n_segments=n_segments,
        min_sentences=min_sentences,
        max_sentences=max_sentences,
        level=level,
        min_duration=min_duration,
        max_duration=max_duration,
    )
    return groups.partition(doc, starts, groups.SEGMENT)


class Cutter:
    """Reads a Doc's scores once, and then cuts it by any settings."""

    def __init__(self, doc: Doc, spans_key: str = groups.SEGMENTS, *, search: bool = True) -> None:
        self._doc, self._spans_key, self._search = doc, spans_key, search
        self._sentences = groups.scored_sentences(doc, spans_key)
        self.settings = CutSettings(**self._sentences.attrs.get("settings", {}))

    @cached_property
    def finder(self) -> ChapterFinder | None:
        searched = self._search and has_chapters(self._sentences)
        return ChapterFinder(self._sentences) if searched else None

    def starts(self, **changes: Any) -> list[int]:
        """The tokens that start segments. Corrections hold unless a setting asks for a new cut."""
        given = {name: value for name, value in changes.items() if value is not None}
        dropped: dict[str, Any] = {"n_segments": None} if "threshold" in given else {}
        settings = replace(self.settings, **dropped | given)
        if given.keys() <= {"level"} and (corrected := corrections(self._doc)):
            wanted = (each.level == 1 if settings.level == 1 else each.cut for each in corrected)
            return sorted({each.token for each in compress(corrected, wanted)})
        if settings.level == 1 and self.finder:
            return self.finder.starts(settings)
        attrs = self._sentences.attrs
        cuts = choose_at_level(attrs.get("scores", ()), attrs.get("main_scores"), settings)
        return [self._sentences[i].start for i in cuts]

    def own(self) -> tuple[list[int], list[int]]:
        """The tokens that start the Doc's main sections, and all its sections.

        In speech, segments that were set by hand are the main sections.
        """
        own = sorted({span.start for span in self._doc.spans[self._spans_key]})
        settings = self.settings
        if self.finder:
            main = self.starts(level=1) if own == self.starts() else own or [0]
            return main, main if main is own or settings.n_segments else self.starts(level=2)
        other = set(self.starts(threshold=settings.threshold, level=3 - settings.level))
        if settings.level == 1:
            return own, sorted(other.union(own))
        has_levels = self._sentences.attrs.get("main_scores") is not None
        return sorted(other.intersection(own)) if has_levels else own, own
