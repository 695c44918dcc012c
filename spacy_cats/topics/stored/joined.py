"""A frozen encoder, joined to static wordpiece vectors."""

from collections.abc import Callable
from typing import Any

from thinc.api import Model
from thinc.types import Floats2d

from ...errors import CatsError, check_shares, check_sizes
from ...ml.encoders.frozen import FrozenEncoder, is_frozen
from ...ml.encoders.pieces import pieces_of
from ...ml.parts import get_part
from ...ml.torch_layer import TorchShim, run_on_encoder
from ...text.words import Passages
from ..encoders import columns_of
from ..encoders.static import sentence_lengths
from .adapted import initialize
from .adapted_network import Joiner


def build_joined_sentences(
    frozen: Model,
    *,
    n_pieces: int,
    width: int = 208,
    form_width: int = 40,
    dropout: float = 0.3,
    rate: float = 0.3,
) -> Model[list[Passages], Floats2d]:
    """Has the columns of a StaticSentences of these sizes, so it can take that one's place.

    `n_pieces` is the size of `frozen`'s vocabulary. `dropout` hides parts of its vectors, and
    `rate` scales the learning rate of the two maps that read them.
    """
    check_sizes(n_pieces=n_pieces, width=width, form_width=form_width)
    check_shares(dropout=dropout)
    if not is_frozen(frozen):
        raise CatsError(f"frozen is {frozen.name}, but must be spacy_cats.FrozenSentences.v1.")
    module = Joiner(
        columns_of(frozen), n_pieces, width=width, form_width=form_width, dropout=dropout
    )
    return Model(
        "spacy_cats.joined_sentences",
        _forward,
        init=initialize,
        layers=[frozen],
        shims=[TorchShim(module, rates={"to_topic.weight": rate, "to_form.weight": rate})],
        dims={"nO": module.columns.width},
        attrs={"columns": module.columns, "n_pieces": n_pieces},
    )


def _forward(model: Model, texts: list[Passages], is_train: bool) -> tuple[Any, Callable]:
    pieces = pieces_of(get_part(model.layers[0], FrozenEncoder).load())
    if pieces.n_pieces > (n_pieces := model.attrs["n_pieces"]):
        raise CatsError(f"n_pieces is {n_pieces}, but the tokenizer has {pieces.n_pieces}.")
    ids, counts = pieces(texts)
    lengths = sentence_lengths(texts, counts)
    (vectors,), backprop = run_on_encoder(model, texts, ids, lengths, is_train=is_train)
    return vectors, backprop
