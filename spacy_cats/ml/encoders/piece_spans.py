"""Windows counted in wordpieces, for encoders that spacy-transformers runs."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from spacy.tokens import Doc, Span

from ..windows import Windowing
from .hub import load_tokenizer


def make_piece_windows(
    *, name: str, window: int = 190, margin: int = 20
) -> Callable[[Iterable[Doc]], list[list[Span]]]:
    """A `get_spans` whose spans never outgrow the encoder, so no token is dropped."""
    return partial(_piece_windows, name, Windowing(window, margin))


def _piece_windows(name: str, windowing: Windowing, docs: Iterable[Doc]) -> list[list[Span]]:
    spans = []
    for doc in docs:
        encoding = load_tokenizer(name).encode(doc.text, add_special_tokens=False)
        ends = [end - 1 for _, end in encoding.offsets]
        tokens = (np.searchsorted(doc.to_array("IDX"), ends, "right") - 1).clip(0).tolist()
        # A token that reaches past a window is left to the next one that it starts in.
        tokens.append(len(doc))
        bounds = {
            (tokens[w.start], max(tokens[w.end], tokens[w.start] + 1))
            for w in windowing.over(0, len(ends))
        }
        spans.append([doc[start:end] for start, end in sorted(bounds)])
    return spans
