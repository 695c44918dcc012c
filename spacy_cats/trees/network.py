"""The parser's torch module: a BiLSTM over units, a score for each span, a label for each node."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, normalize, one_hot, pad

from ..ml.dropout import FastDropout
from .charts import all_spans
from .runs import CLAUSE, PARAGRAPH, SENTENCE

T = TypeVar("T")

_N_SHAPES = 27  # what a span opens, what follows it, and the strongest break inside it
_N_FEATURES = _N_SHAPES + 4
_NEIGHBOURS = 4  # the units on each side with which a span's words are compared
_PLAIN_SHARE = 0.1  # of training texts lose their paragraphs, which many texts do not mark


class Encoded(NamedTuple):
    """A run of n units. Spans of it are given by tensors of starts and ends."""

    states: Tensor  # (n, width)
    gaps: Tensor  # (n + 1,)
    likeness: Tensor  # (n + 1, n + 1): running sums of the cosines between units

    def shape(self, start: Tensor, end: Tensor) -> Tensor:
        """How long each span is, and how it lies to sentences and paragraphs."""
        counts = torch.stack([self.gaps > CLAUSE, self.gaps > SENTENCE], dim=1).cumsum(0)
        inside, length = counts[end - 1] - counts[start], (end - start)[:, None]
        kind = 9 * self.gaps[start] + 3 * self.gaps[end] + (inside > 0).sum(1)
        marked = torch.eye(_N_SHAPES, device=kind.device).index_select(0, kind)
        return torch.cat([marked, length.log() / 2, inside.log1p() / 2, 1 / length], dim=1)

    def alike(self, start: Tensor, end: Tensor, other: Tensor, other_end: Tensor) -> Tensor:
        """The mean cosine between the units of two spans, scaled up: (spans, 1)."""
        sums = self.likeness
        total = (
            sums[end, other_end] - sums[start, other_end] - sums[end, other] + sums[start, other]
        )
        return (5 * total / ((end - start) * (other_end - other)).clamp(min=1))[:, None]


def _running(x: Tensor) -> Tensor:
    return pad(x.cumsum(0), (0, 0, 1, 0))


class UnitEncoder(nn.Module):
    mean: Tensor
    deviation: Tensor

    def __init__(
        self, width: int, *, projection_width: int, hidden_width: int, dropout: float
    ) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("deviation", torch.ones(width))
        self.dropout = FastDropout(dropout)
        self.projection = nn.Linear(width, projection_width)
        self.unit = nn.Linear(3 * projection_width + 7, 2 * hidden_width)
        self.lstm = nn.LSTM(2 * hidden_width, hidden_width, bidirectional=True)

    def forward(self, vectors: Tensor, ranges: Tensor, gaps: Tensor) -> Encoded:
        """vectors: (words, width). ranges: (n, 2), each unit's words. gaps: (n + 1,)."""
        if self.training and torch.rand(()) < _PLAIN_SHARE:
            gaps = pad(gaps[1:-1].clamp(max=SENTENCE), (1, 1), value=PARAGRAPH)
        first, end = ranges.T
        lengths = end - first
        offsets = lengths.cumsum(0) - lengths
        rows = (first - offsets).repeat_interleave(lengths)
        rows += torch.arange(len(rows), device=rows.device)
        means = nn.functional.embedding_bag(rows, vectors, offsets, mode="mean")
        x = (torch.stack([vectors[first], vectors[end - 1], means], 1) - self.mean) / self.deviation
        centred = normalize(x[:, 2] - x[:, 2].mean(0), dim=1).detach()
        cosines = (centred @ centred.T).fill_diagonal_(0)
        x, marked = self.projection(self.dropout(x)).flatten(1), one_hot(gaps, 3)
        x = torch.cat([self.dropout(x), marked[:-1], marked[1:], lengths[:, None].log() / 2], dim=1)
        x = gelu(self.unit(x))
        states = x + self.lstm(self.dropout(x))[0]
        return Encoded(self.dropout(states).float(), gaps, _running(_running(cosines.float()).T))


class SpanScorer(nn.Module):
    def __init__(self, width: int, span_width: int) -> None:
        super().__init__()
        self.parts = nn.Linear(width, 5 * span_width)
        self.features = nn.Linear(_N_FEATURES + 3, span_width)
        self.output = nn.Linear(span_width, 2)

    def forward(self, run: Encoded) -> Tensor:
        """Each span's score as a left child and as a right one: (spans, 2)."""
        n = len(run.states)
        start, end = (torch.from_numpy(x).to(run.gaps.device) for x in all_spans(n))
        first, last, before, after, inner = self.parts(run.states).float().chunk(5, dim=1)
        opening = pad(first, (0, 0, 0, 1)) + pad(before, (0, 0, 1, 0))
        closing = pad(last, (0, 0, 1, 0)) + pad(after, (0, 0, 0, 1))
        sums = _running(inner)
        around = (
            ((start - _NEIGHBOURS).clamp(min=0), start),
            (end, (end + _NEIGHBOURS).clamp(max=n)),
        )
        alike = [run.alike(start, end, *other) for other in ((start, end), *around)]
        x = self.features(torch.cat([run.shape(start, end), *alike], dim=1)).float()
        x += opening.index_select(0, start)
        x += closing.index_select(0, end)
        inside = sums.index_select(0, end).sub_(sums.index_select(0, start))
        x.addcdiv_(inside, (end - start)[:, None].float())
        return self.output(x.relu_()).float()


class Labeller(nn.Module):
    def __init__(self, width: int, n_labels: int, *, dropout: float) -> None:
        super().__init__()
        self.salience = nn.Linear(width, 1)
        self.hidden = nn.Linear(6 * width + 2 * _N_FEATURES + 2, width)
        self.dropout = FastDropout(dropout)
        self.output = nn.Linear(width, n_labels)

    def forward(self, run: Encoded, nodes: Tensor) -> Tensor:
        """(nodes, 3), each a start, a split and an end, to logits: (nodes, labels)."""
        start, split, end = nodes.T
        states = run.states
        weights = (3 * torch.tanh(self.salience(states).float() / 3)).exp()  # in a side's mean
        sums, totals = _running(states * weights), _running(weights)
        x = [run.alike(start, split, split, end), run.alike(split - 1, split, split, split + 1)]
        for a, b in ((start, split), (split, end)):
            mean = (sums[b] - sums[a]) / (totals[b] - totals[a])
            x += [states[a], states[b - 1], mean, run.shape(a, b)]
        return self.output(self.dropout(gelu(self.hidden(torch.cat(x, dim=1))))).float()


class Parser(nn.Module):
    def __init__(
        self,
        width: int,
        *,
        projection_width: int,
        hidden_width: int,
        span_width: int,
        max_labels: int,
        dropout: float,
    ) -> None:
        super().__init__()
        self.encoder = UnitEncoder(
            width, projection_width=projection_width, hidden_width=hidden_width, dropout=dropout
        )
        self.spans = SpanScorer(2 * hidden_width, span_width)
        self.labeller = Labeller(2 * hidden_width, max_labels, dropout=dropout)
        # Only for training: how each unit relates to the one that it depends on.
        self.dependency = nn.Linear(2 * hidden_width, max_labels)
        self.forget_labels()

    def forget_labels(self) -> None:
        for weights in (*self.labeller.output.parameters(), *self.dependency.parameters()):
            nn.init.zeros_(weights)

    def forward(self, vectors: Tensor, work: Callable[..., T], *inputs: Any) -> T:
        """Thinc calls a module in one way, and this one either parses or gives its loss."""
        return work(self, vectors, *inputs)
