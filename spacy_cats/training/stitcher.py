"""Makes encyclopaedia articles teach what users bring: short, mixed and bare texts."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field

from spacy.tokens import Doc
from spacy.vocab import Vocab

from .. import groups
from ..errors import check_shares
from ..files.docbins import Augmenter
from ..text.sentences import BLANK_LINE, SPACE
from .rebuild import Sentence, put_together, take_apart, without_punctuation

Passage = tuple[str, list[Sentence]]  # with the id of the text that it comes from

_POOL_SIZE = 2000
_MIN_SENTENCES = 3


def make_stitcher(
    *,
    stitched: float = 0.0,
    paragraphs: float = 1.0,
    plain: float = 0.0,
    boundary_weight: float = 1.0,
) -> Augmenter:
    """After each article come, on average, `stitched` texts of unrelated passages.

    A share `paragraphs` of all texts keeps its blank lines, and a share `plain`
    loses its case and punctuation.

    An article's boundaries are subtler than a stitched text's joins. They count
    `boundary_weight` times in the loss, so that one threshold suits both.
    """
    check_shares(paragraphs=paragraphs, plain=plain)
    return Stitcher(stitched, paragraphs, plain, boundary_weight)


def _passages(doc: Doc, segments: list[list[Sentence]]) -> list[Passage]:
    name = doc.user_data.get("id") or doc[:20].text
    return [(name, segment) for segment in segments if len(segment) >= _MIN_SENTENCES]


def stitch(
    pool: list[Passage], rng: random.Random, *, count: int, longest: int
) -> list[list[Sentence]]:
    """Up to `count` runs of sentences, each from another text, each a new paragraph."""
    segments = []
    for sentences in dict(rng.choices(pool, k=count)).values():
        length = rng.randint(_MIN_SENTENCES, min(longest, len(sentences)))
        first = rng.choice([0, rng.randint(0, len(sentences) - length)])
        opening, *rest = sentences[first : first + length]
        segments.append([opening._replace(gap=BLANK_LINE), *rest])
    return segments


@dataclass
class Stitcher:
    stitched: float
    paragraphs: float
    plain: float
    boundary_weight: float
    stitched_paragraphs: float = 0.5  # the least share of stitched texts with blank lines
    _pool: list[Passage] = field(default_factory=list)
    _due: float = 0.0

    def __call__(self, docs: Iterator[Doc], rng: random.Random) -> Iterator[Doc]:
        self._pool, self._due = [], 0.0
        for doc in docs:
            if not (spans := doc.spans.get(groups.SEGMENTS)):
                yield doc
                continue
            segments = take_apart(doc, list(spans))
            if segments:
                article = self._build(doc.vocab, segments, rng, self.paragraphs)
                levels = {k: spans.attrs[k] for k in ("levels", "levelled") if k in spans.attrs}
                attrs = article.spans[groups.SEGMENTS].attrs
                attrs.update(levels, boundary_weight=self.boundary_weight)
                yield article
            yield from self.after(doc, segments, rng)

    def after(self, doc: Doc, segments: list[list[Sentence]], rng: random.Random) -> Iterator[Doc]:
        """Adds a document's segments to the pool, and yields the texts that are due."""
        self._pool = self._pool[-_POOL_SIZE:] + _passages(doc, segments)
        self._due += self.stitched
        while self._due >= 1 and self._pool:
            self._due -= 1
            yield self._stitch(doc.vocab, self._pool, rng)

    def _stitch(self, vocab: Vocab, pool: list[Passage], rng: random.Random) -> Doc:
        count, longest = rng.choices([(rng.randint(1, 4), 7), (rng.randint(1, 10), 12)], [2, 1])[0]
        segments = stitch(pool, rng, count=count, longest=longest)
        # People break paragraphs more often than encyclopaedias do, and not at every join.
        extra, missing = rng.choice([0, 0, 0.2, 0.5]), rng.choice([0, 0, 0, 0.3])
        for segment in segments:
            for i, sentence in enumerate(segment):
                opens = (
                    rng.random() >= missing
                    if i == 0
                    else sentence.gap == BLANK_LINE or rng.random() < extra
                )
                segment[i] = sentence._replace(gap=BLANK_LINE if opens else SPACE)
        return self._build(vocab, segments, rng, max(self.paragraphs, self.stitched_paragraphs))

    def _build(
        self,
        vocab: Vocab,
        segments: list[list[Sentence]],
        rng: random.Random,
        paragraphs: float,
    ) -> Doc:
        if rng.random() < self.plain:
            segments = [
                [without_punctuation(vocab, sentence) for sentence in segment]
                for segment in segments
            ]
        return put_together(vocab, segments, paragraphs=rng.random() < paragraphs)
