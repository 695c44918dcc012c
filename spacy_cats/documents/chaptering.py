"""Chapters for a transcript."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc, SpanGroup

from ..core import groups
from ..core.errors import CatsError, check_sizes
from ..topics.cuts import log_odds
from .outline.cohesion import agreement, best_paths, segment_cohesion
from .outline.keywords import terms
from .outline.titles import Titler, Titles

_MAX_CANDIDATES = 400
_MAX_WEIGHED = 50  # chapters; more than that are short, and their local scores suffice


@dataclass(frozen=True)
class Chapter:
    start: float
    end: float
    title: str
    text: str


@dataclass(frozen=True)
class Weights:
    """What counts for a cut.

    Chosen on the lectures' dev files and QMSum's val set. Those have no real
    times, so `speaker` and `pause` are set by judgement.
    """

    prior: float = 0.2
    cohesion: float = 0.05
    model: float = 0.2
    evenness: float = 3.5
    speaker: float = 1.0
    pause: float = 1.0
    agreement: float = 30.0
    reward: float = 5.0  # for each chapter, when their number is not given


WEIGHTS = Weights()


def chapters(
    doc: Doc,
    n: int | None = None,
    min_duration: float | None = None,
    *,
    spans_key: str = groups.SEGMENTS,
    titler: Titler | None = None,
) -> list[Chapter]:
    """Cut a segmented transcript into chapters that start at cues.

    `min_duration`, in seconds, outranks `n`. With no `n`, an hour gets 5 to 15.
    """
    check_sizes(n=n)
    if min_duration is not None and not min_duration >= 0:
        raise CatsError(f"min_duration is {min_duration}, but must be 0 seconds or more.")
    cues = doc.spans.get(groups.CUES)
    if cues is None or len(cues.attrs.get("starts", ())) != len(cues):
        raise CatsError(
            "Chapters need times, and this text has none. Make the Doc with "
            "spacy_cats.read from SRT, WebVTT, Whisper's JSON or timed records."
        )
    sentences = groups.scored_sentences(doc, spans_key)
    if not cues:
        return []
    times = np.array([*cues.attrs["starts"], max(cues.attrs["ends"])])
    words = [terms(cue) for cue in cues]
    firsts = _choose(
        _cut_merits(cues, sentences, WEIGHTS),
        words,
        times,
        n,
        min_duration or 0,
        WEIGHTS,
    )
    bounds = list(pairwise([*firsts, len(cues)]))
    titles = Titles(doc, spans_key).of(
        [doc[cues[a].start : cues[b - 1].end] for a, b in bounds], titler
    )
    return [
        Chapter(
            start=float(times[a]),
            end=float(times[b]),
            title=title or f"Chapter {number}",
            text=doc[cues[a].start : cues[b - 1].end].text,
        )
        for number, ((a, b), title) in enumerate(zip(bounds, titles, strict=True), start=1)
    ]


def _cut_merits(cues: SpanGroup, sentences: SpanGroup, weights: Weights) -> np.ndarray:
    """How good a place each cue is for a cut, from what stands right around it."""
    odds = log_odds(np.clip(sentences.attrs["scores"], 1e-3, 1 - 1e-3))
    starts, cue_starts = (np.array([span.start for span in group]) for group in (sentences, cues))
    holding = np.searchsorted(starts, cue_starts, "right") - 1
    # A cue that starts inside a sentence is a worse place than the start of any.
    local = np.where(starts[holding] == cue_starts, odds[holding], odds.min() - 1)
    speakers = cues.attrs["speakers"]
    new_speaker = np.array([False, *(a != b for a, b in pairwise(speakers))])
    pauses = np.append(0, np.subtract(cues.attrs["starts"][1:], cues.attrs["ends"][:-1]))
    return (
        weights.model * local
        + weights.speaker * new_speaker
        + weights.pause * np.log1p(pauses.clip(0, 30))
    )


def _choose(
    merits: np.ndarray,
    words: list[list[str]],
    times: np.ndarray,
    n: int | None,
    min_duration: float,
    weights: Weights,
) -> list[int]:
    """The cues that start a chapter."""
    duration = max(times[-1] - times[0], 1e-3)
    scale = math.sqrt(duration / 60)
    fewest, most = (n, n) if n else (max(1, round(0.65 * scale)), max(1, round(1.9 * scale)))
    rest = np.arange(1, len(merits))
    bins = np.array_split(rest, min(len(rest), max(_MAX_CANDIDATES, most))) if len(rest) else []
    places = np.array([0, *(each[merits[each].argmax()] for each in bins), len(merits)])
    stems = [term.removesuffix("s")[:6] for part in words for term in part]
    ids = np.unique(stems, return_inverse=True)[1]
    bounds = np.cumsum([0, *map(len, words)])[places]
    lengths = times[places] - times[places, None]
    allowed = (lengths > 0) & (lengths >= min_duration - 1e-9)
    allowed[0, -1] = True
    scores = weights.cohesion * segment_cohesion(ids, bounds, prior=weights.prior)
    scores += weights.evenness * np.log(lengths.clip(min=1e-3) / duration)
    scores[:, :-1] += merits[places[:-1]]
    scores[~allowed] = -np.inf
    paths = best_paths(scores, most)
    options = paths[min(fewest, len(paths)) - 1 :]
    _, path = max(options, key=lambda option: option[0] + weights.reward * len(option[1]))
    if 1 < len(path) <= _MAX_WEIGHED:
        scores += weights.agreement * agreement(scores, places, len(path))
        _, path = best_paths(scores, len(path))[-1]
    return places[path].tolist()
