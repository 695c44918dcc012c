"""CATS over whole documents, with two levels of section and with headings."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Model, to_numpy
from thinc.types import Floats2d

from ...errors import CatsError, check_shares, check_sizes
from ...ml.encoders.frozen import is_frozen
from ...ml.torch_layer import TorchShim, run_module
from ...text.words import Passages
from ..encoders import columns_of
from ..model import Text
from . import features
from .network import DocumentTransformer


class Outputs(NamedTuple):
    scores: Floats2d  # (sentences, OUTPUTS), as DocumentTransformer gives them
    topics: Floats2d  # (sentences, width), the encoder's topic columns


@dataclass(frozen=True, kw_only=True)
class DocumentRegime:
    """How the model is trained, and how its scores are read. See `build_document_cats`."""

    lines: bool
    gather: float
    pk_weight: float
    pk_share: float
    coherence: bool
    snippet_size: int
    margin: float
    p1: float
    p2: float
    coherence_share: float
    coherence_weight: float
    neighbour_weight: float


def build_document_cats(
    encoder: Model,
    *,
    width: int = 128,
    depth: int = 3,
    n_heads: int = 4,
    hidden_width: int = 256,
    reach: int = 64,
    dropout: float = 0.0,
    input_dropout: float = 0.2,
    lines: bool = True,
    gather: float = 0.35,
    pk_weight: float = 0.4,
    pk_share: float = 0.3,
    coherence: bool = True,
    snippet_size: int = 32,
    margin: float = 1.0,
    p1: float = 0.5,
    p2: float = 0.5,
    coherence_share: float = 0.05,
    coherence_weight: float = 0.02,
    neighbour_weight: float = 0.1,
) -> Model[list[Text], Outputs]:
    """Each layer looks `reach` sentences each way.

    With `lines`, a line that is not merely wrapped ends a sentence, and headings are found.
    `gather` is how far the likeliest start reaches for its neighbours' probability: see `gather`.
    One output learns from the expected Pk, which counts `pk_weight` times in the loss. It makes
    up `pk_share` of each score, and the plain probability the rest.
    The coherence loss runs on snippets that make up `coherence_share` of each batch.
    """
    check_sizes(width=width, depth=depth, n_heads=n_heads, hidden_width=hidden_width)
    check_sizes(reach=reach, snippet_size=snippet_size)
    check_shares(dropout=dropout, input_dropout=input_dropout, gather=gather)
    check_shares(pk_share=pk_share, p1=p1, p2=p2, coherence_share=coherence_share)
    if width % n_heads:
        raise CatsError(f"The width is {width}, but must divide into n_heads ({n_heads}).")
    network = DocumentTransformer(
        columns_of(encoder),
        features.N_FEATURES,
        width=width,
        depth=depth,
        n_heads=n_heads,
        hidden_width=hidden_width,
        reach=reach,
        dropout=dropout,
        input_dropout=input_dropout,
    )
    regime = DocumentRegime(
        lines=lines,
        gather=gather,
        pk_weight=pk_weight,
        pk_share=pk_share,
        coherence=coherence,
        snippet_size=snippet_size,
        margin=margin,
        p1=p1,
        p2=p2,
        coherence_share=coherence_share,
        coherence_weight=coherence_weight,
        neighbour_weight=neighbour_weight,
    )
    return Model(
        "spacy_cats.document_topics",
        _forward,
        init=_init,
        layers=[encoder],
        shims=[TorchShim(network, small=True)],
        attrs={"regime": regime},
    )


def _init(model: Model, X: list[Passages], Y: None = None) -> None:
    model.layers[0].initialize(X=X)


def _forward(model: Model, texts: list[Text], is_train: bool) -> tuple[Outputs, Callable]:
    (encoder,) = model.layers
    learns, width = is_train and not is_frozen(encoder), columns_of(encoder).topic
    vectors, encoder_backprop = encoder([text.passages for text in texts], is_train)
    lengths = np.array([len(text.gaps) for text in texts])
    topics = np.split(to_numpy(vectors[:, :width]), lengths.cumsum()[:-1])
    measured = np.concatenate(list(map(features.describe, texts, topics)))
    (scores,), network_backprop = run_module(
        model, vectors, measured, lengths, is_train=is_train, input_gradient=learns
    )

    def backprop(gradients: Outputs) -> Any:
        """Without a gradient for the topics, the encoder learns nothing."""
        gradient = network_backprop(gradients.scores)
        if learns and gradients.topics is not None:
            if model.attrs["regime"].neighbour_weight:
                # Only the neighbour loss shapes the topic vectors: the others overfit them.
                gradient[:, :width] = gradients.topics
            encoder_backprop(gradient)

    return Outputs(scores, vectors[:, :width]), backprop
