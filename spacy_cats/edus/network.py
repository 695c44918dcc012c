"""ToNy's torch modules: word vectors and character filters, a BiLSTM, a softmax."""

from contextlib import nullcontext
from functools import partial

import torch
from torch import Tensor, nn

from ..ml.dropout import FastDropout
from ..ml.recurrent import BiLSTM
from ..ml.threads import one_core, side_by_side
from ..ml.windows import Window, batches_by_length

N_LABELS = 3
N_CHARS = 512  # code points are folded into this many rows; 0 pads
_BATCH_WORDS = 8192
_WORDS_A_CORE = 300  # with much fewer, a thread costs more than it saves


class CharacterFilters(nn.Module):
    def __init__(self, width: int, n_filters: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(N_CHARS, width, padding_idx=0)
        self.filters = nn.Linear(3 * width, n_filters)

    def forward(self, chars: Tensor) -> Tensor:
        """(words, characters) to (words, filters): the strongest trigram of each."""
        x = self.embedding(chars)
        trigrams = torch.cat([x[:, :-2], x[:, 1:-1], x[:, 2:]], dim=-1)
        return self.filters(trigrams).amax(dim=1).relu()


class Tagger(nn.Module):
    mean: Tensor
    deviation: Tensor

    def __init__(
        self,
        width: int,
        *,
        char_width: int,
        char_filters: int,
        projection_width: int,
        hidden_width: int,
        depth: int,
        dropout: float,
        hint_width: int,
    ) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("deviation", torch.ones(width))
        self.chars = CharacterFilters(char_width, char_filters) if char_filters else None
        self.dropout = FastDropout(dropout)
        self.projection: nn.Module = nn.Identity()
        if projection_width:
            self.projection = nn.Sequential(nn.Linear(width, projection_width), nn.GELU())
        input_width = (projection_width or width) + char_filters
        self.input_dropout = FastDropout(dropout if projection_width else 0)
        self.lstm = BiLSTM(input_width, hidden_width, depth=depth, dropout=dropout)
        self.output = nn.Linear(2 * hidden_width, N_LABELS + hint_width)

    def forward(
        self,
        vectors: Tensor,
        chars: Tensor,
        types: Tensor,
        windows: list[Window],
        as_states: bool = False,
    ) -> Tensor:
        """Logits for outside, begin and inside, then any of a teacher's states, a row a word.

        vectors: (words, width). chars: (distinct words, characters). types: (words,),
        each word's row in `chars`. The kept parts of `windows` tile the words.
        With `as_states` it stops before the last layer, and gives the BiLSTM's states.
        """
        on_cpu, n_cores = not self.training and vectors.is_cpu, 1
        if on_cpu:
            n_cores = min(torch.get_num_threads(), -(-len(vectors) // _WORDS_A_CORE))
        with one_core() if on_cpu else nullcontext():
            states = self._states(vectors, chars, types, windows, n_cores=n_cores)
            return states if as_states else self.output(self.dropout(states))

    def logits(self, states: Tensor) -> Tensor:
        """The last layer alone, and only for the labels: (words, 3)."""
        weight, bias = self.output.weight[:N_LABELS], self.output.bias[:N_LABELS]
        return nn.functional.linear(states, weight, bias)

    def _states(
        self, vectors: Tensor, chars: Tensor, types: Tensor, windows: list[Window], *, n_cores: int
    ) -> Tensor:
        read = partial(self._read, vectors, self.chars(chars) if self.chars else None, types)
        lengths, size = [window.end - window.start for window in windows], _BATCH_WORDS
        if n_cores > 1:
            size = min(size, max(lengths) * -(-len(windows) // n_cores))
        batches = [[windows[i] for i in batch] for batch in batches_by_length(lengths, size)]
        states, places = map(torch.cat, zip(*side_by_side(read, batches, n_cores), strict=True))
        return states.index_select(0, places.argsort())

    def _read(
        self, vectors: Tensor, spelling: Tensor | None, types: Tensor, windows: list[Window]
    ) -> tuple[Tensor, Tensor]:
        """The states of the words that these windows keep, and which words those are."""
        start, end, keep_start, keep_end = types.new_tensor(windows).T[:, :, None]
        index = start + torch.arange(int((end - start).max()), device=vectors.device)
        rows = torch.minimum(index, end - 1).flatten()
        x = vectors.index_select(0, rows).sub_(self.mean).div_(self.deviation)
        x = self.projection(self.input_dropout(x))
        if spelling is not None:
            x = torch.cat([x, spelling.index_select(0, types[rows])], dim=-1)
        states = self.lstm(self.dropout(x).view(*index.shape, -1), (end - start)[:, 0])
        kept = ((index >= keep_start) & (index < keep_end)).flatten().nonzero()[:, 0]
        return states.flatten(0, 1).index_select(0, kept), rows[kept]


class BagEmbedding(nn.Module):
    """A word is the sum of its rows, scaled so that long words do not stand out."""

    def __init__(self, n_rows: int, width: int, *, dropout: float) -> None:
        super().__init__()
        self.table = nn.Parameter(torch.randn(n_rows, width) * 0.1)
        self.dropout = dropout

    def forward(self, ids: Tensor, counts: Tensor) -> Tensor:
        bags = nn.functional.embedding_bag(ids, self.table, counts.cumsum(0) - counts, mode="sum")
        scale = counts.clamp(min=1).rsqrt()
        if self.training:  # whole words drop out, so spelling and context must learn too
            scale = scale * (torch.rand_like(scale) >= self.dropout)
        return bags * scale[:, None]
