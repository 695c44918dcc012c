"""Layers that give a vector for each word of the passages, for either pipe."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from ...errors import CatsError, check_sizes
from ...text.words import Passages
from ..parts import is_ours

WordVectors = Model[list[Passages], Floats2d]


def build_spacy_vectors(*, width: int) -> WordVectors:
    """The pipeline's own word vectors, frozen. A word with none tries lower case."""
    check_sizes(width=width)
    return Model("spacy_cats.spacy_vectors", _vectors_forward, dims={"nO": width})


def _vectors_forward(model: Model, texts: list[Passages], is_train: bool) -> tuple[Any, Callable]:
    vectors, width = texts[0].words.doc.vocab.vectors, model.get_dim("nO")
    if vectors.shape[1] != width or not vectors.shape[0]:
        raise CatsError(
            f"This model reads word vectors of width {width}, but the pipeline's table has "
            f"the shape {vectors.shape}. Set paths.vectors, to en_core_web_lg for example."
        )
    keys = np.concatenate(
        [p.words.doc.to_array(["ORTH", "LOWER"])[p.words.tokens[p.indices()]] for p in texts]
    )
    _, firsts, inverse = np.unique(keys[:, 0], return_index=True, return_inverse=True)
    types = keys[firsts]
    ops: Any = model.ops
    if vectors.mode == "floret":
        table = vectors.get_batch(types[:, 0])
    else:
        find = vectors.key2row.get
        rows = np.array([find(orth, find(lower, -1)) for orth, lower in types.tolist()])
        table = ops.asarray2f(vectors.data[rows]) * ops.asarray(rows[:, None] >= 0)
    return ops.asarray2f(table)[inverse.ravel()], lambda gradient: []


def over_words(tok2vec: Model, width: int | None, *, apart: bool = False) -> WordVectors:
    """Fits any of spaCy's token-to-vector layers, or a listener, into a slot of ours.

    With `apart`, the layer reads each passage as a Doc of its own.
    """
    width = width or tok2vec.maybe_get_dim("nO")
    if width is None:
        raise CatsError(f"Set width to that of the vectors that {tok2vec.name} gives.")
    if is_ours(tok2vec):
        return tok2vec
    return Model(
        "spacy_cats.over_words",
        partial(_foreign_forward, apart),
        init=partial(_foreign_init, apart),
        layers=[tok2vec],
        dims={"nO": width},
    )


def _docs_and_rows(apart: bool, texts: list[Passages]) -> list[tuple[Doc, np.ndarray]]:
    if not apart:
        return [
            (
                p.words.doc,
                p.words.tokens[p.indices()],
            )
            for p in texts
        ]
    return [
        (
            Doc(
                words.doc.vocab,
                words.texts(start, end),
                [*words.spaced[start + 1 : end], False],
            ),
            np.arange(end - start),
        )
        for words, ranges in texts
        for start, end in ranges
    ]


def _foreign_init(apart: bool, model: Model, X: list[Passages], Y: None = None) -> None:
    model.layers[0].initialize(X=[doc for doc, _ in _docs_and_rows(apart, X[:2])[:10]])


def _foreign_forward(
    apart: bool, model: Model, texts: list[Passages], is_train: bool
) -> tuple[Any, Callable]:
    docs, rows = zip(*_docs_and_rows(apart, texts), strict=True)
    outputs, backprop = model.layers[0](list(docs), is_train)
    vectors = model.ops.xp.concatenate([y[r] for y, r in zip(outputs, rows, strict=True)])
    if vectors.shape[1] != model.get_dim("nO"):
        raise CatsError(
            f"width is {model.get_dim('nO')}, but the encoder gives {vectors.shape[1]}."
        )

    def backprop_rows(gradient: Floats2d) -> list[Any]:
        gradients, start = [model.ops.alloc2f(*y.shape) for y in outputs], 0
        for full, wanted in zip(gradients, rows, strict=True):
            full[wanted] = gradient[start : start + len(wanted)]
            start += len(wanted)
        backprop(gradients)
        return []

    return vectors, backprop_rows
