"""The two label schemes: EDU starts, and BIO spans of connectives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc, Span

from .. import groups
from ..text.words import Words

OUTSIDE, BEGIN, INSIDE = 0, 1, 2


def bio_ranges(labels: np.ndarray) -> list[tuple[int, int]]:
    """The spans that BIO labels mark. An INSIDE with nothing before it opens one."""
    padded = np.concatenate([[OUTSIDE], labels, [OUTSIDE]])
    before, here, after = padded[:-2], padded[1:-1], padded[2:]
    starts = np.flatnonzero((here == BEGIN) | ((here == INSIDE) & (before == OUTSIDE)))
    ends = np.flatnonzero((here != OUTSIDE) & (after != INSIDE)) + 1
    return list(zip(starts.tolist(), ends.tolist(), strict=True))


@dataclass(frozen=True)
class Scheme:
    label: str
    n_labels: int

    @property
    def covers(self) -> bool:
        """Whether the spans cover the text, so that only their starts matter."""
        return self.label == groups.EDU

    def decode(self, probabilities: np.ndarray, threshold: float, breaks: np.ndarray) -> np.ndarray:
        """A label for each word. No span runs on across one of the `breaks`."""
        marked = 1 - probabilities[:, OUTSIDE] > threshold
        if self.covers:
            return np.where(marked | breaks, BEGIN, OUTSIDE)
        continues = (probabilities[:, INSIDE] > probabilities[:, BEGIN]) & ~breaks
        return np.where(marked, np.where(continues, INSIDE, BEGIN), OUTSIDE)

    def spans(self, words: Words, labels: np.ndarray) -> list[Span]:
        if self.covers:
            starts = words.start_tokens(np.flatnonzero(labels))
            return groups.partition(words.doc, starts, self.label)
        # Where each character is a token, those of one word get one vector, and so one label.
        single = words.end_chars - words.start_chars == 1
        joined = single & np.roll(single, 1) & ~words.spaced
        labels = np.where(joined & (labels == BEGIN), INSIDE, labels)
        return [
            Span(words.doc, words.tokens[start], words.tokens[end - 1] + 1, self.label)
            for start, end in bio_ranges(labels)
        ]

    def gold_spans(self, doc: Doc, labels: Sequence[int]) -> list[Span]:
        """Spans from a label for each token, exactly as the corpus has them."""
        if self.covers:
            return groups.partition(doc, np.flatnonzero(labels), self.label)
        return [Span(doc, start, end, self.label) for start, end in bio_ranges(np.array(labels))]

    def encode(self, n_words: int, ranges: Iterable[tuple[int, int]]) -> np.ndarray:
        labels = np.zeros(n_words + 1, dtype=np.int64)
        for start, end in ranges:
            if not self.covers:
                labels[start:end] = INSIDE
            labels[start] = BEGIN
        return labels[:-1]


SCHEMES = {
    groups.EDUS: Scheme(groups.EDU, 2),
    groups.CONNECTIVES: Scheme(groups.CONN, 3),
}
