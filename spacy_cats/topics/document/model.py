"""CATS over whole documents, with two levels of section and with headings."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Model, to_numpy
from thinc.types import Floats2d

from ...errors import CatsError, check_shares, check_sizes
from ...ml.encoders.frozen import is_frozen
from ...ml.torch_layer import TorchShim, run_module
from ..cuts import chances
from ..encoders import columns_of
from ..model import Learner, Scores, Text, TopicModel, init_layers
from ..structure import ornaments
from . import features
from .network import COHERENCE, HEADING, MAIN, START, DocumentTransformer
from .peaks import into_peaks, toward_usual_count, with_cohesion

Sections = tuple[np.ndarray, np.ndarray]  # the `starts` and `main` of Scores


class Outputs(NamedTuple):
    scores: Floats2d  # (sentences, OUTPUTS), as DocumentTransformer gives them
    topics: Floats2d  # (sentences, width), the encoder's topic columns


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Those that are no sizes of the network. See `build_document_cats`."""

    count_pull: float
    repetition_share: float
    snippet_size: int
    margin: float
    p1: float
    p2: float
    coherence_share: float
    coherence_weight: float
    neighbour_weight: float
    window_weight: float


class DocumentModel(TopicModel):
    looks_past_ornaments = True

    def __init__(
        self, encoder: Model, shim: TorchShim, settings: Settings, *, lines: bool, coherence: bool
    ) -> None:
        name = "spacy_cats.document_topics"
        super().__init__(name, _forward, init=init_layers, layers=[encoder], shims=[shim])
        self.settings, self.lines, self.coherence = settings, lines, coherence
        self.sections: Callable[[np.ndarray, Text], Sections] = partial(_sections, settings)

    def score(self, texts: list[Text]) -> list[Scores]:
        outputs = to_numpy(self.predict(texts).scores).astype(float)
        ends = np.cumsum([len(text.gaps) for text in texts])
        return list(map(self._read, np.split(outputs, ends[:-1]), texts))

    def _read(self, rows: np.ndarray, text: Text) -> Scores:
        return Scores(
            *self.sections(rows, text),
            self._headings(rows, text) if self.lines else None,
            float(rows[:, COHERENCE].mean()) if self.coherence else None,
        )

    def _headings(self, rows: np.ndarray, text: Text) -> np.ndarray:
        """Lines such as "* * *" cast doubt on headings, so a reading without them counts too."""
        odds = rows[:, HEADING].copy()
        if self.looks_past_ornaments and 0 < (kept := ~ornaments(text)).sum() < len(kept):
            bare = to_numpy(self.predict([text.only(kept)]).scores)
            odds[kept] = (odds[kept] + bare[:, HEADING]) / 2
        return chances(odds)

    def learner(self) -> Learner:
        from .learning import DocumentLearner

        return DocumentLearner(self)


def _sections(settings: Settings, rows: np.ndarray, text: Text) -> Sections:
    n_words = sum(end - start for start, end in text.passages.ranges)
    starts = chances(toward_usual_count(rows[:, START], n_words, settings.count_pull))
    starts = with_cohesion(starts, text.passages, settings.repetition_share)
    return into_peaks(starts), chances(rows[:, MAIN])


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
    count_pull: float = 0.0,
    repetition_share: float = 0.0,
    coherence: bool = True,
    snippet_size: int = 32,
    margin: float = 1.0,
    p1: float = 0.5,
    p2: float = 0.5,
    coherence_share: float = 0.05,
    coherence_weight: float = 0.02,
    neighbour_weight: float = 0.1,
    window_weight: float = 1.0,
) -> DocumentModel:
    """Each layer looks `reach` sentences each way.

    With `lines`, a line that is not merely wrapped ends a sentence, and headings are found.
    `count_pull` draws the number of sections toward the usual one for the text's length.
    `repetition_share` is the most say that repeated words get in where long sections start.
    `window_weight` scales the loss on whether a section starts near a sentence.
    The coherence loss runs on snippets that make up `coherence_share` of each batch.
    """
    check_sizes(width=width, depth=depth, n_heads=n_heads, hidden_width=hidden_width)
    check_sizes(reach=reach, snippet_size=snippet_size)
    check_shares(dropout=dropout, input_dropout=input_dropout, count_pull=count_pull)
    check_shares(p1=p1, p2=p2, coherence_share=coherence_share, repetition_share=repetition_share)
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
    settings = Settings(
        count_pull=count_pull,
        repetition_share=repetition_share,
        snippet_size=snippet_size,
        margin=margin,
        p1=p1,
        p2=p2,
        coherence_share=coherence_share,
        coherence_weight=coherence_weight,
        neighbour_weight=neighbour_weight,
        window_weight=window_weight,
    )
    shim = TorchShim(network, small=True)
    return DocumentModel(encoder, shim, settings, lines=lines, coherence=coherence)


def _forward(model: DocumentModel, texts: list[Text], is_train: bool) -> tuple[Outputs, Callable]:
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
            if model.settings.neighbour_weight:
                # Only the neighbour loss shapes the topic vectors: the others overfit them.
                gradient[:, :width] = gradients.topics
            encoder_backprop(gradient)

    return Outputs(scores, vectors[:, :width]), backprop
