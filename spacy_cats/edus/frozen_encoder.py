"""Word vectors from a frozen Hugging Face encoder, over windows of wordpieces."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import regex
from thinc.api import Model
from thinc.types import Floats2d

from ..ml.encoders.frozen import FrozenEncoder
from ..ml.encoders.hub import Encoder
from ..ml.parts import get_part
from ..ml.windows import Windowing
from ..text.words import Passages
from .blocks import InStretches, Stretches, in_one_stretch

_MAX_WORD_CHARS = 40
_UNSPACED = (
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
    r"\u3000-\u303f\u30fc\uff00-\uffef]"
)
_JOINS_LEFT = regex.compile(rf"[-/.,;:!?%)\]}}”»…]+$|(?i:n't|'(s|d|m|re|ve|ll))$|{_UNSPACED}")
_JOINS_RIGHT = regex.compile(rf"[-/(\[{{“«¿¡$£]$|\w+'$|.*{_UNSPACED}$")


def running_text(words: list[str]) -> tuple[str, np.ndarray]:
    """Words as ordinary text, and where each starts in it.

    Only the words decide the spacing, so raw text and a treebank's tokens read alike.
    """
    parts, starts, length, joined = [], [], 0, True
    for word in words:
        word = word[:_MAX_WORD_CHARS].replace("’", "'")
        gap = "" if joined or _JOINS_LEFT.match(word) else " "
        parts.append(gap + word)
        starts.append(length + len(gap))
        length += len(parts[-1])
        joined = bool(_JOINS_RIGHT.match(word))
    return "".join(parts), np.array(starts)


@dataclass(frozen=True)
class Reading:
    windowing: Windowing
    across_sentences: bool


def build_frozen_words(
    *,
    name: str,
    width: int,
    layers: list[int],
    window: int = 190,
    margin: int = 20,
    across_sentences: bool = False,
) -> Model[list[Passages], Floats2d]:
    """Each word's first piece in `layers`. `window` and `margin` count pieces.

    With `across_sentences` the encoder reads the whole Doc, even where the pipe reads
    a sentence at a time. One cached pass then serves both ways of reading.
    """
    return Model(
        "spacy_cats.frozen_words",
        in_one_stretch,
        dims={"nO": width * len(layers)},
        attrs={
            "frozen": FrozenEncoder(name, layers, width),
            "reading": Reading(Windowing(window, margin), across_sentences),
            "stretches": InStretches(_stretches),
        },
    )


def _stretches(model: Model, texts: list[Passages]) -> Stretches:
    if not get_part(model, Reading).across_sentences:
        return _encoding(model, texts)
    texts = [passages for passages in texts if passages.ranges]
    firsts = np.cumsum([0, *(len(words) for words, _ in texts[:-1])])
    rows = np.concatenate([i + p.indices() for i, p in zip(firsts, texts, strict=True)])
    whole = _encoding(model, [Passages(words, [(0, len(words))]) for words, _ in texts])
    return lambda start, end: whole(rows[start], rows[end - 1] + 1)[rows[start:end] - rows[start]]


def _encoding(model: Model, texts: list[Passages]) -> Stretches:
    """Lays the windows over all passages, and runs those that a stretch needs."""
    frozen, windowing = get_part(model, FrozenEncoder), get_part(model, Reading).windowing
    loaded = frozen.load()
    passages = [running_text(words.texts(*span)) for words, ranges in texts for span in ranges]
    encodings = loaded.tokenizer.encode_batch([t for t, _ in passages], add_special_tokens=False)
    windows, wanted = [], []
    for (_, starts), encoding in zip(passages, encodings, strict=True):
        ids = encoding.ids or [loaded.padding]
        ends = np.array([end for _, end in encoding.offsets])
        firsts = np.searchsorted(ends, starts, "right").clip(max=len(ids) - 1)
        for window in windowing.over(0, len(ids)):
            low, high = np.searchsorted(firsts, [window.keep_start, window.keep_end])
            windows.append(ids[window.start : window.end])
            wanted.append(firsts[low:high] - window.start)

    bounds = np.cumsum([0, *map(len, wanted)])

    def stretch(start: int, end: int) -> Any:
        needed = range(np.searchsorted(bounds, start, "right") - 1, np.searchsorted(bounds, end))

        def compute(encoder: Encoder, indices: list[int]) -> list[np.ndarray]:
            chosen = [needed[i] for i in indices]
            rows = {
                i: states.numpy()[wanted[chosen[i]]]
                for i, states in encoder.run([windows[i] for i in chosen], frozen.layers)
            }
            return [rows[i] for i in range(len(indices))]

        keys = [np.concatenate([windows[i], [-1], wanted[i]]).tobytes() for i in needed]
        features = np.concatenate(frozen.features("words", keys, compute), dtype=np.float32)
        vectors: Any = features.reshape(-1, model.get_dim("nO"))[start - bounds[needed[0]] :]
        return model.ops.asarray2f(vectors[: end - start])

    return stretch
