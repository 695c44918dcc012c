"""What the pipe asks of a topic model, whatever its design."""

from typing import NamedTuple, Protocol

import numpy as np

from ..text.words import Passages
from .gold import Gold
from .losses import CoherenceStep


class Text(NamedTuple):
    passages: Passages  # a passage is a sentence
    gaps: np.ndarray  # what stands before each: see `gaps_before`


class Scores(NamedTuple):
    """Probabilities, one a sentence. A model leaves out those that it does not know."""

    starts: np.ndarray  # that a section starts
    main: np.ndarray | None = None  # that it is a main section, if one does
    headings: np.ndarray | None = None  # that the sentence is a heading
    coherence: float | None = None  # of the whole text, on no fixed scale


class Steps(Protocol):
    """Predicts and learns with one model."""

    lines: bool  # whether it reads lines and headings, or only prose
    coherence: bool  # whether it has a second loss

    def score(self, texts: list[Text]) -> list[Scores]: ...

    def backprop_segmentation(self, texts: list[Text], golds: list[Gold]) -> float: ...

    def backprop_coherence(self, texts: list[Text]) -> CoherenceStep: ...
