"""A frozen encoder's sentence vectors, mapped into the shape of the static encoder's."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from thinc.api import Model, xp2torch
from thinc.types import Floats2d

from ...errors import CatsError, check_sizes
from ...ml.encoders.frozen import FrozenEncoder, is_frozen
from ...ml.encoders.pieces import pieces_of
from ...ml.parts import get_part
from ...ml.torch_layer import TorchShim, run_on_encoder, shim_of
from ...text.words import Passages
from ..encoders import columns_of
from ..encoders.columns import Columns
from ..encoders.static import sentence_lengths
from .adapted_network import Adapter

_RARE = 200  # places in the vocabulary
_MIN_SENTENCES = 100


def build_adapted_sentences(
    frozen: Model,
    *,
    topic_width: int = 208,
    form_width: int = 281,
    lexical_width: int = 512,
    rate: float = 0.1,
) -> Model[list[Passages], Floats2d]:
    """A linear map of `frozen`'s vectors, and hashed counts of the encoder's pieces.

    `rate` scales the map's learning rate.
    If the first two widths add up to `frozen`'s, there is no map: its
    vectors are only standardised. CATS.v3 reads no counts, so give it a `lexical_width` of 0.
    """
    check_sizes(topic_width=topic_width, form_width=form_width, lexical_width=lexical_width or None)
    if not is_frozen(frozen):
        raise CatsError(f"frozen is {frozen.name}, but must be spacy_cats.FrozenSentences.v1.")
    columns = Columns(topic_width, form_width, lexical_width)
    return Model(
        "spacy_cats.adapted_sentences",
        _forward,
        init=initialize,
        layers=[frozen],
        shims=[TorchShim(Adapter(frozen.get_dim("nO"), columns), rates={"map.weight": rate})],
        dims={"nO": columns.width},
        attrs={"columns": columns},
    )


def initialize(model: Model, X: list[Passages], Y: None = None) -> None:
    model.layers[0].initialize(X=X)
    if sum(len(passages.ranges) for passages in X or ()) > _MIN_SENTENCES:
        deviation, mean = torch.std_mean(xp2torch(model.layers[0].predict(X)), dim=0, correction=0)
        deviation += deviation.mean() / 20 + 1e-6  # some dimensions hardly vary
        shim_of(model).module.load_state_dict({"mean": mean, "deviation": deviation}, strict=False)


def _forward(model: Model, texts: list[Passages], is_train: bool) -> tuple[Any, Callable]:
    counted = _counted(model, texts) if columns_of(model).lexical else ()
    (vectors,), backprop = run_on_encoder(model, texts, *counted, is_train=is_train)
    return vectors, backprop


def _counted(model: Model, texts: list[Passages]) -> tuple[np.ndarray, ...]:
    """The pieces in a row, how many each sentence has, and their weights."""
    encoder = get_part(model.layers[0], FrozenEncoder).load()
    ids, counts = pieces_of(encoder)(texts)
    # Vocabularies list their pieces by falling frequency, from about "the" on.
    first = encoder.tokenizer.encode("the", add_special_tokens=False).ids[0]
    weights = np.log1p((ids - first).clip(min=0) / _RARE, dtype=np.float32)
    return ids, sentence_lengths(texts, counts), weights
