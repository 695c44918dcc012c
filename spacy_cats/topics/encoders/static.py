"""The fast sentence encoder: static wordpiece vectors, distilled from a real encoder."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from thinc.api import Model
from thinc.types import Floats2d

from ...errors import check_sizes
from ...ml.encoders.hub import load_encoder
from ...ml.encoders.pieces import Pieces, principal_components
from ...ml.parts import get_part
from ...ml.torch_layer import TorchShim, run_module, shim_of
from ...text.words import Passages
from .networks import StaticSentences

_COMMON = 1e-3  # a piece with this share of all text gets half the weight


def build_static_sentences(
    *,
    name: str,
    n_pieces: int,
    width: int = 192,
    form_width: int = 32,
    lexical_width: int = 512,
    table_rate: float = 1.0,
    form_rate: float = 1.0,
) -> Model[list[Passages], Floats2d]:
    """The tables start from each piece passed alone through the encoder `name`.

    The encoder is needed only for that. `table_rate` and `form_rate` scale the
    learning rate for the topic table and the form table.
    """
    check_sizes(
        n_pieces=n_pieces,
        width=width,
        form_width=form_width,
        lexical_width=lexical_width or None,
    )
    module = StaticSentences(
        n_pieces, width=width, form_width=form_width, lexical_width=lexical_width
    )
    return Model(
        "spacy_cats.static_sentences",
        _forward,
        init=partial(_init, name, width, form_width),
        dims={"nO": module.columns.width},
        shims=[TorchShim(module, rates={"topics": table_rate, "forms": form_rate}, small=True)],
        attrs={"pieces": Pieces(n_pieces), "columns": module.columns},
    )


def _init(
    name: str, width: int, form_width: int, model: Model, X: list[Passages], Y: None = None
) -> None:
    encoder, pieces = load_encoder(name), get_part(model, Pieces)
    pieces.adopt(encoder)
    table = torch.zeros(pieces.n_pieces, encoder.width)
    for i, states in encoder.run([[piece] for piece in range(pieces.n_pieces)], [-1]):
        table[i] = states[0]
    table = torch.nn.functional.normalize(table)
    counts = np.bincount(pieces(X)[0], minlength=pieces.n_pieces)
    weights = torch.from_numpy(_COMMON / (_COMMON + counts / max(counts.sum(), 1)))
    inputs = encoder.network.get_input_embeddings().weight[: pieces.n_pieces]
    state = {
        "topics": principal_components(table, width) * weights[:, None] * width**0.5 / 2,
        "forms": principal_components(inputs, form_width) * form_width**0.5 / 2,
    }
    shim_of(model).module.load_state_dict(state)


def _forward(model: Model, texts: list[Passages], is_train: bool) -> tuple[Any, Callable]:
    ids, counts = get_part(model, Pieces)(texts)
    lengths = sentence_lengths(texts, counts)
    (vectors,), backprop = run_module(model, ids, lengths, is_train=is_train)
    return vectors, backprop


def sentence_lengths(texts: list[Passages], counts: np.ndarray) -> np.ndarray:
    """Each sentence's number of pieces, from each word's."""
    sizes = [end - start for _, ranges in texts for start, end in ranges]
    return np.add.reduceat(counts, np.cumsum([0, *sizes[:-1]]))
