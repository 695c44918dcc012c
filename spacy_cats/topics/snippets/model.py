"""The topic architectures as Thinc models: a sentence encoder under a snippet network."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Model
from thinc.types import Floats1d, Floats2d

from ...errors import CatsError, check_shares, check_sizes
from ...ml.encoders.frozen import is_frozen
from ...ml.parts import get_part
from ...ml.torch_layer import TorchShim, run_module
from ...ml.transformer import Transformer
from ...text.words import Passages
from ..encoders import columns_of
from ..stored.comparing import ComparingTransformer
from .network import SentenceBiLSTM, SentenceTransformer, SnippetNetwork
from .relative_network import RelativeTransformer


class Batch(NamedTuple):
    texts: list[Passages]  # a passage is a sentence
    snippets: np.ndarray  # (snippets, size): sentences, numbered through all texts
    breaks: np.ndarray  # (snippets, size)


class Outputs(NamedTuple):
    odds: Floats2d  # (snippets, size)
    coherence: Floats1d  # (snippets,)
    vectors: Floats2d  # (sentences, width), from the sentence encoder


@dataclass(frozen=True, kw_only=True)
class Regime:
    """How snippets are made, and which losses train on them."""

    snippet_size: int
    stride: int
    coherence: bool = False
    margin: float = 1.0
    p1: float = 0.5
    p2: float = 0.5
    coherence_share: float = 1.0
    coherence_weight: float = 1.0
    neighbour_weight: float = 0.0
    pk_weight: float = 0.0
    pk_window: int = 4
    training_overlap: bool = True

    def __post_init__(self) -> None:
        check_sizes(snippet_size=self.snippet_size, stride=self.stride, pk_window=self.pk_window)
        check_shares(p1=self.p1, p2=self.p2, coherence_share=self.coherence_share)
        if self.snippet_size < max(2, self.stride):
            raise CatsError(
                f"snippet_size is {self.snippet_size}, but must be at least 2, and at "
                f"least the stride ({self.stride})."
            )


def build_cats(
    encoder: Model,
    *,
    width: int = 320,
    depth: int = 6,
    n_heads: int = 4,
    hidden_width: int = 1024,
    dropout: float = 0.1,
    snippet_size: int = 16,
    stride: int = 1,
    coherence: bool = True,
    margin: float = 1.0,
    p1: float = 0.5,
    p2: float = 0.5,
    pre_norm: bool = False,
    input_dropout: float = 0.0,
    similarity_width: int = 0,
    paragraphs: bool = False,
    coherence_share: float = 1.0,
    coherence_weight: float = 1.0,
    neighbour_weight: float = 0.0,
    pk_weight: float = 0.0,
    pk_window: int = 4,
    relative_positions: bool = False,
    training_overlap: bool = True,
) -> Model[Batch, Outputs]:
    """The defaults are the paper's. From `pre_norm` on, the settings go beyond it."""
    check_shares(input_dropout=input_dropout)
    check_sizes(similarity_width=similarity_width or None)
    if relative_positions and similarity_width:
        raise CatsError(
            "similarity_width brings relative positions of its own. Set relative_positions "
            "to false, or similarity_width to 0."
        )
    regime = Regime(
        snippet_size=snippet_size,
        stride=stride,
        coherence=coherence,
        margin=margin,
        p1=p1,
        p2=p2,
        coherence_share=coherence_share,
        coherence_weight=coherence_weight,
        neighbour_weight=neighbour_weight,
        pk_weight=pk_weight,
        pk_window=pk_window,
        training_overlap=training_overlap,
    )
    transformer = Transformer(
        width,
        depth=depth,
        n_heads=n_heads,
        hidden_width=hidden_width,
        dropout=dropout,
        pre_norm=pre_norm,
    )
    kind: Callable[..., SnippetNetwork] = SentenceTransformer
    if similarity_width:
        kind = partial(ComparingTransformer, similarity_width=similarity_width, n_heads=n_heads)
    elif relative_positions:
        kind = partial(RelativeTransformer, n_heads=n_heads)
    network = kind(
        columns_of(encoder),
        paragraphs=paragraphs,
        snippet_size=snippet_size,
        width=width,
        input_dropout=input_dropout,
        transformer=transformer,
    )
    return _assemble(encoder, network, regime)


def build_hierarchical_bilstm(
    encoder: Model,
    *,
    hidden_width: int = 256,
    depth: int = 2,
    dropout: float = 0.0,
    snippet_size: int = 512,
) -> Model[Batch, Outputs]:
    """Koshorek et al. (2018). A document of up to `snippet_size` sentences is read whole."""
    check_sizes(hidden_width=hidden_width, depth=depth)
    check_shares(dropout=dropout)
    network = SentenceBiLSTM(
        encoder.get_dim("nO"), hidden_width=hidden_width, depth=depth, dropout=dropout
    )
    return _assemble(encoder, network, Regime(snippet_size=snippet_size, stride=snippet_size // 2))


def _assemble(encoder: Model, network: SnippetNetwork, regime: Regime) -> Model:
    return Model(
        "spacy_cats.topics",
        _forward,
        init=_init,
        layers=[encoder],
        shims=[TorchShim(network)],
        attrs={"regime": regime},
    )


def _init(model: Model, X: list[Passages], Y: None = None) -> None:
    model.layers[0].initialize(X=X)


def _forward(model: Model, batch: Batch, is_train: bool) -> tuple[Outputs, Callable]:
    (encoder,) = model.layers
    learns = not is_frozen(encoder)
    vectors, encoder_backprop = encoder(batch.texts, is_train)
    (odds, coherence), network_backprop = run_module(
        model,
        vectors,
        batch.snippets,
        batch.breaks,
        is_train=is_train,
        input_gradient=learns,
    )

    def backprop(gradients: Outputs) -> Any:
        """Any of the gradients may be None."""
        gradient = network_backprop(gradients.odds, gradients.coherence)
        if not learns:
            return
        if get_part(model, Regime).neighbour_weight:
            # Only the neighbour loss shapes the topic vectors: the others overfit them.
            width, given = columns_of(encoder).topic, gradients.vectors
            gradient[:, :width] = 0 if given is None else given[:, :width]
        encoder_backprop(gradient)

    return Outputs(odds, coherence, vectors), backprop
