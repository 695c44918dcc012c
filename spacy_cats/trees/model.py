"""The discourse parser as a Thinc model."""

from collections.abc import Callable, Iterator
from itertools import accumulate, groupby
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Model, to_numpy

from ..edus import blocks
from ..edus.model import init_on_encoder
from ..errors import CatsError, check_shares, check_sizes
from ..ml.encoders.token_vectors import over_words
from ..ml.parts import Labels, get_part
from ..ml.torch_layer import TorchShim, run_module, run_on_encoder
from ..text.words import Passages
from . import parsing
from .network import Parser
from .parsing import Lesson, Reading
from .runs import PARAGRAPH, Run
from .units import Units


class Text(NamedTuple):
    """What the model reads of one Doc. To train, it has a tree and a lesson for each run."""

    units: Units
    runs: list[Run]
    lessons: list[tuple[np.ndarray, Lesson]] | None = None


class Parsed(NamedTuple):
    nodes: np.ndarray  # (nodes, 3): the start, split and end among the Doc's units
    probabilities: np.ndarray  # (nodes, labels)
    scores: np.ndarray  # (spans, 2) of the run, or none for a join


def build_chart_parser(
    tok2vec: Model,
    *,
    width: int | None = None,
    projection_width: int = 256,
    hidden_width: int = 128,
    span_width: int = 64,
    dropout: float = 0.3,
    max_units: int = 256,
    max_labels: int = 128,
) -> Model[list[Text], Any]:
    """Finds the tree whose spans score highest, and labels its nodes.

    `width` is that of `tok2vec`, if it does not state its own. A text of over `max_units` EDUs is
    first split at its headings and paragraphs. The labels are those of the training data.
    There is room for `max_labels` pairs of a relation and a nuclearity.
    """
    sizes = {"projection_width": projection_width, "hidden_width": hidden_width}
    sizes |= {"span_width": span_width, "max_labels": max_labels}
    check_sizes(max_units=max_units, **sizes)
    check_shares(dropout=dropout)
    encoder = over_words(tok2vec, width)
    return Model(
        "spacy_cats.chart_parser",
        _forward,
        init=_init,
        layers=[encoder],
        refs={"tok2vec": tok2vec},
        shims=[TorchShim(Parser(encoder.get_dim("nO"), dropout=dropout, **sizes), small=True)],
        attrs={"labels": Labels(max_labels), "max_units": max_units},
    )


def _init(model: Model, X: list[Passages], Y: None = None) -> None:
    init_on_encoder(model, X, prefix="encoder.")


def _reading(units: Units, run: Run, first_word: int, nodes: np.ndarray | None = None) -> Reading:
    gaps = np.append(units.gaps[run.start : run.end + 1], PARAGRAPH)[: run.end - run.start + 1]
    if run.join:
        nodes = np.array([[0, run.join[1] - run.start, run.end - run.start]])
    return Reading(units.ranges[run.start : run.end] + first_word, gaps, nodes)


def _forward(model: Model, texts: list[Text], is_train: bool) -> tuple[Any, Callable]:
    """In training the output is the loss. Otherwise it has a list for each text, by run."""
    words = [text.units.words for text in texts]
    passages = [Passages(each, [(0, len(each))] if len(each) else []) for each in words]
    placed = list(zip(texts, accumulate(map(len, words), initial=0), strict=False))
    if not is_train:
        readings = [_reading(text.units, run, at) for text, at in placed for run in text.runs]
        found = dict(_parse(model, passages, readings))
        results = map(found.__getitem__, range(len(readings)))
        return [[_place(run, *next(results)) for run in text.runs] for text in texts], lambda _: []
    readings, lessons = [], []
    for text, at in placed:
        for run, (nodes, lesson) in zip(text.runs, text.lessons or (), strict=True):
            readings.append(_reading(text.units, run, at, nodes))
            lessons.append(lesson)
    (loss,), backprop = run_on_encoder(
        model, passages, parsing.loss, readings, lessons, is_train=True
    )
    return loss, backprop


def _parse(
    model: Model, passages: list[Passages], readings: list[Reading]
) -> Iterator[tuple[int, list[np.ndarray]]]:
    """The results by the reading's index. Only a block of words has vectors at a time."""
    if not (n_labels := len(get_part(model, Labels).names)):
        raise CatsError("This parser knows no relations yet. Train it on trees with `spacy train`.")
    vectors = blocks.stretches(model.layers[0], passages)
    firsts = [int(reading.ranges.min()) for reading in readings]
    order = sorted(range(len(readings)), key=firsts.__getitem__)
    for _, group in groupby(order, key=lambda i: firsts[i] // blocks.BLOCK_WORDS):
        block = list(group)
        start, end = firsts[block[0]], max(int(readings[i].ranges.max()) for i in block)
        moved = [readings[i]._replace(ranges=readings[i].ranges - start) for i in block]
        inputs = vectors(start, end), parsing.parse, moved, n_labels
        outputs = list(map(to_numpy, run_module(model, *inputs, is_train=False)[0]))
        yield from ((i, outputs[3 * at : 3 * at + 3]) for at, i in enumerate(block))


def _place(run: Run, nodes: np.ndarray, probabilities: np.ndarray, scores: np.ndarray) -> Parsed:
    placed = np.array([run.join]) if run.join else nodes.astype(np.int64) + run.start
    return Parsed(placed, probabilities, scores)
