"""The token level: torch modules that turn a sentence's tokens into one vector."""

from collections.abc import Iterator

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...ml.recurrent import BiLSTM
from ...ml.transformer import Transformer
from ...ml.windows import batches_by_length
from .columns import Columns

_BATCH_TOKENS = 4096
_AT_ONCE = 8192  # sentences whose static vectors are put together


class TokenNetwork(nn.Module):
    def read(self, x: Tensor, mask: Tensor) -> Tensor:
        """(sentences, tokens, width) to (sentences, width). This one takes the mean."""
        return (x * mask[:, :, None]).sum(1) / mask.sum(1, keepdim=True)

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        """vectors: (tokens, width), all sentences in a row. lengths: (sentences,)."""
        batches, outputs = zip(*self._read_batches(vectors, lengths), strict=True)
        return torch.cat(outputs)[torch.cat(batches).argsort()]

    def _read_batches(self, vectors: Tensor, lengths: Tensor) -> Iterator[tuple[Tensor, Tensor]]:
        firsts = lengths.cumsum(0) - lengths
        for indices in batches_by_length(lengths.tolist(), _BATCH_TOKENS):
            batch = torch.tensor(indices, device=vectors.device)
            steps = torch.arange(int(lengths[indices[-1]]), device=vectors.device)
            mask = steps < lengths[batch, None]
            rows = (firsts[batch, None] + steps * mask).flatten()
            yield (
                batch,
                self.read(vectors.index_select(0, rows).view(*mask.shape, -1), mask),
            )


class TokenTransformer(TokenNetwork):
    """The paper's first level: the transformed start token encodes the sentence."""

    def __init__(
        self,
        width: int,
        *,
        position_width: int,
        max_tokens: int,
        transformer: Transformer,
    ) -> None:
        super().__init__()
        self.start_token = nn.Parameter(torch.randn(1, 1, width) * 0.1)
        self.positions = nn.Parameter(torch.randn(1, max_tokens + 1, position_width))
        self.transformer = transformer

    def read(self, x: Tensor, mask: Tensor) -> Tensor:
        x = torch.cat([self.start_token.expand(len(x), 1, -1), x], dim=1)
        x = torch.cat([x, self.positions[:, : x.shape[1]].expand(len(x), -1, -1)], dim=2)
        mask = functional.pad(mask, (1, 0), value=True)
        return self.transformer(x, mask, first_only=True)[:, 0]


class TokenBiLSTM(TokenNetwork):
    """The first level of Koshorek et al. (2018): a BiLSTM, max-pooled."""

    def __init__(self, width: int, *, hidden_width: int, depth: int, dropout: float) -> None:
        super().__init__()
        self.lstm = BiLSTM(width, hidden_width, depth=depth, dropout=dropout)

    def read(self, x: Tensor, mask: Tensor) -> Tensor:
        states = self.lstm(x, mask.sum(1))
        return states.masked_fill(~mask[:, :, None], -1).max(1).values


class StaticSentences(nn.Module):
    """A sentence as three sums over its wordpieces: its topic, its form and its words."""

    N_OPENING = 5  # pieces whose place in the sentence is kept

    def __init__(self, n_pieces: int, *, width: int, form_width: int, lexical_width: int) -> None:
        super().__init__()
        self.topics = nn.Parameter(torch.zeros(n_pieces, width))
        self.forms = nn.Parameter(torch.zeros(n_pieces, form_width))
        self.columns = Columns(width, (self.N_OPENING + 2) * form_width + 1, lexical_width)

    def forward(self, pieces: Tensor, lengths: Tensor) -> Tensor:
        """pieces: (pieces,), all sentences in a row. lengths: (sentences,)."""
        if self.training or len(lengths) <= _AT_ONCE:
            return self._read(pieces, lengths)
        # Joining a whole book's columns at once would hold them twice.
        vectors = self.topics.new_empty(len(lengths), self.columns.width)
        blocks = lengths.split(_AT_ONCE)
        parts = pieces.split([int(block.sum()) for block in blocks])
        for rows, part, block in zip(vectors.split(_AT_ONCE), parts, blocks, strict=True):
            rows.copy_(self._read(part, block))
        return vectors

    def _read(self, pieces: Tensor, lengths: Tensor) -> Tensor:
        topics: Tensor = self.topics
        forms: Tensor = self.forms
        rows = functional.pad(pieces, (0, 1))  # so that a sentence with no piece has a row to hide
        if self.training:  # the tables' gradients are then gathered once for each distinct piece
            distinct, rows = rows.unique(return_inverse=True)
            topics, forms = topics.index_select(0, distinct), forms.index_select(0, distinct)
        local, counts, firsts = rows[:-1], lengths[:, None], lengths.cumsum(0) - lengths
        topic = functional.embedding_bag(local, topics, firsts, mode="sum")
        size = counts.clamp(min=1)
        bag = functional.embedding_bag(local, forms, firsts, mode="sum") * size.rsqrt()
        steps = torch.arange(self.N_OPENING, device=pieces.device).expand(len(lengths), -1)
        steps = torch.cat([steps, size - 1], dim=1)
        real = (steps < counts).flatten()
        edges = forms.index_select(0, rows[(firsts[:, None] + steps).flatten() * real])
        parts = [topic, bag, edges.mul_(real[:, None]).view(len(lengths), -1), size.log() - 3]
        if self.columns.lexical:
            weights = topics.detach().index_select(0, local).norm(dim=1)
            parts.append(hashed_counts(pieces, lengths, weights, self.columns.lexical))
        return torch.cat(parts, dim=1)


def hashed_counts(pieces: Tensor, lengths: Tensor, weights: Tensor, width: int) -> Tensor:
    """(sentences, width), in which two sentences are near only if they share the very pieces."""
    hashes = pieces * 2654435761 % 4294967291
    cells = torch.repeat_interleave(lengths) * width + hashes // 2 % width
    counts = weights.new_zeros(len(lengths) * width)
    return counts.index_add(0, cells, weights * (hashes % 2 * 2 - 1)).view(len(lengths), -1)
