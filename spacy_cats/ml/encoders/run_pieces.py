"""Wordpieces for any script, also those that put no spaces between words."""

import re
from array import array

import numpy as np
from tokenizers import Tokenizer

from ...text.type_cache import TypeCache
from ...text.words import Passages
from .pieces import Pieces

# Thai and Lao, Myanmar, Khmer, then Japanese and Chinese.
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
WORD_START = "▁"

_MAX_PIECES = 12  # of a word in a script with spaces
_MAX_CHARACTERS = 2000


def _are_unspaced(words: list[str]) -> list[int]:
    return [bool(UNSPACED.search(word)) for word in words]


_unspaced = TypeCache(_are_unspaced)


class _Split:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer, self.mark = tokenizer, tokenizer.token_to_id(WORD_START)

    def __call__(self, words: list[str]) -> list[bytes]:
        return [array("q", self._ids(word[:_MAX_CHARACTERS])).tobytes() for word in words]

    def _ids(self, word: str) -> list[int]:
        if word.isascii() and word.isalnum():  # the slow normalizer would only lower its case
            ids = [piece.id for piece in self.tokenizer.model.tokenize(WORD_START + word.lower())]
        else:
            ids = self.tokenizer.encode(word, add_special_tokens=False).ids
        ids = [piece for piece in ids if piece != self.mark]  # alone, it says nothing
        return ids if UNSPACED.search(word) else ids[:_MAX_PIECES]


class RunPieces(Pieces):
    """Splits a run of Chinese, Japanese or Thai as a whole, however spaCy tokenized it.

    A token there may be one character, a word or a whole clause. A run's pieces all count as
    those of its first token.
    """

    def set_json(self, json: str) -> None:
        self._json = json
        if json:
            self._split_runs = _Split(Tokenizer.from_str(json))
            self._split = TypeCache(self._split_runs, object)

    def _of_words(self, text: Passages) -> tuple[list[bytes], np.ndarray]:
        words, (known, index) = text.words, super()._of_words(text)
        unspaced = words.per_word(_unspaced) > 0
        if not unspaced.any():
            return known, index
        joins = unspaced & np.append(False, unspaced[:-1]) & ~words.spaced
        joins[[start for start, _ in text.ranges]] = False
        edges = np.flatnonzero(np.diff(joins, append=False)).reshape(-1, 2).tolist()
        runs = self._split_runs(["".join(words.texts(first, last + 1)) for first, last in edges])
        index = np.where(joins, len(known), index)
        index[[first for first, _ in edges]] = len(known) + 1 + np.arange(len(runs))
        return [*known, b"", *runs], index
