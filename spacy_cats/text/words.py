"""A Doc as arrays over its words: the tokens that are not whitespace."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from spacy.attrs import IDX, IS_SPACE, LENGTH, ORTH, SENT_START
from spacy.tokens import Doc, Span

from ..groups import Part
from .type_cache import TypeCache

if TYPE_CHECKING:
    from .layout import Layout

_LINE_END = re.compile(r"\r\n|[\n\r\x0b\x85\u2028]")


def _count_line_ends(spaces: list[str]) -> list[int]:
    return [
        len(_LINE_END.findall(text)) + 2 * ("\u2029" in text or "\f" in text) for text in spaces
    ]


_line_ends = TypeCache(_count_line_ends)


def consecutive(firsts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """For each of `firsts` in turn, it and the numbers after it, as many as its length."""
    return np.arange(lengths.sum()) + (firsts + lengths - lengths.cumsum()).repeat(lengths)


def within(size: int, ranges: np.ndarray) -> np.ndarray:
    """Marks the places that lie in any of these ranges, each a first and an end."""
    marked = np.zeros(size, dtype=bool)
    for first, end in ranges.tolist():
        marked[first:end] = True
    return marked


class Words:
    """Models read words only, so how a text is spaced or wrapped cannot move them."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self.strings = doc.vocab.strings
        self._array = doc.to_array([ORTH, IS_SPACE, IDX, LENGTH, SENT_START])
        self._is_space = self._array[:, 1].astype(bool)
        self.tokens = np.flatnonzero(~self._is_space)
        self.start_chars = self._array[self.tokens, 2].astype(np.int64)
        self.end_chars = self.start_chars + self._array[self.tokens, 3].astype(np.int64)
        self._derived: dict[TypeCache, np.ndarray] = {}

    def __len__(self) -> int:
        return len(self.tokens)

    def per_word(self, cache: TypeCache) -> np.ndarray:
        """The cache's number for each word. The array is shared: do not change it."""
        if cache not in self._derived:
            distinct, index = self.types
            self._derived[cache] = cache(distinct, self.strings)[index]
        return self._derived[cache]

    @cached_property
    def layout(self) -> "Layout":
        """The Doc's, as it is at the first call. It is worked out from words, so it loads late."""
        from .layout import layout_of

        return layout_of(self.doc)

    def texts(self, start: int = 0, end: int | None = None) -> list[str]:
        return list(map(self.strings.__getitem__, self.hashes[start:end].tolist()))

    def join(self, start: int, end: int) -> str:
        """These words as text, with one space for any whitespace between them."""
        pairs = zip(self.spaced[start:end].tolist(), self.texts(start, end), strict=True)
        return "".join([" " + word if gap else word for gap, word in pairs]).lstrip()

    @cached_property
    def hashes(self) -> np.ndarray:
        return self._array[self.tokens, 0]

    @cached_property
    def orths(self) -> list[int]:
        """`hashes` as a list, which takes five times the memory."""
        return self.hashes.tolist()

    @cached_property
    def types(self) -> tuple[np.ndarray, np.ndarray]:
        """The distinct words, and where each word stands among them."""
        return np.unique(self.hashes, return_inverse=True)

    @cached_property
    def spaced(self) -> np.ndarray:
        """Whether whitespace stands before each word."""
        return self.start_chars > np.append(0, self.end_chars)[:-1]

    @cached_property
    def line_ends(self) -> np.ndarray:
        """How many line ends stand before each word: two make a blank line."""
        if len(self) == len(self._array):
            return np.zeros(len(self), dtype=np.int64)
        spaces = np.flatnonzero(self._is_space)
        counts = np.zeros(len(self) + 1, dtype=np.int64)
        found = _line_ends(self._array[spaces, 0], self.strings)
        np.add.at(counts, self.index(spaces), found)
        counts[0] = 0
        return counts[:-1]

    @cached_property
    def offsets(self) -> np.ndarray:
        """Where each word starts, and the last ends, with whitespace not counted.

        These compare between Docs of one text, however each was tokenized.
        """
        return np.append(0, np.cumsum(self.end_chars - self.start_chars))

    def containing(self, offsets: np.ndarray) -> np.ndarray:
        """The word that holds each of another tokenization's `offsets`."""
        return np.searchsorted(self.offsets, offsets, "right") - 1

    def index(self, tokens: Any) -> np.ndarray:
        """The first word at or after each token; `len(self)` if there is none."""
        return np.searchsorted(self.tokens, tokens)

    def mask(self, tokens: Any) -> np.ndarray:
        """Marks the first word at or after each of these tokens."""
        marked = np.zeros(len(self) + 1, dtype=bool)
        marked[self.index(list(tokens))] = True
        return marked[:-1]

    def ranges(self, spans: Iterable[Span | Part]) -> np.ndarray:
        """Each span's first word and end, shape (n, 2). Wordless spans are dropped."""
        if not (bounds := [(span.start, span.end) for span in spans]):
            return np.zeros((0, 2), dtype=np.int64)
        ranges = self.index(bounds)
        return ranges[ranges[:, 0] < ranges[:, 1]]

    def sentence_mask(self) -> np.ndarray | None:
        """Marks the words that start the Doc's own sentences, if it has any."""
        if not self.doc.has_annotation("SENT_START"):
            return None
        return self.mask(np.flatnonzero(self._array[:, 4] == 1))

    def start_tokens(self, starts: np.ndarray) -> list[int]:
        """Start tokens of spans that cover the Doc, from their first words.

        Whitespace joins the span before it, or the first span.
        """
        return [0, *self.tokens[starts[starts > 0]].tolist()] if len(self.doc) else []


class Passages(NamedTuple):
    """What a model reads of one Doc: ranges of words, each encoded on its own."""

    words: Words
    ranges: list[tuple[int, int]]

    @classmethod
    def from_starts(cls, words: Words, starts: np.ndarray) -> "Passages":
        return cls(words, list(pairwise([*starts.tolist(), len(words)])))

    def indices(self) -> np.ndarray:
        """The words of all ranges in a row."""
        firsts, ends = np.array(self.ranges, dtype=np.int64).reshape(-1, 2).T
        return consecutive(firsts, ends - firsts)
