"""When the words of a transcript were said."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from .. import groups

_NEAR = 15  # seconds


def cue_times(doc: Doc) -> np.ndarray | None:
    """Each cue's start and then the last one's end, never falling. None with no cues."""
    cues = doc.spans.get(groups.CUES)
    if not cues or len(cues.attrs.get("starts", ())) != len(cues):
        return None
    return np.maximum.accumulate([*cues.attrs["starts"], max(cues.attrs["ends"])], dtype=float)


def nearest_cues(doc: Doc, tokens: Sequence[int] | np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each cue's first token, and for each of these tokens the cue that starts nearest to it."""
    firsts = np.array([cue.start for cue in doc.spans[groups.CUES]])
    firsts[0] = 0
    return firsts, np.searchsorted((firsts[:-1] + firsts[1:]) / 2, tokens)


def times_at(doc: Doc, tokens: Sequence[int]) -> list[float | None]:
    """The start of each token's cue, or an estimate if that was long before. None with no cues.

    The Doc's length stands for the end of the last cue.
    """
    starts = cue_times(doc)
    if starts is None:
        return [None] * len(tokens)
    cues = doc.spans[groups.CUES]
    firsts = np.array([*(cue.start for cue in cues), len(doc)])
    lengths = np.minimum(cues.attrs["ends"], starts[1:]) - starts[:-1]
    paces = np.append(lengths / np.diff(firsts).clip(min=1), 0)
    held = (np.searchsorted(firsts, tokens, "right") - 1).clip(min=0)
    delays = (tokens - firsts[held]) * paces[held]
    return (starts[held] + np.where(delays > _NEAR, delays.round(), 0)).tolist()


def clock(seconds: float) -> str:
    """As 1:05 or 1:02:05."""
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )
