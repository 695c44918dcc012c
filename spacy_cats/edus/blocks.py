"""Tags a long text a block at a time, with the results of one pass and in bounded memory."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import Any

from thinc.api import Model

from ..ml.encoders.frozen import is_frozen
from ..ml.parts import find_part, is_ours
from ..ml.torch_layer import run_module
from ..ml.windows import Window, Windowing
from ..text.words import Passages
from .frozen_encoder import Stretches, frozen_stretches
from .model import lay_out, spellings

BLOCK_WORDS = 30_000  # few enough that two pipes still share a frozen encoder's pass


def predict_in_blocks(model: Model, texts: list[Passages]) -> Iterator[Any]:
    """The rows of `model.predict(texts)`, in order. A block is a run of whole windows."""
    is_short = sum(len(words) for words, _ in texts) <= BLOCK_WORDS
    if is_short or not find_part(model, Windowing):
        yield model.predict(texts)
        return
    orths, windows = lay_out(model, texts)
    vectors = _stretches(model.layers[0], texts)
    for _, run in groupby(windows, key=lambda window: window.start // BLOCK_WORDS):
        block = list(run)
        start, end = block[0].start, block[-1].end
        moved = [Window(*(bound - start for bound in window)) for window in block]
        inputs = vectors(start, end), *spellings(orths[start:end], texts[0].words.strings), moved
        yield run_module(model, *inputs, is_train=False)[0][0]


def _stretches(encoder: Model, texts: list[Passages]) -> Stretches:
    if is_frozen(encoder):
        return frozen_stretches(encoder, texts)
    if not all(map(is_ours, encoder.walk())):  # spaCy's layers read a Doc whole
        whole = encoder.predict(texts)
        return lambda start, end: whole[start:end]
    # Our tables give a word its vector whatever stands around it.
    passages = [(words, *bounds) for words, ranges in texts for bounds in ranges]
    firsts = list(accumulate((end - start for _, start, end in passages), initial=0))

    def look_up(start: int, end: int) -> Any:
        parts = []
        for i in range(bisect_right(firsts, start) - 1, bisect_left(firsts, end)):
            (words, low, high), shift = passages[i], passages[i][1] - firsts[i]
            parts.append(Passages(words, [(max(low, start + shift), min(high, end + shift))]))
        return encoder.predict(parts)

    return look_up
