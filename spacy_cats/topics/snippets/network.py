"""The sentence level: from sentence vectors to boundaries and coherence."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...ml.dropout import FastDropout
from ...ml.recurrent import BiLSTM
from ...ml.transformer import Transformer
from ...ml.windows import batches_by_length
from ..encoders.columns import Columns

_BATCH_SENTENCES = 4096


def _rows(table: Tensor, index: Tensor) -> Tensor:
    return table.index_select(0, index.flatten()).view(*index.shape, -1)


def two_layers(input_width: int, hidden_width: int, width: int) -> nn.Module:
    return nn.Sequential(
        nn.Linear(input_width, hidden_width), nn.GELU(), nn.Linear(hidden_width, width)
    )


class SnippetNetwork(nn.Module):
    """Prepares each sentence once, and then reads the snippets in batches."""

    def prepare(self, vectors: Tensor) -> list[Tensor]:
        return [vectors]

    def read(self, parts: list[Tensor], mask: Tensor, breaks: Tensor) -> tuple[Tensor, Tensor]:
        raise NotImplementedError

    def forward(self, vectors: Tensor, snippets: Tensor, breaks: Tensor) -> tuple[Tensor, Tensor]:
        """Boundary log-odds (snippets, size) and coherence scores (snippets,).

        vectors: (sentences, width). snippets: (snippets, size), rows of `vectors`,
        padded with -1. breaks: (snippets, size), what stands before each sentence.
        """
        tables = [functional.pad(part, (0, 0, 1, 0)) for part in self.prepare(vectors)]
        lengths = (snippets >= 0).sum(1).tolist()
        odds = torch.zeros(snippets.shape, device=vectors.device)
        coherence = torch.zeros(len(snippets), device=vectors.device)
        for batch in batches_by_length(lengths, _BATCH_SENTENCES):
            size = lengths[batch[-1]]
            index = snippets[batch, :size]
            parts = [_rows(table, index + 1) for table in tables]
            found = self.read(parts, index >= 0, breaks[batch, :size])
            odds[batch, :size], coherence[batch] = (y.float() for y in found)
        return odds, coherence


class SentenceTransformer(SnippetNetwork):
    """The paper's second level: a transformer over a snippet token and the sentences.

    Each sentence's state gives its boundary score, and the token's the coherence. At the
    paper's settings there is no projection, no input dropout and no embedding of breaks.
    """

    def __init__(
        self,
        columns: Columns,
        *,
        paragraphs: bool,
        snippet_size: int,
        width: int,
        input_dropout: float,
        transformer: Transformer,
    ) -> None:
        super().__init__()
        self.columns = columns
        self.dropout = FastDropout(input_dropout)
        self.projection: nn.Module = nn.Identity()
        if columns.dense_width != width:
            self.projection = two_layers(columns.dense_width, 2 * width, width)
        self.snippet_token = nn.Parameter(torch.randn(1, 1, width) * 0.1)
        self.positions = nn.Parameter(torch.randn(snippet_size, width) * 0.1)
        self.breaks = nn.Parameter(torch.randn(3, width) * 0.1) if paragraphs else None
        self.transformer = transformer
        self.boundary = nn.Linear(width, 2)
        self.coherence = nn.Linear(width, 1)

    def prepare(self, vectors: Tensor) -> list[Tensor]:
        return [self.projection(self.dropout(vectors[:, : self.columns.dense_width]))]

    def read(self, parts: list[Tensor], mask: Tensor, breaks: Tensor) -> tuple[Tensor, Tensor]:
        return self.score(self.with_breaks(parts[0], mask, breaks), mask)

    def with_breaks(self, x: Tensor, mask: Tensor, breaks: Tensor) -> Tensor:
        return x if self.breaks is None else x + _rows(self.breaks, breaks) * mask[:, :, None]

    def score(self, x: Tensor, mask: Tensor, bias: Tensor | float = 0.0) -> tuple[Tensor, Tensor]:
        """x: (snippets, size, width). bias: (snippets, heads, 1 + size, 1 + size)."""
        n_snippets, size = mask.shape
        x = torch.cat([self.snippet_token.expand(n_snippets, 1, -1), x + self.positions[:size]], 1)
        states = self.transformer(x, functional.pad(mask, (1, 0), value=True), bias)
        logits = self.boundary(states[:, 1:])
        return logits[..., 0] - logits[..., 1], self.coherence(states[:, 0])[:, 0]


class SentenceBiLSTM(SnippetNetwork):
    """The second level of Koshorek et al. (2018). It has no coherence head."""

    def __init__(self, input_width: int, *, hidden_width: int, depth: int, dropout: float) -> None:
        super().__init__()
        self.lstm = BiLSTM(input_width, hidden_width, depth=depth, dropout=dropout)
        self.boundary = nn.Linear(2 * hidden_width, 1)

    def read(self, parts: list[Tensor], mask: Tensor, breaks: Tensor) -> tuple[Tensor, Tensor]:
        odds = self.boundary(self.lstm(parts[0], mask.sum(1)))[..., 0]
        return odds, odds.new_zeros(len(odds))
