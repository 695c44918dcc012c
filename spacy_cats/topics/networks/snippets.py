"""The sentence level: from sentence vectors to boundaries and coherence."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...core.layers.dropout import FastDropout
from ...core.layers.recurrent import BiLSTM
from ...core.layers.windows import batches_by_length
from . import similarity
from .transformer import Transformer

_BATCH_SENTENCES = 4096


def _rows(table: Tensor, index: Tensor) -> Tensor:
    return table.index_select(0, index.flatten()).view(*index.shape, -1)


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
    """The paper's second level. `similarity_width` and `paragraphs` go beyond it.

    The first `topic_width` columns of the input are compared by cosine, as are the
    last `lexical_width`, which serve nothing else, and a learned projection.
    """

    def __init__(
        self,
        input_width: int,
        *,
        topic_width: int,
        lexical_width: int,
        similarity_width: int,
        paragraphs: bool,
        snippet_size: int,
        width: int,
        input_dropout: float,
        transformer: Transformer,
        n_heads: int,
    ) -> None:
        super().__init__()
        self.topic_width, self.lexical_width = topic_width, lexical_width
        self.dense_width = input_width - lexical_width
        self.dropout = FastDropout(input_dropout)
        self.projection: nn.Module = nn.Identity()
        if similarity_width or self.dense_width != width:
            self.projection = nn.Sequential(
                nn.Linear(self.dense_width, 2 * width),
                nn.GELU(),
                nn.Linear(2 * width, width),
            )
        self.snippet_token = nn.Parameter(torch.randn(1, 1, width) * 0.1)
        self.positions = nn.Parameter(torch.randn(snippet_size, width) * 0.1)
        self.breaks = nn.Parameter(torch.randn(3, width) * 0.1) if paragraphs else None
        self.compared = None
        if similarity_width:
            n_kinds = 3 + bool(lexical_width)
            self.compared = nn.Linear(self.dense_width, similarity_width)
            self.features = nn.Sequential(
                nn.Linear(n_kinds * similarity.N_FEATURES, width),
                nn.GELU(),
                nn.Linear(width, width),
            )
            self.neighbours = nn.Linear(2 * width, width)
            self.attention_by_cosine = nn.Parameter(torch.zeros(n_heads, n_kinds))
            steps = torch.arange(1 - snippet_size, snippet_size).abs()
            slopes = 0.5 ** torch.arange(n_heads)[:, None]
            self.attention_by_distance = nn.Parameter(-slopes * steps / 10)
        self.transformer = transformer
        self.boundary = nn.Linear(width, 2)
        self.coherence = nn.Linear(width, 1)

    def prepare(self, vectors: Tensor) -> list[Tensor]:
        if self.compared is None:
            return [self.projection(self.dropout(vectors[:, : self.dense_width]))]
        topic, form, lexical = vectors.split(
            [self.topic_width, self.dense_width - self.topic_width, self.lexical_width],
            dim=1,
        )
        topic = functional.normalize(topic)
        dense = self.dropout(torch.cat([topic * self.topic_width**0.5, form], dim=1))
        parts = [
            self.projection(dense),
            topic,
            functional.normalize(self.compared(dense)),
        ]
        return [*parts, functional.normalize(lexical.detach())] if self.lexical_width else parts

    def read(self, parts: list[Tensor], mask: Tensor, breaks: Tensor) -> tuple[Tensor, Tensor]:
        x, *compared = parts
        n_snippets, size = mask.shape
        bias: Tensor | float = 0.0
        if self.breaks is not None:
            x = x + _rows(self.breaks, breaks) * mask[:, :, None]
        if compared:
            grams = [similarity.cosines(part) for part in compared]
            gram = torch.stack([*grams, similarity.centred(grams[0], mask)], dim=1)
            x = x + self.features(4 * similarity.boundary_features(gram)) * mask[:, :, None]
            padded = functional.pad(x, (0, 0, 1, 1))
            x = x + self.neighbours(torch.cat([padded[:, :-2], padded[:, 2:]], dim=-1))
            bias = functional.pad(self._attention_bias(gram), (1, 0, 1, 0))
        x = torch.cat([self.snippet_token.expand(n_snippets, 1, -1), x + self.positions[:size]], 1)
        states = self.transformer(x, functional.pad(mask, (1, 0), value=True), bias)
        logits = self.boundary(states[:, 1:])
        return logits[..., 0] - logits[..., 1], self.coherence(states[:, 0])[:, 0]

    def _attention_bias(self, gram: Tensor) -> Tensor:
        here = torch.arange(gram.shape[-1], device=gram.device)
        steps = here[None, :] - here[:, None] + len(self.positions) - 1
        by_cosine = (self.attention_by_cosine @ gram.flatten(2)).unflatten(2, gram.shape[2:])
        # Scaled up so that Adam's small steps can move them far enough.
        return 10 * (by_cosine + self.attention_by_distance[:, steps])


class SentenceBiLSTM(SnippetNetwork):
    """The second level of Koshorek et al. (2018). It has no coherence head."""

    def __init__(self, input_width: int, *, hidden_width: int, depth: int, dropout: float) -> None:
        super().__init__()
        self.lstm = BiLSTM(input_width, hidden_width, depth=depth, dropout=dropout)
        self.boundary = nn.Linear(2 * hidden_width, 1)

    def read(self, parts: list[Tensor], mask: Tensor, breaks: Tensor) -> tuple[Tensor, Tensor]:
        odds = self.boundary(self.lstm(parts[0], mask.sum(1)))[..., 0]
        return odds, odds.new_zeros(len(odds))
