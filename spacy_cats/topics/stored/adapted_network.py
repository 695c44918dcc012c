"""Two ways to bring a frozen encoder's sentence vectors into the static encoder's shape."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...ml.dropout import FastDropout
from ..encoders.columns import Columns
from ..encoders.networks import StaticSentences, hashed_counts


class Adapter(nn.Module):
    """A linear map of standardised sentence vectors, followed by hashed counts."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, input_width: int, columns: Columns) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(input_width))
        self.register_buffer("deviation", torch.ones(input_width))
        self.columns, width = columns, columns.dense_width
        self.map = nn.Identity() if width == input_width else nn.Linear(input_width, width)

    def forward(self, vectors: Tensor, *counted: Tensor) -> Tensor:
        """vectors: (sentences, width). counted: pieces, lengths and weights, or none."""
        mapped = self.map((vectors - self.mean) / self.deviation)
        if not counted:
            return mapped
        pieces, lengths, weights = counted
        return torch.cat([mapped, hashed_counts(pieces, lengths, weights, self.columns.lexical)], 1)


class Joiner(nn.Module):
    """The topic is a linear map of the encoder's. The encoder also corrects the static form."""

    mean: Tensor
    deviation: Tensor

    def __init__(
        self, given: Columns, n_pieces: int, *, width: int, form_width: int, dropout: float
    ) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(given.width))
        self.register_buffer("deviation", torch.ones(given.width))
        # Its one topic column is how much each piece says: nothing for "the", much for "tuba".
        self.static = StaticSentences(n_pieces, width=1, form_width=form_width, lexical_width=0)
        nn.init.ones_(self.static.topics).requires_grad_(False)
        nn.init.normal_(self.static.forms, std=0.1)
        self.columns = Columns(width, self.static.columns.form)
        self.to_topic = nn.Linear(given.topic, width)
        self.to_form = nn.Linear(given.width, self.columns.form, bias=False)
        nn.init.zeros_(self.to_form.weight)
        self.dropout = FastDropout(dropout)

    def forward(self, vectors: Tensor, pieces: Tensor, lengths: Tensor) -> Tensor:
        """vectors: (sentences, width). pieces: (pieces,), all in a row. lengths: (sentences,)."""
        vectors = (vectors - self.mean) / self.deviation
        content, form, _ = self.static.columns.split(self.static(pieces, lengths))
        topic = functional.normalize(self.to_topic(vectors[:, : self.to_topic.in_features]))
        scale = content.detach().sqrt()
        return torch.cat([topic * scale, form + self.to_form(self.dropout(vectors))], dim=1)
