"""ToNy as a Thinc model."""

from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
import torch
from spacy.strings import StringStore
from thinc.api import Model, xp2torch
from thinc.types import Floats2d

from ..errors import check_shares, check_sizes
from ..ml.encoders.frozen import is_frozen
from ..ml.encoders.token_vectors import over_words
from ..ml.parts import get_part
from ..ml.torch_layer import TorchShim, run_on_encoder, shim_of
from ..ml.windows import Window, Windowing
from ..text.type_cache import TypeCache
from ..text.words import Passages
from .network import N_CHARS, Tagger

_EDGE = 6  # characters read at each end of a word
_PLAIN = str.maketrans("‘’", "''")


def build_tony(
    tok2vec: Model,
    *,
    width: int | None = None,
    char_width: int = 16,
    char_filters: int = 128,
    projection_width: int = 0,
    hidden_width: int = 100,
    depth: int = 1,
    dropout: float = 0.5,
    window: int = 200,
    margin: int = 20,
    hint_width: int = 0,
    lines: bool = False,
    plain: bool = False,
) -> Model[list[Passages], Floats2d]:
    """Tags the words of the passages. `window` and `margin` count words.

    `width` is that of `tok2vec`, if it does not state its own. With `char_filters`
    at 0 this is the paper's baseline. A `projection_width` goes beyond the paper:
    a hidden layer of that size comes between the vectors and the BiLSTM. With a
    `hint_width`, it also learns to predict that many of a teacher's inner states.
    With `lines`, a line that is not merely wrapped ends a span, as a blank line always does.
    With `plain`, it passes over markup, and no EDU is without a word.
    """
    check_sizes(char_width=char_width, hidden_width=hidden_width, depth=depth)
    check_sizes(char_filters=char_filters or None, projection_width=projection_width or None)
    check_sizes(hint_width=hint_width or None)
    check_shares(dropout=dropout)
    encoder = over_words(tok2vec, width)
    tagger = Tagger(
        encoder.get_dim("nO"),
        char_width=char_width,
        char_filters=char_filters,
        projection_width=projection_width,
        hidden_width=hidden_width,
        depth=depth,
        dropout=dropout,
        hint_width=hint_width,
    )
    return Model(
        "spacy_cats.tony",
        _forward,
        init=init_on_encoder,
        layers=[encoder],
        refs={"tok2vec": tok2vec},
        shims=[TorchShim(tagger)],
        attrs={"windowing": Windowing(window, margin), "lines": lines, "plain": plain},
    )


def init_on_encoder(model: Model, X: list[Passages], Y: None = None, *, prefix: str = "") -> None:
    """`prefix` leads the names under which the module keeps its input's mean and deviation."""
    (encoder,) = model.layers
    encoder.initialize(X=X)
    if is_frozen(encoder):  # a few of an encoder's dimensions dwarf the rest
        sample = [Passages(words, ranges[:20]) for words, ranges in X[:20]]
        vectors = xp2torch(encoder.predict(sample))
        if len(vectors) > 100:
            deviation, mean = torch.std_mean(vectors, dim=0)
            state = {f"{prefix}mean": mean, f"{prefix}deviation": deviation + 1e-6}
            shim_of(model).module.load_state_dict(state, strict=False)


def _spell(words: list[str]) -> list[bytes]:
    edges = (w if len(w) <= 2 * _EDGE else w[:_EDGE] + w[-_EDGE:] for w in words)
    padded = (f"\x02{word.translate(_PLAIN)}\x03".ljust(2 * _EDGE + 2, "\0") for word in edges)
    return [word.encode("utf-32-le") for word in padded]


_spellings = TypeCache(_spell, object)


def lay_out(model: Model, texts: list[Passages]) -> tuple[np.ndarray, list[Window]]:
    """The words of all passages in a row, and the BiLSTM's windows over them."""
    parts = [words.hashes[start:end] for words, ranges in texts for start, end in ranges]
    bounds, over = pairwise(accumulate(map(len, parts), initial=0)), get_part(model, Windowing).over
    return np.concatenate(parts), [window for each in bounds for window in over(*each)]


def spellings(orths: np.ndarray, strings: StringStore) -> tuple[np.ndarray, np.ndarray]:
    """The characters of each distinct word, and each word's row among those."""
    distinct, types = np.unique(orths, return_inverse=True)
    spelled = _spellings(distinct, strings).tolist()
    chars = np.frombuffer(b"".join(spelled), "<u4").reshape(len(spelled), -1) % N_CHARS
    return chars.astype(np.int64), types


def _forward(model: Model, texts: list[Passages], is_train: bool) -> tuple[Any, Callable]:
    orths, windows = lay_out(model, texts)
    chars, types = spellings(orths, texts[0].words.strings)
    (logits,), backprop = run_on_encoder(model, texts, chars, types, windows, is_train=is_train)
    return logits, backprop
