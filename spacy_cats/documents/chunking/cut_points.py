"""Every place where a chunk may end, in ranks from the most welcome to the least."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
import regex
from spacy.tokens import Doc

from ...core import groups
from ...core.words import Words

TOPIC_COST = -300.0
_PARAGRAPH_BONUS = 1.5
# ASCII characters are clusters of their own, except for CRLF and beside other scripts.
_MAY_CLUSTER = regex.compile(r"[^\r]?(?:(?:[^\x00-\x7f]|\r\n)[^\r\x80-\U0010ffff]?)+")


class Rank(NamedTuple):
    name: str
    offsets: np.ndarray  # sorted
    costs: np.ndarray


class CutPoints:
    def __init__(self, doc: Doc, spans_key: str) -> None:
        self.doc, self.text, self.words = doc, doc.text, Words(doc)
        self._spans_key = spans_key
        self._whole = np.ones(len(self.text) + 1, dtype=bool)  # not inside a grapheme cluster
        for run in _MAY_CLUSTER.finditer(self.text):
            for cluster in regex.finditer(r"\X", run[0]):
                self._whole[run.start() + cluster.start() + 1 : run.start() + cluster.end()] = False
        self._clusters = np.flatnonzero(self._whole)
        segments = groups.require_group(doc, spans_key, groups.SEGMENT)
        starts = [0, *(span.start_char for span in list(segments)[1:])]
        self.topics = self._clusters[np.searchsorted(self._clusters, starts)]
        self.verbatim: list[tuple[int, int]] = []  # code and tables, with their indentation
        self._glued = np.zeros(len(self.text) + 1, dtype=bool)  # in or just after a heading
        self._indents: dict[int, int] = {}
        for block in doc.spans.get(groups.STRUCTURE, ()):
            if block.label_ in groups.HEADINGS:
                following = self.words.start_chars[self.words.index(block.end) :][:1]
                self._glued[block.start_char + 1 : [*following, len(self.text)][0] + 1] = True
            else:
                self._indents[block.start_char] = start = self._line_start(block.start_char)
                self.verbatim.append((start, block.end_char))

    def _line_start(self, offset: int) -> int:
        start = offset
        while start and self.text[start - 1] in " \t":
            start -= 1
        return start if start and self.text[start - 1] in "\r\n" else offset

    def rank(self, name: str, offsets: object, costs: object, *, glued: bool = False) -> Rank:
        at = np.asarray(offsets, dtype=np.int64)
        keep = self._whole[at] & (glued | ~self._glued[at])
        return Rank(
            name,
            at[keep],
            np.broadcast_to(np.asarray(costs, dtype=float), at.shape)[keep],
        )

    @cached_property
    def sentences(self) -> Rank:
        key = groups.sentences_key(self._spans_key)
        if key not in self.doc.spans:  # the user's own segments
            return self.rank("sentences", [], 0)
        sentences = groups.scored_sentences(self.doc, self._spans_key)
        firsts = self.words.index([span.start for span in sentences])
        opens_paragraph = np.append(self.words.line_ends > 1, False)[firsts]
        costs = (
            -np.log(np.maximum(sentences.attrs["scores"], 1e-3))
            - _PARAGRAPH_BONUS * opens_paragraph
        )
        offsets = [self._indents.get(span.start_char, span.start_char) for span in sentences]
        return self.rank("sentences", offsets, 3 + np.maximum(costs, -2))

    @cached_property
    def _code_lines(self) -> Rank:
        ends = regex.finditer(r"[\r\n]\s*[\r\n]|[\r\n]", self.text)
        starts = np.array([end.end() for end in ends], dtype=np.int64)
        inside = np.searchsorted(np.array(self.verbatim).ravel(), starts) % 2 == 1
        return self.rank("lines", starts[inside], 30)

    @cached_property
    def _edus(self) -> Rank:
        firsts = self.words.mask(groups.starts_labelled(self.doc, groups.EDU))
        return self.rank("edus", self.words.start_chars[firsts], 40)

    @cached_property
    def _words(self) -> list[Rank]:
        starts, spaced = self.words.start_chars, self.words.spaced
        after_punctuation = np.roll(self.doc.to_array("IS_PUNCT")[self.words.tokens], 1) > 0
        costs = 60 - 2.0 * after_punctuation - 3.0 * (self.words.line_ends > 0)
        return [
            self.rank("words", starts[spaced], costs[spaced]),
            self.rank("words", starts[spaced], 70, glued=True),
            self.rank(
                "tokens",
                self.words.end_chars[np.append(spaced[1:], True)[: len(starts)]],
                70,
                glued=True,
            ),
            self.rank("tokens", starts, costs + 20, glued=True),
        ]

    def ranks(self, whole_blocks: Rank) -> Iterator[Rank]:
        """`whole_blocks` holds the edges of the code and tables that fit a chunk."""
        yield self.rank("topics", self.topics, TOPIC_COST, glued=True)
        yield self.sentences
        yield whole_blocks
        yield self._code_lines
        yield self._edus
        yield from self._words
        yield Rank("characters", self._clusters, np.broadcast_to(90.0, self._clusters.shape))
        yield Rank("characters", self._everywhere, np.broadcast_to(100.0, self._whole.shape))

    @cached_property
    def _everywhere(self) -> np.ndarray:
        return np.arange(len(self._whole))
