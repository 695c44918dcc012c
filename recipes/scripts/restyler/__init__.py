"""Shows each training document in one of the many shapes in which users bring their text."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, chain

from spacy.attrs import SENT_START
from spacy.tokens import Doc
from spacy.util import get_lang_class, registry
from spacy.vocab import Vocab

from spacy_cats import groups
from spacy_cats.errors import check_shares, check_sizes
from spacy_cats.files.docbins import Augmenter
from spacy_cats.text.sentences import BLANK_LINE, LINE, SPACE
from spacy_cats.topics.gold import depths
from spacy_cats.training.rebuild import put_together, take_apart, without_punctuation
from spacy_cats.training.stitcher import Stitcher

from . import reshaping
from .look_alikes import LookAlikes
from .typesetting import Part, Typesetter

_TALKING = frozenset("I you i we yeah Yeah okay Okay".split())
_N_TITLES = 300
_BARE_TALK = 1.35  # how much oftener a talk loses its paragraphs or punctuation


@registry.augmenters("spacy_cats.Restyler.v1")
def make_restyler(
    *,
    flat: float = 0.4,
    headings: float = 0.35,
    plain: float = 0.06,
    condensed: float = 0.2,
    cueless: float = 0.0,
    max_words: int = 16_000,
    stitched: float = 0.0,
    boundary_weight: float = 1.0,
) -> Augmenter:
    """Each setting up to `cueless` is a share of the documents.

    `flat` ones lose all their line ends, and `plain` ones their punctuation too. Of the
    others, a share `headings` get their titles back as lines. `condensed` ones keep only the
    start of each section, and any over `max_words` a run of sections. Of the talks, a share
    `cueless` lose the start of each section, and half as many other texts with long sections.
    The settings from `stitched` on are the Stitcher's.
    """
    check_shares(flat=flat, headings=headings, plain=plain, condensed=condensed, cueless=cueless)
    check_sizes(max_words=max_words)
    stitcher = Stitcher(stitched, 0.0, plain / 2, boundary_weight, 0.35)
    return _Restyler(flat, headings, plain, condensed, cueless, max_words, stitcher)


@dataclass
class _Restyler:
    flat: float
    headings: float
    plain: float
    condensed: float
    cueless: float
    max_words: int
    stitcher: Stitcher

    def __call__(self, docs: Iterator[Doc], rng: random.Random) -> Iterator[Doc]:
        titles: list[str] = []
        tokenizer = None
        for doc in docs:
            spans = doc.spans.get(groups.SEGMENTS)
            if not spans or not (segments := take_apart(doc, list(spans))):
                yield doc
                continue
            attrs = spans.attrs if len(spans.attrs.get("levels", ())) == len(segments) else {}
            below = depths(attrs.get("levels", [2] * len(segments)))
            own = attrs.get("titles", [""] * len(segments))
            parts = [
                Part([first._replace(gap=BLANK_LINE), *rest], depth, title[:120])
                for (first, *rest), depth, title in zip(segments, below, own, strict=True)
            ]
            titles = [*titles, *filter(None, own[:5])][-_N_TITLES:]
            tokenizer = tokenizer or get_lang_class(doc.vocab.lang or "xx")(doc.vocab).tokenizer
            sample = [token.text for token in doc[:1500] if token.is_alpha]
            setter = Typesetter(tokenizer, rng, LookAlikes(rng, sample, titles))
            talk = sum(word in _TALKING for word in sample) > 0.04 * len(sample)
            parts = self._restyle(self._resize(parts, rng, talk), doc.vocab, setter, attrs, talk)
            yield self._build(doc.vocab, parts, levelled=attrs.get("levelled", False))
            yield from self.stitcher.after(doc, segments, rng)

    def _resize(self, parts: list[Part], rng: random.Random, talk: bool) -> list[Part]:
        size = reshaping.n_words(parts)
        if size > 250 * len(parts) and rng.random() < self.cueless / (1 if talk else 2):
            parts = reshaping.without_cues(parts, rng)
        if size > 400 * len(parts) and rng.random() < 2 * self.condensed:
            parts = reshaping.condense(parts, rng, rng.choice([8, 12, 20, 30]))
        elif rng.random() < self.condensed / 2:
            parts = reshaping.excerpt(parts, rng, size // rng.randint(2, 4))
        return reshaping.excerpt(parts, rng, self.max_words)

    def _restyle(
        self, parts: list[Part], vocab: Vocab, setter: Typesetter, attrs: dict, talk: bool
    ) -> list[Part]:
        rng = setter.rng
        draw = rng.random() / (_BARE_TALK if talk else 1)
        sentences = [sentence for part in parts for sentence in part.sentences]
        # Breaks that stand only between sections would give the answer away.
        bare = sum(sentence.gap != SPACE for sentence in sentences) == len(parts)
        if draw < self.plain:
            return _flattened(_unpunctuated(parts, vocab, rng))
        if draw < self.plain + self.flat or (bare and len(sentences) > len(parts)):
            for part in parts if rng.random() < (0.25 if talk else 0.08) else ():
                reshaping.join_paragraphs(part)
            # The chapters that people give to bare speech are seldom as fine as its subsections.
            return _flattened(reshaping.main_only(parts) if talk and rng.random() < 0.5 else parts)
        headed = rng.random() < self.headings * (0.35 if talk else 1)
        if headed and rng.random() < 0.25:  # a leaflet, or a page or two
            parts = reshaping.excerpt(reshaping.condense(parts, rng, 2), rng, rng.randint(150, 900))
        for part in parts if not talk and rng.random() < 0.9 else ():
            reshaping.drop_unmarked_headings(part, vocab)
        if talk and rng.random() < 0.25:
            setter.add_speakers(parts)
        elif not talk and rng.random() < (0.6 if headed else 0.12):
            setter.add_blocks(parts)
        if rng.random() < (0.25 if headed else 0.03):
            setter.add_pages(parts)
        if headed:
            setter.add_headings(parts, attrs.get("title", "")[:120].strip())
        if rng.random() < (0.06 if headed else 0.02):
            setter.add_ornaments(parts)
        if (draw := rng.random()) < (0.35 if headed else 0.1):
            setter.drop_blank_lines(parts, rng.choice([0, 0.15, 0.3]))
        elif draw > (0.8 if talk else 0.93):  # a sentence a line, or a paragraph each
            gap = rng.choice([LINE, BLANK_LINE])
            for part in parts:
                kept = (max(s.gap, gap) if headed else gap for s in part.sentences)
                part.sentences = [
                    s._replace(gap=g) for s, g in zip(part.sentences, kept, strict=True)
                ]
        return parts

    def _build(self, vocab: Vocab, parts: list[Part], *, levelled: bool) -> Doc:
        doc = put_together(vocab, [p.headings + p.sentences for p in parts], paragraphs=True)
        starts = (doc.to_array(SENT_START) == 1).nonzero()[0]
        firsts = accumulate((len(p.headings) + len(p.sentences) for p in parts), initial=0)
        headings = (starts[i : i + len(p.headings)] for i, p in zip(firsts, parts, strict=False))
        doc.spans[groups.SEGMENTS].attrs.update(
            levels=[part.depth + 2 for part in parts],
            levelled=levelled,
            headings=list(map(int, chain.from_iterable(headings))),
            boundary_weight=self.stitcher.boundary_weight,
        )
        return doc


def _flattened(parts: list[Part]) -> list[Part]:
    for part in parts:
        part.sentences = [s._replace(gap=SPACE) if s.gap else s for s in part.sentences]
    return parts


def _unpunctuated(parts: list[Part], vocab: Vocab, rng: random.Random) -> list[Part]:
    """Such text is mostly speech, whose topics are long: only the main sections count."""
    lower, parts = rng.random() < 0.6, reshaping.main_only(parts)
    for part in parts:
        part.sentences = [
            without_punctuation(vocab, sentence, lower=lower) for sentence in part.sentences
        ]
    return reshaping.cut_blindly(parts) if rng.random() < 0.45 else parts
