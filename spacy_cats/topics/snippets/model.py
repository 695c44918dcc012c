"""The topic architectures as Thinc models: a sentence encoder under a snippet network."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Model, to_numpy
from thinc.types import Floats1d, Floats2d

from ...errors import CatsError, check_shares, check_sizes
from ...ml.torch_layer import TorchShim, run_on_encoder
from ...ml.transformer import Transformer
from ...text.words import Passages
from ..cuts import chances
from ..encoders import columns_of
from ..model import Learner, Scores, Text, TopicModel, init_layers
from ..stored.comparing import ComparingTransformer
from .network import SentenceBiLSTM, SentenceTransformer, SnippetNetwork
from .relative_network import RelativeTransformer
from .windows import average, paragraph_breaks, slide


class Batch(NamedTuple):
    texts: list[Passages]  # a passage is a sentence
    snippets: np.ndarray  # (snippets, size): sentences, numbered through all texts
    breaks: np.ndarray  # (snippets, size)


class Outputs(NamedTuple):
    odds: Floats2d  # (snippets, size)
    coherence: Floats1d  # (snippets,)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How snippets are made, and which losses train on them."""

    snippet_size: int
    stride: int
    coherence: bool = False
    margin: float = 1.0
    p1: float = 0.5
    p2: float = 0.5
    coherence_share: float = 1.0
    coherence_weight: float = 1.0
    training_overlap: bool = True

    def __post_init__(self) -> None:
        check_sizes(snippet_size=self.snippet_size, stride=self.stride)
        check_shares(p1=self.p1, p2=self.p2, coherence_share=self.coherence_share)
        if self.snippet_size < max(2, self.stride):
            raise CatsError(
                f"snippet_size is {self.snippet_size}, but must be at least 2, and at "
                f"least the stride ({self.stride})."
            )


class SnippetModel(TopicModel):
    lines = False
    trainable = True

    def __init__(self, name: str, forward: Callable, settings: Settings, **parts: Any) -> None:
        super().__init__(f"spacy_cats.{name}", forward, init=init_layers, **parts)
        self.settings, self.coherence = settings, settings.coherence

    def batch(self, texts: list[Text], stride: int) -> tuple[Batch, np.ndarray]:
        """The snippets of these texts, and the text of each."""
        lengths = [len(text.gaps) for text in texts]
        snippets, owners = slide(lengths, self.settings.snippet_size, stride)
        passages = [text.passages for text in texts]
        breaks = [paragraph_breaks(words, np.array(ranges)[:, 0]) for words, ranges in passages]
        return Batch(passages, snippets, np.concatenate(breaks)[snippets]), owners

    def score(self, texts: list[Text]) -> list[Scores]:
        batch, owners = self.batch(texts, self.settings.stride)
        odds, coherence = map(to_numpy, self.predict(batch))
        means = average(chances(odds.astype(float)), batch.snippets)
        starts = np.split(means, np.cumsum([len(text.gaps) for text in texts])[:-1])
        return [
            Scores(each, coherence=value if self.coherence else None)
            for each, value in zip(starts, average(coherence, owners).tolist(), strict=True)
        ]

    def learner(self) -> Learner:
        from .learning import SnippetLearner

        if not self.trainable:
            raise CatsError(
                "A Blend, or a CATS.v1 with a neighbour_weight or pk_weight as en_v1 had, opens "
                'but learns no more. Fine-tune pretrained="en", or train a CATS.v3.'
            )
        return SnippetLearner(self)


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
) -> SnippetModel:
    """The defaults are the paper's. From `pre_norm` on, the settings go beyond it.

    `neighbour_weight`, `pk_weight` and `pk_window` stand only in saved pipelines.
    """
    check_shares(input_dropout=input_dropout)
    check_sizes(similarity_width=similarity_width or None)
    if relative_positions and similarity_width:
        raise CatsError(
            "similarity_width brings relative positions of its own. Set relative_positions "
            "to false, or similarity_width to 0."
        )
    settings = Settings(
        snippet_size=snippet_size,
        stride=stride,
        coherence=coherence,
        margin=margin,
        p1=p1,
        p2=p2,
        coherence_share=coherence_share,
        coherence_weight=coherence_weight,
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
    model = _assemble(encoder, network, settings)
    model.trainable = not (neighbour_weight or pk_weight)
    return model


def build_hierarchical_bilstm(
    encoder: Model,
    *,
    hidden_width: int = 256,
    depth: int = 2,
    dropout: float = 0.0,
    snippet_size: int = 512,
) -> SnippetModel:
    """Koshorek et al. (2018). A document of up to `snippet_size` sentences is read whole."""
    check_sizes(hidden_width=hidden_width, depth=depth)
    check_shares(dropout=dropout)
    network = SentenceBiLSTM(
        encoder.get_dim("nO"), hidden_width=hidden_width, depth=depth, dropout=dropout
    )
    return _assemble(
        encoder, network, Settings(snippet_size=snippet_size, stride=snippet_size // 2)
    )


def _assemble(encoder: Model, network: SnippetNetwork, settings: Settings) -> SnippetModel:
    return SnippetModel("topics", _forward, settings, layers=[encoder], shims=[TorchShim(network)])


def _forward(model: Model, batch: Batch, is_train: bool) -> tuple[Outputs, Callable]:
    """Either gradient may be None."""
    outputs, backprop = run_on_encoder(model, *batch, is_train=is_train)
    return Outputs(*outputs), lambda gradients: backprop(*gradients)
