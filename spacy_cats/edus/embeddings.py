"""Word vectors that ToNy learns itself."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from thinc.api import Model

from ..errors import check_shares, check_sizes
from ..ml.encoders.hub import load_encoder
from ..ml.encoders.pieces import Pieces, principal_components
from ..ml.encoders.token_vectors import WordVectors
from ..ml.parts import get_part
from ..ml.torch_layer import TorchShim, run_module, shim_of
from ..text.words import Passages
from .network import BagEmbedding


def build_random_vectors(*, width: int, n_rows: int = 20_000, dropout: float = 0.0) -> WordVectors:
    """The paper's baseline: a random row for each word, found by its hash."""
    return _embedding("random_vectors", partial(_by_hash, n_rows), n_rows, width, dropout)


def build_piece_vectors(
    *, name: str, n_pieces: int, width: int, dropout: float = 0.05
) -> WordVectors:
    """Wordpiece vectors that start from the input table of the encoder `name`.

    The encoder is needed only to start training.
    """
    parts = {"attrs": {"pieces": Pieces(n_pieces)}, "init": partial(_init_pieces, name)}
    return _embedding("piece_vectors", _by_pieces, n_pieces, width, dropout, **parts)


def _embedding(
    kind: str, forward: Callable, n_rows: int, width: int, dropout: float, **parts: Any
) -> WordVectors:
    check_sizes(n_rows=n_rows, width=width)
    check_shares(dropout=dropout)
    shim = TorchShim(BagEmbedding(n_rows, width, dropout=dropout), small=True)
    return Model(f"spacy_cats.{kind}", forward, dims={"nO": width}, shims=[shim], **parts)


def _init_pieces(name: str, model: Model, X: Any = None, Y: Any = None) -> None:
    encoder, pieces = load_encoder(name, 1), get_part(model, Pieces)
    pieces.adopt(encoder)
    source = encoder.network.get_input_embeddings().weight[: pieces.n_pieces]
    width = model.get_dim("nO")
    table = principal_components(source, width) * width**0.5 / 2
    shim_of(model).module.load_state_dict({"table": table})


def _by_pieces(model: Model, texts: list[Passages], is_train: bool) -> tuple[Any, Callable]:
    (vectors,), backprop = run_module(model, *get_part(model, Pieces)(texts), is_train=is_train)
    return vectors, backprop


def _by_hash(
    n_rows: int, model: Model, texts: list[Passages], is_train: bool
) -> tuple[Any, Callable]:
    hashes = [w.hashes[a:b] for w, ranges in texts for a, b in ranges]
    ids = (np.concatenate(hashes) % n_rows).astype(np.int64)
    (vectors,), backprop = run_module(model, ids, np.ones_like(ids), is_train=is_train)
    return vectors, backprop
