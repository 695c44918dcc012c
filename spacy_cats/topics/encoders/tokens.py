"""Sentence encoders that read a vector for each token."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from thinc.api import Model
from thinc.types import Floats2d

from ...errors import check_shares, check_sizes
from ...ml.encoders.token_vectors import over_words
from ...ml.torch_layer import TorchShim, run_on_encoder
from ...ml.transformer import Transformer
from ...text.words import Passages
from .networks import TokenBiLSTM, TokenNetwork, TokenTransformer
from .one_layer_network import OneLayerTokenTransformer

SentenceEncoder = Model[list[Passages], Floats2d]


def build_token_transformer(
    tok2vec: Model,
    *,
    position_width: int = 20,
    max_tokens: int = 50,
    depth: int = 6,
    n_heads: int = 4,
    hidden_width: int = 1024,
    dropout: float = 0.1,
    pre_norm: bool = False,
    start_as_mean: bool = False,
) -> SentenceEncoder:
    """The paper's encoder. Its width is the word vectors' plus `position_width`.

    With `start_as_mean`, the untrained encoder gives about the mean of the word vectors.
    """
    check_sizes(position_width=position_width)
    words = over_words(tok2vec, None, apart=True)
    word_width = words.get_dim("nO")
    width = word_width + position_width
    transformer = Transformer(
        width,
        depth=depth,
        n_heads=n_heads,
        hidden_width=hidden_width,
        dropout=dropout,
        pre_norm=pre_norm,
    )
    if start_as_mean:
        transformer.pass_values(1)
    kind = OneLayerTokenTransformer if depth == 1 and not pre_norm else TokenTransformer
    network = kind(
        word_width,
        position_width=position_width,
        max_tokens=max_tokens,
        transformer=transformer,
    )
    return _assemble(words, network, width, max_tokens)


def build_token_bilstm(
    tok2vec: Model,
    *,
    hidden_width: int = 256,
    depth: int = 2,
    dropout: float = 0.0,
    max_tokens: int = 200,
) -> SentenceEncoder:
    """The encoder of Koshorek et al. (2018)."""
    check_sizes(hidden_width=hidden_width, depth=depth)
    check_shares(dropout=dropout)
    words = over_words(tok2vec, None, apart=True)
    network = TokenBiLSTM(
        words.get_dim("nO"), hidden_width=hidden_width, depth=depth, dropout=dropout
    )
    return _assemble(words, network, 2 * hidden_width, max_tokens)


def build_pooled_sentences(tok2vec: Model, *, width: int, max_tokens: int = 64) -> SentenceEncoder:
    """The mean of a layer's token vectors, as for fine-tuning a Tok2VecTransformer."""
    return _assemble(over_words(tok2vec, width, apart=True), TokenNetwork(), width, max_tokens)


def _assemble(words: Model, network: TokenNetwork, width: int, max_tokens: int) -> SentenceEncoder:
    check_sizes(width=width, max_tokens=max_tokens)
    return Model(
        "spacy_cats.token_encoder",
        partial(_forward, max_tokens),
        init=partial(_init, max_tokens),
        layers=[words],
        shims=[TorchShim(network)],
        dims={"nO": width},
    )


def _trim(texts: list[Passages], limit: int) -> list[Passages]:
    return [
        Passages(words, [(start, min(end, start + limit)) for start, end in ranges])
        for words, ranges in texts
    ]


def _init(max_tokens: int, model: Model, X: list[Passages], Y: None = None) -> None:
    model.layers[0].initialize(X=_trim(X, max_tokens))


def _forward(
    max_tokens: int, model: Model, texts: list[Passages], is_train: bool
) -> tuple[Any, Callable]:
    texts = _trim(texts, max_tokens)
    lengths = np.array([end - start for _, ranges in texts for start, end in ranges])
    (vectors,), backprop = run_on_encoder(model, texts, lengths, is_train=is_train)
    return vectors, backprop
