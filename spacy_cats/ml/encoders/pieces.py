"""Wordpieces for the small models, whose tokenizer is stored with their weights."""

import sys
from array import array
from functools import lru_cache

import numpy as np
import torch
from tokenizers import Tokenizer
from tokenizers.models import WordPiece
from tokenizers.normalizers import BertNormalizer

from ...errors import CatsError
from ...text.type_cache import TypeCache
from ...text.words import Passages, consecutive
from .hub import Encoder

_MAX_PIECES = 8  # of one word
_PLAIN = str.maketrans("‘’“”", "''\"\"")


class _Split:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer, normalizer = tokenizer, tokenizer.normalizer
        self.bert = isinstance(normalizer, BertNormalizer) and isinstance(
            tokenizer.model, WordPiece
        )
        self.lower = self.bert and normalizer.lowercase

    def __call__(self, words: list[str]) -> list[bytes]:
        encode, find = self.tokenizer.encode, self.tokenizer.token_to_id
        tokenize, split = self.tokenizer.model.tokenize, []
        for word in words:
            word = word[:100]
            # BERT's slow normalizer would at most lower the case of a plain word.
            if self.bert and word.isascii() and word.isalnum():
                word = word.lower() if self.lower else word
                if whole := find(word):
                    split.append(whole.to_bytes(8, sys.byteorder))
                    continue
                ids = [piece.id for piece in tokenize(word)]
            else:
                ids = encode(word.translate(_PLAIN), add_special_tokens=False).ids
            split.append(array("q", ids[:_MAX_PIECES]).tobytes())
        return split


class Pieces:
    """Splits each distinct word once."""

    def __init__(self, n_pieces: int, tokenizer: Tokenizer | None = None) -> None:
        self.n_pieces = n_pieces
        self._json = ""
        if tokenizer:
            self._split = TypeCache(_Split(tokenizer), object)

    def to_json(self) -> str:
        return self._json

    def set_json(self, json: str) -> None:
        self._json = json
        if json:
            self._split = TypeCache(_Split(Tokenizer.from_str(json)), object)

    def adopt(self, encoder: Encoder) -> None:
        size = encoder.tokenizer.get_vocab_size()
        if size != self.n_pieces:
            raise CatsError(f"n_pieces is {self.n_pieces}, but the tokenizer has {size}.")
        self.set_json(encoder.tokenizer.to_str())

    def _of_words(self, text: Passages) -> tuple[list[bytes], np.ndarray]:
        """Some runs of pieces, and which of them each word has."""
        distinct, index = text.words.types
        return self._split(distinct, text.words.strings).tolist(), index

    def __call__(self, texts: list[Passages]) -> tuple[np.ndarray, np.ndarray]:
        """The pieces of all passages in a row, and how many each word has."""
        runs: list[bytes] = []
        chosen = [np.zeros(0, np.int64)]
        for text in texts:
            own, index = self._of_words(text)
            chosen.append(index[text.indices()] + len(runs))
            runs += own
        ids, which = np.frombuffer(b"".join(runs), np.int64), np.concatenate(chosen)
        sizes = np.fromiter(map(len, runs), np.int64, len(runs)) // ids.itemsize
        return ids[consecutive((sizes.cumsum() - sizes)[which], sizes[which])], sizes[which]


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
