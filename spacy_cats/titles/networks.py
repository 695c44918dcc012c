"""The title model's two small networks."""

from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor, nn

# The tagger's outputs: a phrase can start here, end here, go on to the next word; it is a name.
START, END, LINK, NAME = range(4)
N_SUFFIXES, N_SHAPES = 2048, 16
CONTEXT = (-5, -4, -3, -2, -1, 1, 2)  # the neighbours by which a mention is judged
WIDTH = 32  # of a word's vector
_CUE_WIDTH = 8  # of a word's vector, the part that its neighbours see


class Tagger(nn.Module):
    """Knows where phrases start and end, from three words on either side."""

    reach = 3

    def __init__(self, n_words: int, width: int = WIDTH, hidden_width: int = 48) -> None:
        super().__init__()
        self.words: nn.Module = nn.Embedding(n_words, width)
        self.suffixes = nn.Embedding(N_SUFFIXES, width)
        self.shapes = nn.Embedding(N_SHAPES, width)
        self.near = nn.Linear(3 * width, hidden_width)
        self.far = nn.Linear(3 * hidden_width, hidden_width)
        self.out = nn.Linear(hidden_width, 4)

    def forward(self, forms: Tensor) -> Tensor:
        """From ids of word, suffix and shape (n, 3) to log-odds (n - 2 * reach, 4)."""
        x = self.words(forms[:, 0]) + self.suffixes(forms[:, 1]) + self.shapes(forms[:, 2])
        x = self.near(torch.cat([x[:-2], x[1:-1], x[2:]], 1)).relu()
        return self.out(self.far(torch.cat([x[:-4], x[2:-2], x[4:]], 1)).relu() + x[2:-2])


class Evidence(NamedTuple):
    """A term is a word stem within one section, and a mention is one use of it."""

    section_values: Tensor  # (sections, 6)
    openings: Tensor  # (sections, n) word ids
    samples: Tensor  # (sections, n) word ids, from all through the section
    mention_values: Tensor  # (mentions, 11)
    mention_contexts: Tensor  # (mentions, len(CONTEXT)) word ids
    mention_terms: Tensor
    term_values: Tensor  # (terms, 13)
    term_words: Tensor
    term_firsts: Tensor  # each term's first mention
    term_sections: Tensor
    phrase_values: Tensor  # (phrases, 13)
    phrase_terms: Tensor  # (phrases, longest), with len(terms) for any other word
    phrase_edges: Tensor  # (phrases, 2): the terms that it starts and ends with
    phrase_sections: Tensor


def _layers(*widths: int) -> nn.Sequential:
    layers = [each for pair in pairwise(widths) for each in (nn.Linear(*pair), nn.ReLU())]
    return nn.Sequential(*layers[:-1])


def _mean(rows: Tensor, owners: Tensor, n: int, weights: Tensor) -> Tensor:
    totals = rows.new_zeros(n, rows.shape[1]).index_add(0, owners, rows * weights)
    return totals / (rows.new_zeros(n, 1).index_add(0, owners, weights) + 1e-4)


class Ranker(nn.Module):
    """Predicts how well each phrase, and each stock title, matches the author's title."""

    def __init__(self, n_stock: int, width: int = WIDTH) -> None:
        super().__init__()
        self.mention = nn.Linear(11 + _CUE_WIDTH * len(CONTEXT), width)
        self.term = nn.Linear(13 + 3 * width + 1, 2 * width)
        self.glance = nn.Linear(2 * width, 1)
        self.rivals = nn.Linear(2 * width + 6, width)
        self.second = nn.Linear(2 * width, width)
        self.verdict = nn.Linear(width, 7)  # the log-odds, and 6 values for its phrases
        self.phrase = _layers(13 + 6 + 2 * 7, width, width, 1)
        self.stock = _layers(6 + 2 * width, 3 * width, n_stock)

    def forward(self, e: Evidence, table: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Log-odds: that each term is in the title, and of each phrase's and stock title's F1."""
        n_sections, n_terms = len(e.section_values), len(e.term_words)
        embed = nn.functional.embedding
        cues = embed(e.mention_contexts, table[:, :_CUE_WIDTH]).flatten(1)
        mentions = self.mention(torch.cat([e.mention_values, cues], 1)).relu()
        used = _mean(mentions, e.mention_terms, n_terms, mentions.new_ones(len(mentions), 1))
        vectors = embed(e.term_words, table)
        subjects = _mean(vectors, e.term_sections, n_sections, e.term_values[:, :1])
        central = (vectors * embed(e.term_sections, subjects)).mean(1, keepdim=True)
        parts = [e.term_values, vectors, used, embed(e.term_firsts, mentions), central]
        terms = self.term(torch.cat(parts, 1)).relu()
        leading = _mean(terms, e.term_sections, n_sections, self.glance(terms).clamp(max=20).exp())
        rivals = self.rivals(torch.cat([leading, e.section_values], 1))
        verdicts = self.verdict((self.second(terms) + embed(e.term_sections, rivals)).relu())

        chances = verdicts[:, 0].sigmoid()
        total = chances.new_zeros(n_sections).index_add(0, e.term_sections, chances)
        own = nn.functional.pad(chances, (0, 1))[e.phrase_terms]
        hits, total = own.sum(1), total[e.phrase_sections]
        size = (e.phrase_terms < n_terms).sum(1)
        sums = [hits, own.amax(1), hits / size, total, hits / (total + 0.1), hits / (size + 2)]
        edges = embed(e.phrase_edges, verdicts).flatten(1)
        phrases = self.phrase(torch.cat([e.phrase_values, 3 * torch.stack(sums, 1), edges], 1))

        bags = [embed(ids, table).mean(1) for ids in (e.openings, e.samples)]
        return verdicts[:, 0], phrases[:, 0], self.stock(torch.cat([e.section_values, *bags], 1))


class TitleNetworks(nn.Module):
    """`keys` are the known words' hashes, in order. Row 0 of each table is for other words.

    `rates` has the log of each word's frequency in writing and in speech, and `vectors`
    are the ranker's.
    """

    keys: Tensor
    rates: Tensor
    vectors: Tensor

    def __init__(self, n_words: int, n_stock: int) -> None:
        super().__init__()
        self.register_buffer("keys", torch.zeros(n_words, dtype=torch.int32))
        self.register_buffer("rates", torch.zeros(2, n_words))
        self.register_buffer("vectors", torch.zeros(n_words, WIDTH))
        self.tagger, self.ranker = Tagger(n_words), Ranker(n_stock)
