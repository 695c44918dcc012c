"""What the pipe asks of a topic model, whatever its design."""

from itertools import compress
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np
from thinc.api import Model

from ..text.words import Passages

if TYPE_CHECKING:
    from .gold import Gold
    from .losses import CoherenceStep


class Text(NamedTuple):
    passages: Passages  # a passage is a sentence
    gaps: np.ndarray  # what stands before each: see `gaps_before`

    def only(self, kept: np.ndarray) -> "Text":
        words, ranges = self.passages
        return Text(Passages(words, list(compress(ranges, kept))), self.gaps[kept])


class Scores(NamedTuple):
    """Probabilities, one a sentence. A model leaves out those that it does not know."""

    starts: np.ndarray  # that a section starts
    main: np.ndarray | None = None  # that it is a main section, if one does
    headings: np.ndarray | None = None  # that the sentence is a heading
    coherence: float | None = None  # of the whole text, on no fixed scale


class Learner(Protocol):
    """Backpropagates a model's two losses."""

    def segmentation(self, texts: list[Text], golds: list["Gold"]) -> float: ...

    def coherence(self, texts: list[Text]) -> "CoherenceStep": ...


class TopicModel(Model):
    """A Thinc model that scores sentences."""

    lines: bool  # whether it reads lines and headings, or only prose
    coherence: bool  # whether it has a second loss

    def score(self, texts: list[Text]) -> list[Scores]:
        raise NotImplementedError

    def learner(self) -> Learner:
        raise NotImplementedError


def init_layers(model: Model, X: list[Passages], Y: None = None) -> None:
    for layer in model.layers:
        layer.initialize(X=X)
