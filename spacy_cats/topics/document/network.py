"""A sentence-level transformer that reads a whole document, in time linear in its length."""

from functools import lru_cache

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...ml.dropout import FastDropout
from ...ml.transformer import MASKED
from ...ml.windows import overlapping
from ..encoders.columns import Columns

OUTPUTS = START, MAIN, HEADING, COHERENCE = range(4)  # for each sentence

_STEPS = (-2, -1, 1, 2)  # the neighbours that are mixed into a sentence before any attention
_COMPARED_WIDTH = 48
_WINDOW = 4096  # sentences that are held in memory at once


def _with_neighbours(blocks: Tensor, padding: float = 0) -> Tensor:
    """(blocks, size, ...) to (blocks, 3 * size, ...): each block between its neighbours, if any."""
    if len(blocks) == 1:
        return blocks
    edge = torch.full_like(blocks[:1], padding)
    padded = torch.cat([edge, blocks, edge])
    return torch.cat([padded[:-2], blocks, padded[2:]], dim=1)


class BandLayer(nn.Module):
    """A transformer layer in which a block of sentences attends to itself and its neighbours."""

    def __init__(self, width: int, *, n_heads: int, hidden_width: int, dropout: float) -> None:
        super().__init__()
        self.n_heads = n_heads
        self.attention_norm = nn.LayerNorm(width)
        self.query = nn.Linear(width, width)
        self.key_value = nn.Linear(width, 2 * width)
        self.output = nn.Linear(width, width)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, hidden_width),
            nn.ReLU(),
            nn.Linear(hidden_width, width),
        )
        self.dropout = FastDropout(dropout)

    def forward(self, x: Tensor, bias: Tensor) -> Tensor:
        """x: (blocks, size, width). bias: (blocks, heads, size, 3 * size)."""
        normed = self.attention_norm(x)
        query = self.query(normed).unflatten(-1, (self.n_heads, -1)).transpose(1, 2)
        around = _with_neighbours(self.key_value(normed)).unflatten(-1, (2, self.n_heads, -1))
        key, value = around.permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(query, key, value, bias.to(query.dtype))
        x = x + self.dropout(self.output(mixed.transpose(1, 2).flatten(2)))
        return x + self.dropout(self.feed_forward(x))


class DocumentTransformer(nn.Module):
    """Each layer looks `reach` sentences each way, and more keenly at like sentences.

    Documents stand in a row with no padding, and never see each other.
    """

    def __init__(
        self,
        columns: Columns,
        n_features: int,
        *,
        width: int,
        depth: int,
        n_heads: int,
        hidden_width: int,
        reach: int,
        dropout: float,
        input_dropout: float,
    ) -> None:
        super().__init__()
        self.columns, self.reach = columns, reach
        self.dropout = FastDropout(input_dropout)
        self.from_vectors = nn.Linear(columns.dense_width, hidden_width + _COMPARED_WIDTH)
        self.from_features = nn.Linear(n_features, hidden_width)
        self.narrow = nn.Linear(hidden_width, width)
        self.from_document = nn.Linear(columns.dense_width, width)
        self.from_neighbours = nn.Linear(len(_STEPS) * (width + 1), width)
        # Half of the heads start out looking back and half ahead, some near and some far.
        steps, heads = torch.arange(-reach, reach + 1), torch.arange(n_heads)[:, None]
        wrong_side = steps * (heads % 2 * 2 - 1) < 0
        self.by_distance = nn.Parameter(
            -(steps.abs() * 0.4 / 8 ** (heads // 2) + 2 * wrong_side) / 5
        )
        self.by_cosine = nn.Parameter(torch.zeros(n_heads, 1, 1))
        self.layers = nn.ModuleList(
            BandLayer(width, n_heads=n_heads, hidden_width=hidden_width, dropout=dropout)
            for _ in range(depth)
        )
        self.norm = nn.LayerNorm(width)
        self.outputs = nn.Linear(width, len(OUTPUTS))
        self.outputs.bias.data[[START, HEADING]] = -2.5

    def forward(self, vectors: Tensor, features: Tensor, lengths: Tensor) -> Tensor:
        """(sentences, OUTPUTS): all are log-odds, but for COHERENCE.

        vectors: (sentences, width). features: (sentences, n_features). lengths: (documents,).
        """
        margin = len(self.layers) * self.reach + max(_STEPS)
        windows = overlapping(0, len(vectors), _WINDOW + 2 * margin, margin)
        # Only one window's copy is held, so a long document's are each made twice.
        dense = lru_cache(1)(lambda start, end: self.columns.dense(vectors[start:end]))
        owners = torch.repeat_interleave(lengths)
        sums = vectors.new_zeros(len(lengths), self.columns.dense_width)
        for start, end, low, high in windows:
            sums = sums.index_add(
                0, owners[low:high], dense(start, end)[low - start : high - start]
            )
        documents, outputs = self.from_document(self.dropout(sums / lengths[:, None])), []
        for start, end, low, high in windows:
            read = self._read(dense(start, end), features[start:end], owners[start:end], documents)
            outputs.append(read[low - start : high - start])
        return torch.cat(outputs)

    def _read(self, dense: Tensor, features: Tensor, owners: Tensor, documents: Tensor) -> Tensor:
        hidden, compared = self.from_vectors(self.dropout(dense)).tensor_split(
            [-_COMPARED_WIDTH], dim=1
        )
        hidden = hidden + self.from_features(features)
        # This is GELU. Torch's own compiles a kernel for each new number of rows.
        x = self.narrow(hidden * torch.special.ndtr(hidden)).float()
        x = x + self.from_neighbours(self._neighbours(x, functional.normalize(compared), owners))
        x = self._blocks(x + documents.index_select(0, owners))
        bias = self._bias(dense[:, : self.columns.topic].detach(), owners)
        for layer in self.layers:
            x = layer(x, bias)
        return self.outputs(self.norm(x)).flatten(0, 1)[: len(dense)].float()

    def _neighbours(self, x: Tensor, compared: Tensor, owners: Tensor) -> Tensor:
        """Each sentence's neighbours, and its cosine with each in a learnt space."""
        wanted = torch.arange(len(x), device=x.device)[:, None] + owners.new_tensor(_STEPS)
        places = wanted.clamp(0, len(x) - 1)
        inside = (places == wanted) & (owners[places] == owners[:, None])
        xs, others = (
            each.index_select(0, places.flatten()).unflatten(0, places.shape)
            for each in (x, compared)
        )
        cosines = (others * compared[:, None]).sum(2, keepdim=True)
        return (torch.cat([xs, 6 * cosines], dim=2) * inside[:, :, None]).flatten(1)

    def _blocks(self, rows: Tensor, padding: float = 0) -> Tensor:
        if len(rows) <= 3 * self.reach:  # cheaper whole than as blocks with their neighbours
            return rows[None]
        padded = functional.pad(rows, (0, 0, 0, -len(rows) % self.reach), value=padding)
        return padded.unflatten(0, (-1, self.reach))

    def _bias(self, topics: Tensor, owners: Tensor) -> Tensor:
        topics, owners = self._blocks(topics), self._blocks(owners[:, None], -1)
        cosines = topics @ _with_neighbours(topics).mT
        n_queries, n_keys = cosines.shape[1:]
        # The weights are scaled up so that Adam's small steps can move them far enough.
        beyond = (n_queries + n_keys) // 2 - 1 - self.reach
        by_distance = functional.pad(5 * self.by_distance, (beyond, beyond), value=MASKED)
        bias = torch.addcmul(
            by_distance.unfold(1, n_keys, 1).flip(1),
            10 / self.columns.topic * self.by_cosine,
            cosines[:, None].float(),
        )
        return bias.masked_fill((owners != _with_neighbours(owners, -2).mT)[:, None], MASKED)
