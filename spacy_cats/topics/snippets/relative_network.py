"""The paper's sentence level, set up so that it sees the order of sentences from the start."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..encoders.columns import Columns
from .network import SentenceTransformer

_MOMENTUM = 0.05
_ELSEWHERE = -4.0  # a head's first bias for the side that it does not look at
_SNIPPET_TOKEN = -2.0  # every sentence's bias for the snippet token
_RARE = 1.4  # each class's first bias, which makes a boundary 6% likely


class RelativeTransformer(SentenceTransformer):
    """Each head has a learned bias for each offset between two sentences.

    At first half of the heads look back and half ahead, near or far, and each layer takes what
    they see away from the sentence. What is left is how it differs from its neighbours. Sentence
    vectors are standardised first, since most of each is common to all sentences.
    """

    mean: Tensor
    variance: Tensor

    def __init__(self, columns: Columns, *, n_heads: int, **sizes: Any) -> None:
        super().__init__(columns, **sizes)
        snippet_size, width = self.positions.shape
        self.projection = nn.Linear(columns.dense_width, width)
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("variance", torch.ones(width))
        heads = torch.arange(n_heads)[:, None]
        distances = torch.arange(1 - snippet_size, snippet_size) * (heads % 2 * 2 - 1)
        slopes = 2 * 0.125 ** (heads // 2)
        self.offsets = nn.Parameter(
            torch.where(distances > 0, slopes * (1 - distances), _ELSEWHERE)
        )
        self.transformer.pass_values(-1)
        self.boundary.bias.data = torch.tensor([-_RARE, _RARE])

    def prepare(self, vectors: Tensor) -> list[Tensor]:
        (x,) = super().prepare(vectors)
        learns = self.training and len(x) > 1
        return [
            functional.batch_norm(
                x.float(), self.mean, self.variance, training=learns, momentum=_MOMENTUM
            )
        ]

    def read(self, parts: list[Tensor], mask: Tensor, breaks: Tensor) -> tuple[Tensor, Tensor]:
        here = torch.arange(mask.shape[1], device=mask.device)
        bias = self.offsets[:, here[None, :] - here[:, None] + len(self.positions) - 1]
        bias = functional.pad(functional.pad(bias, (1, 0), value=_SNIPPET_TOKEN), (0, 0, 1, 0))
        return self.score(self.with_breaks(parts[0], mask, breaks), mask, bias[None])
