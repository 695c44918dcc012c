"""The three kinds of column in a sentence's vector."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional


@dataclass(frozen=True)
class Columns:
    """How many there are of each kind, in the order in which they stand."""

    topic: int  # what the sentence is about, for comparing by cosine
    form: int = 0  # how it is put: its opening, its end and its length
    lexical: int = 0  # hashed counts of its very pieces, which serve only for comparing

    @property
    def dense_width(self) -> int:
        return self.topic + self.form

    @property
    def width(self) -> int:
        return self.dense_width + self.lexical

    def split(self, vectors: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """(sentences, width) to its topic, form and lexical columns, as views."""
        topic, form, lexical = vectors.split([self.topic, self.form, self.lexical], dim=1)
        return topic, form, lexical

    def dense(self, vectors: Tensor) -> Tensor:
        """(sentences, dense_width): the topic, scaled to a mean square of 1, and the form."""
        topic, form, _ = self.split(vectors)
        return torch.cat([functional.normalize(topic) * self.topic**0.5, form], dim=1)
