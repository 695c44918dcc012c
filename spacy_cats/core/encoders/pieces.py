"""Wordpieces for the small models, whose tokenizer is stored with their weights."""

from array import array
from functools import lru_cache

import numpy as np
import torch
from tokenizers import Tokenizer

from ..errors import CatsError
from ..words import Passages, TypeCache
from .hub import Encoder

_MAX_PIECES = 8  # of one word
_PLAIN = str.maketrans("‘’“”", "''\"\"")


class _Split:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer

    def __call__(self, words: list[str]) -> list[bytes]:
        texts = [word[:100].translate(_PLAIN) for word in words]
        encodings = self.tokenizer.encode_batch_fast(texts, add_special_tokens=False)
        return [array("q", encoding.ids[:_MAX_PIECES]).tobytes() for encoding in encodings]


class Pieces:
    """Splits each distinct word once."""

    def __init__(self, n_pieces: int, tokenizer: Tokenizer | None = None) -> None:
        self.n_pieces = n_pieces
        self._json = ""
        if tokenizer:
            self._split = TypeCache(_Split(tokenizer))

    def to_json(self) -> str:
        return self._json

    def set_json(self, json: str) -> None:
        self._json = json
        if json:
            self._split = TypeCache(_Split(Tokenizer.from_str(json)))

    def adopt(self, encoder: Encoder) -> None:
        size = encoder.tokenizer.get_vocab_size()
        if size != self.n_pieces:
            raise CatsError(f"n_pieces is {self.n_pieces}, but the tokenizer has {size}.")
        self.set_json(encoder.tokenizer.to_str())

    def _of_words(self, text: Passages) -> list[bytes]:
        return self._split(text.words.orths, text.words.strings)

    def __call__(self, texts: list[Passages]) -> tuple[np.ndarray, np.ndarray]:
        """The pieces of all passages in a row, and how many each word has."""
        split = []
        for text in texts:
            known = self._of_words(text)
            for start, end in text.ranges:
                split += known[start:end]
        ids = np.frombuffer(bytearray().join(split), np.int64)
        return ids, np.fromiter(map(len, split), np.int64, len(split)) // ids.itemsize


@lru_cache(maxsize=4)
def pieces_of(encoder: Encoder) -> Pieces:
    """For a model that needs the encoder anyway, and so stores no tokenizer."""
    return Pieces(encoder.tokenizer.get_vocab_size(), encoder.tokenizer)


def principal_components(table: torch.Tensor, width: int) -> torch.Tensor:
    """The table's rows in its `width` strongest directions, with a mean norm of 1."""
    if width > table.shape[1]:
        raise CatsError(f"width is {width}, but must be at most the encoder's {table.shape[1]}.")
    centred = (table - table.mean(0)).cpu()  # Apple's GPUs have no eigh
    reduced = centred @ torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -width:]
    return reduced / reduced.norm(dim=1).mean()
