"""Tags a long text a block at a time, with the results of one pass and in bounded memory."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import Any

from thinc.api import Model

from ..ml.parts import find_part, is_ours
from ..ml.torch_layer import run_module
from ..ml.windows import Window
from ..text.words import Passages
from .model import lay_out, spellings

# Gives the vectors from one word to another, counted through all passages.
Stretches = Callable[[int, int], Any]
BLOCK_WORDS = 30_000  # few enough that two pipes still share a frozen encoder's pass


@dataclass(frozen=True)
class InStretches:
    """A layer's own way to give a part of its vectors."""

    prepare: Callable[[Model, list[Passages]], Stretches]


def in_one_stretch(layer: Model, texts: list[Passages], is_train: bool) -> tuple[Any, Callable]:
    """The forward pass of a frozen layer that has `InStretches`."""
    n_words = sum(end - start for _, ranges in texts for start, end in ranges)
    return stretches(layer, texts)(0, n_words), lambda gradient: []


class Blocks:
    """A ToNy model's pass over some texts. A block is a run of whole windows."""

    def __init__(self, model: Model, texts: list[Passages]) -> None:
        self.model, self.strings = model, texts[0].words.strings
        self.orths, windows = lay_out(model, texts)
        self.vectors = stretches(model.layers[0], texts)
        runs = groupby(windows, key=lambda window: window.start // BLOCK_WORDS)
        self.windows = [list(run) for _, run in runs]
        self.firsts = [run[0].keep_start for run in self.windows]

    def __len__(self) -> int:
        return len(self.windows)

    def states(self, i: int) -> tuple[Any, Any]:
        """The vectors and the BiLSTM's states of the words from `firsts[i]` to the next block."""
        start, end = self.windows[i][0].start, self.windows[i][-1].end
        moved = [Window(*(bound - start for bound in window)) for window in self.windows[i]]
        vectors, spelt = self.vectors(start, end), spellings(self.orths[start:end], self.strings)
        (states,), _ = run_module(self.model, vectors, *spelt, moved, True, is_train=False)
        return vectors[moved[0].keep_start : moved[-1].keep_end], states


def stretches(encoder: Model, texts: list[Passages]) -> Stretches:
    """Gives the encoder's vectors a part at a time."""
    if own := find_part(encoder, InStretches):
        return own.prepare(encoder, texts)
    if not all(map(is_ours, encoder.walk())):  # spaCy's layers read a Doc whole
        whole = encoder.predict(texts)
        return lambda start, end: whole[start:end]
    # Our tables give a word its vector whatever stands around it.
    passages = [(words, *bounds) for words, ranges in texts for bounds in ranges]
    firsts = list(accumulate((end - start for _, start, end in passages), initial=0))

    def look_up(start: int, end: int) -> Any:
        if end - start == firsts[-1]:
            return encoder.predict(texts)
        parts = []
        for i in range(bisect_right(firsts, start) - 1, bisect_left(firsts, end)):
            (words, low, high), shift = passages[i], passages[i][1] - firsts[i]
            parts.append(Passages(words, [(max(low, start + shift), min(high, end + shift))]))
        return encoder.predict(parts)

    return look_up
