"""Learns one map, for all languages, from a piece's multilingual vector to its rows in `en`.

Pieces have no weights of their own here, so what is learnt holds for unseen languages too.
"""

import random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_cats.topics.losses import neighbour_loss

N_PAIRS = 1024  # English pieces in a step
N_SENTENCES = 1000  # of one other language in a step
RUN = 60  # sentences in a row from one article


class Pairs(NamedTuple):
    """What `en` knows of each piece."""

    rows: Tensor  # topic columns, then form columns
    trust: Tensor  # from 1 for an English piece to 0 for one that `en` lacks
    chances: Tensor  # of being drawn to learn from


class Article(NamedTuple):
    sentences: list[np.ndarray]  # the pieces of each
    segments: np.ndarray  # the segment of each sentence


class Translator(nn.Module):
    def __init__(self, vectors: Tensor, weights: Tensor, pairs: Pairs, width: int) -> None:
        """`weights` are low for common pieces. The first `width` columns are the topic's."""
        super().__init__()
        unit = functional.normalize(vectors)
        self.vectors = (unit - unit.mean(0)) / unit.std(0).mean()
        self.weights, self.pairs, self.width = weights[:, None], pairs, width
        (self.paired,) = pairs.chances.nonzero().T
        n_inputs, n_outputs = vectors.shape[1], pairs.rows.shape[1]
        self.direct = nn.Linear(n_inputs, n_outputs)
        self.bent = nn.Sequential(
            nn.Linear(n_inputs, 768), nn.ReLU(), nn.Linear(768, n_outputs + 1)
        )

    def forward(self, pieces: Tensor) -> Tensor:
        """The pieces' rows: `en`'s own as far as they are trusted, and otherwise the map's."""
        return self.guess(pieces).lerp(self.pairs.rows[pieces], self.pairs.trust[pieces, None])

    def guess(self, pieces: Tensor) -> Tensor:
        vectors = self.vectors[pieces]
        if self.training:
            vectors = vectors * (torch.rand(vectors.shape) > 0.1) / 0.9
        bent = self.bent(vectors).float()
        topics, forms = (self.direct(vectors) + bent[:, 1:]).tensor_split([self.width], dim=1)
        return torch.cat([topics * 2 * bent[:, :1].sigmoid() * self.weights[pieces], forms], dim=1)

    def pair_loss(self) -> Tensor:
        chances = self.pairs.chances[self.paired]
        drawn = self.paired[torch.multinomial(chances, N_PAIRS, replacement=True)]
        return functional.mse_loss(self.guess(drawn), self.pairs.rows[drawn])

    def article_loss(self, articles: list[Article]) -> Tensor:
        """The loss that shaped `en`'s topic rows: a sentence must pick out its neighbour."""
        sentences: list[np.ndarray] = []
        segments = []
        while len(sentences) < N_SENTENCES:
            article = random.choice(articles)
            first = random.randint(0, max(0, len(article.sentences) - RUN))
            sentences += article.sentences[first : first + RUN]
            segments.append(article.segments[first : first + RUN] + 10_000 * len(segments))
        distinct, local = torch.from_numpy(np.concatenate(sentences)).unique(return_inverse=True)
        firsts = torch.tensor([0, *map(len, sentences[:-1])]).cumsum(0)
        sums = functional.embedding_bag(local, self(distinct)[:, : self.width], firsts, mode="sum")
        return neighbour_loss(sums, segments=torch.from_numpy(np.concatenate(segments)))


def fit(
    translator: Translator, languages: list[list[Article]], *, n_steps: int, bf16: bool
) -> None:
    """With no `languages`, it learns from the pairs alone."""
    optimizer = torch.optim.AdamW(translator.train().parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 2e-3, n_steps, pct_start=0.1)
    for step in range(n_steps):
        with torch.autocast("cpu", torch.bfloat16, enabled=bf16):
            loss = translator.pair_loss()
            if languages:
                loss = loss + 0.2 * translator.article_loss(languages[step % len(languages)])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    translator.eval()
