"""Lets several pipes use one pass of a small tagger.

Each pipe holds its own copy of the tagger. The last pass is remembered under a checksum of the
weights and the words, so a pipe whose copy has been fine-tuned simply makes its own.
"""

import hashlib
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, cast

import numpy as np
import torch
from thinc.api import Model, to_numpy, xp2torch

from ..errors import CatsError
from ..ml.encoders.pieces import Pieces
from ..ml.encoders.token_vectors import WordVectors
from ..ml.parts import find_part, get_part
from ..ml.threads import one_core
from ..ml.torch_layer import shim_of
from ..ml.windows import Windowing
from ..pipeline import storage
from ..pipeline.shipped_parts import ShippedPart
from ..text.words import Passages
from .blocks import Blocks, InStretches, Stretches, in_one_stretch
from .network import Tagger

_BOOK_WORDS = 250_000  # which take 384 MB
_last: dict[bytes, dict[int, Any]] = {}
_max_words = 50_000  # of a pass that is remembered


def expect_sharing() -> None:
    """From now on even a book's pass is remembered, which would be a waste for one pipe."""
    global _max_words
    _max_words = _BOOK_WORDS


def build_tagger_states(tagger: Model, *, pretrained: str = "en") -> WordVectors:
    """Each word's vector and last state in a shipped EDU model, which stays as it is.

    `tagger` is that model's architecture. Its weights are copied when training starts.
    """
    if not _is_small(tagger):
        raise CatsError("tagger must be a ToNy on PieceVectors, as the model `en` for EDUs is.")
    width = tagger.layers[0].get_dim("nO") + _tagger(tagger).output.in_features
    return Model(
        "spacy_cats.tagger_states",
        in_one_stretch,
        init=_init,
        layers=[tagger],
        dims={"nO": width},
        attrs={"shipped": ShippedPart("edus", pretrained), "stretches": InStretches(_stretches)},
    )


def logits_in_blocks(model: Model, texts: list[Passages]) -> Iterator[torch.Tensor]:
    """A model's scores for the labels of each word, in order."""
    if not find_part(model, Windowing):  # not a ToNy
        yield torch.from_numpy(to_numpy(model.predict(texts)))
        return
    blocks = Blocks(model, texts)
    for _, states in map(_remembering(blocks), range(len(blocks))):
        with torch.inference_mode(), one_core():
            logits = _tagger(model).logits(xp2torch(states)).cpu()
        yield logits


def _tagger(model: Model) -> Tagger:
    return cast(Tagger, shim_of(model).module)


def _is_small(model: Model) -> bool:
    return bool(find_part(model, Windowing) and find_part(model.layers[0], Pieces))


def _remembering(blocks: Blocks) -> Callable[[int], Any]:
    global _last
    if not _is_small(model := blocks.model) or len(blocks.orths) > _max_words:
        return blocks.states
    checksum = hashlib.sha256(shim_of(model).fingerprint + shim_of(model.layers[0]).fingerprint)
    for part in (blocks.orths, *map(np.array, [blocks.firsts, *blocks.windows])):
        checksum.update(part.data)
    key = checksum.digest() + model.ops.name.encode()
    known = _last.get(key, {})
    _last = {key: known}

    def states(i: int) -> Any:
        if i not in known:
            known[i] = blocks.states(i)
        return known[i]

    return states


def _stretches(layer: Model, texts: list[Passages]) -> Stretches:
    expect_sharing()
    blocks, xp = Blocks(layer.layers[0], texts), layer.ops.xp
    states, firsts = lru_cache(maxsize=3)(_remembering(blocks)), blocks.firsts

    def stretch(start: int, end: int) -> Any:
        needed = range(bisect_right(firsts, start) - 1, bisect_left(firsts, end))
        rows = {i: slice(max(start - firsts[i], 0), end - firsts[i]) for i in needed}
        parts = [xp.hstack([each[at] for each in states(i)]) for i, at in rows.items()]
        return xp.concatenate(parts) if len(parts) > 1 else parts[0]

    return stretch


def _init(layer: Model, X: Any = None, Y: Any = None) -> None:
    storage.load(get_part(layer, ShippedPart).folder, into=layer.layers[0])
