"""Sentence vectors from a frozen Hugging Face encoder."""

from collections.abc import Callable
from functools import partial
from typing import cast

import numpy as np
import torch
from thinc.api import Model
from thinc.types import Floats2d

from ...ml.encoders.frozen import FrozenEncoder
from ...ml.encoders.hub import Encoder
from ...ml.parts import get_part
from ...text.words import Passages
from .columns import Columns


def build_frozen_sentences(
    *, name: str, width: int, layers: list[int], max_pieces: int = 64
) -> Model[list[Passages], Floats2d]:
    """The mean of the first of `layers`, and each layer's state of the first piece.

    The mean carries the topic. The opening word tells "However, he" from "In 1902".
    """
    columns = Columns(width, width * len(layers))
    return Model(
        "spacy_cats.frozen_sentences",
        partial(_forward, max_pieces),
        init=_init,
        dims={"nO": columns.width},
        attrs={"frozen": FrozenEncoder(name, layers, width), "columns": columns},
    )


def _init(model: Model, X: list[Passages], Y: None = None) -> None:
    get_part(model, FrozenEncoder).load()


def _forward(
    limit: int, model: Model, texts: list[Passages], is_train: bool
) -> tuple[Floats2d, Callable]:
    frozen = get_part(model, FrozenEncoder)
    sentences = [
        (words, start, min(end, start + 4 * limit))
        for words, ranges in texts
        for start, end in ranges
    ]
    keys = [
        words.hashes[start:end].tobytes() + words.spaced[start + 1 : end].tobytes()
        for words, start, end in sentences
    ]

    def compute(encoder: Encoder, indices: list[int]) -> list[np.ndarray]:
        strings = [words.join(start, end) for words, start, end in (sentences[i] for i in indices)]
        pieces = encoder.tokenizer.encode_batch_fast(strings, add_special_tokens=False)
        vectors = np.zeros((len(indices), model.get_dim("nO")), dtype=np.float32)
        for i, states in encoder.run([p.ids[:limit] for p in pieces], frozen.layers):
            if len(states):
                vectors[i] = torch.cat([states[:, : frozen.width].mean(0), states[0]]).numpy()
        return list(vectors)

    rows = frozen.features(f"sentences{limit}", keys, compute)
    return model.ops.asarray2f(cast(Floats2d, np.stack(rows))), lambda gradient: []
