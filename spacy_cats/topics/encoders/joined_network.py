"""A frozen encoder's sentence vectors, joined to the forms of the static encoder."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...ml.dropout import FastDropout
from .columns import Columns
from .networks import StaticSentences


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
