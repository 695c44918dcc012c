"""The paper's sentence transformer, extended to compare the sentences of a snippet."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..encoders.columns import Columns
from ..snippets.network import SentenceTransformer, two_layers
from . import similarity


class ComparingTransformer(SentenceTransformer):
    """Cosines between sentences become features of each, and biases of the attention.

    They are taken of the topic columns, as they are and centred on the snippet, of a learned
    projection `similarity_width` wide, and of any lexical columns.
    """

    def __init__(
        self, columns: Columns, *, similarity_width: int, n_heads: int, **sizes: Any
    ) -> None:
        super().__init__(columns, **sizes)
        snippet_size, width = self.positions.shape
        n_kinds = 3 + bool(columns.lexical)
        self.projection = two_layers(columns.dense_width, 2 * width, width)
        self.compared = nn.Linear(columns.dense_width, similarity_width)
        self.features = two_layers(n_kinds * similarity.N_FEATURES, width, width)
        self.neighbours = nn.Linear(2 * width, width)
        self.attention_by_cosine = nn.Parameter(torch.zeros(n_heads, n_kinds))
        steps = torch.arange(1 - snippet_size, snippet_size).abs()
        slopes = 0.5 ** torch.arange(n_heads)[:, None]
        self.attention_by_distance = nn.Parameter(-slopes * steps / 10)

    def prepare(self, vectors: Tensor) -> list[Tensor]:
        topic, _, lexical = self.columns.split(vectors)
        dense = self.dropout(self.columns.dense(vectors))
        compared = [topic, self.compared(dense)] + [lexical.detach()] * bool(self.columns.lexical)
        return [self.projection(dense), *map(functional.normalize, compared)]

    def read(self, parts: list[Tensor], mask: Tensor, breaks: Tensor) -> tuple[Tensor, Tensor]:
        x, *compared = parts
        grams = [similarity.cosines(part) for part in compared]
        gram = torch.stack([*grams, similarity.centred(grams[0], mask)], dim=1)
        x = self.with_breaks(x, mask, breaks)
        x = x + self.features(4 * similarity.boundary_features(gram)) * mask[:, :, None]
        padded = functional.pad(x, (0, 0, 1, 1))
        x = x + self.neighbours(torch.cat([padded[:, :-2], padded[:, 2:]], dim=-1))
        return self.score(x, mask, functional.pad(self._attention_bias(gram), (1, 0, 1, 0)))

    def _attention_bias(self, gram: Tensor) -> Tensor:
        here = torch.arange(gram.shape[-1], device=gram.device)
        steps = here[None, :] - here[:, None] + len(self.positions) - 1
        by_cosine = (self.attention_by_cosine @ gram.flatten(2)).unflatten(2, gram.shape[2:])
        # Scaled up so that Adam's small steps can move them far enough.
        return 10 * (by_cosine + self.attention_by_distance[:, steps])
