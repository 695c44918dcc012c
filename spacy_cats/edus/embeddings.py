"""Word vectors that ToNy learns itself."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model

from ..core.encoders.hub import load_encoder
from ..core.encoders.pieces import Pieces, principal_components
from ..core.encoders.token_vectors import WordVectors
from ..core.errors import check_shares, check_sizes
from ..core.layers.torch_layer import TorchShim, run_module, shim_of
from ..core.words import Passages
from .network import BagEmbedding


def build_random_vectors(*, width: int, n_rows: int = 20_000, dropout: float = 0.0) -> WordVectors:
    """The paper's baseline: a random row for each word, found by its hash."""
    return _embedding("random_vectors", n_rows, width, dropout, attrs={"n_rows": n_rows})


def build_piece_vectors(
    *, name: str, n_pieces: int, width: int, dropout: float = 0.05
) -> WordVectors:
    """Wordpiece vectors that start from the input table of the encoder `name`.

    The encoder is needed only to start training.
    """
    attrs = {"pieces": Pieces(n_pieces), "source": name}
    return _embedding("piece_vectors", n_pieces, width, dropout, attrs=attrs, init=_init_pieces)


def _embedding(kind: str, n_rows: int, width: int, dropout: float, **parts: Any) -> WordVectors:
    check_sizes(n_rows=n_rows, width=width)
    check_shares(dropout=dropout)
    shim = TorchShim(BagEmbedding(n_rows, width, dropout=dropout))
    return Model(f"spacy_cats.{kind}", _forward, dims={"nO": width}, shims=[shim], **parts)


def _init_pieces(model: Model, X: Any = None, Y: Any = None) -> None:
    encoder = load_encoder(model.attrs["source"], 1)
    model.attrs["pieces"].adopt(encoder)
    source = encoder.network.get_input_embeddings().weight[: model.attrs["pieces"].n_pieces]
    width = model.get_dim("nO")
    table = principal_components(source, width) * width**0.5 / 2
    shim_of(model).module.load_state_dict({"table": table})


def _forward(model: Model, texts: list[Passages], is_train: bool) -> tuple[Any, Callable]:
    if "pieces" in model.attrs:
        ids, counts = model.attrs["pieces"](texts)
    else:
        hashes = [np.array(w.orths[a:b], np.uint64) for w, ranges in texts for a, b in ranges]
        ids = (np.concatenate(hashes) % model.attrs["n_rows"]).astype(np.int64)
        counts = np.ones_like(ids)
    (vectors,), backprop = run_module(model, ids, counts, is_train=is_train)
    return vectors, backprop
