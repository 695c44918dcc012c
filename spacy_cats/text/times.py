"""When the words of a transcript were said, and by whom."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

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


class Cues:
    """A Doc that is no transcript has none."""

    def __init__(self, doc: Doc) -> None:
        self.parts, said = groups.parts(doc, groups.CUES), groups.attrs(doc, groups.CUES)
        self.starts: Sequence[float] = said.get("starts", ())
        self.ends: Sequence[float] = said.get("ends", ())
        self.speakers: Sequence[str | None] = said.get("speakers", ())
        self.times = cue_times(doc)
        self.timed = self.times is not None
        self._firsts = np.array([*(cue.start for cue in self.parts), len(doc)])

    @cached_property
    def turns(self) -> list[groups.Part]:
        """The runs of cues with one speaker, whose name is their label."""
        said = groupby(zip(self.parts, self.speakers, strict=False), lambda pair: pair[1])
        runs = ((name or "", [cue for cue, _ in run]) for name, run in said)
        return [
            run[0]._replace(end=run[-1].end, end_char=run[-1].end_char, label=name)
            for name, run in runs
        ]

    def holding(self, tokens: Sequence[int]) -> np.ndarray:
        """The index of each token's cue. The Doc's length is past the last."""
        return (np.searchsorted(self._firsts, tokens, "right") - 1).clip(min=0)

    def nearest(self, tokens: Sequence[int] | np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each cue's first token, and for each of these tokens the cue that starts nearest."""
        firsts = np.append(0, self._firsts[1:-1])
        return firsts, np.searchsorted((firsts[:-1] + firsts[1:]) / 2, tokens)

    def times_at(self, tokens: Sequence[int]) -> list[float | None]:
        """The start of each token's cue, or an estimate if that was long before.

        The Doc's length stands for the end of the last cue.
        """
        if (starts := self.times) is None:
            return [None] * len(tokens)
        lengths = np.minimum(self.ends, starts[1:]) - starts[:-1]
        paces = np.append(lengths / np.diff(self._firsts).clip(min=1), 0)
        held = self.holding(tokens)
        delays = (tokens - self._firsts[held]) * paces[held]
        return (starts[held] + np.where(delays > _NEAR, delays.round(), 0)).tolist()


def clock(seconds: float) -> str:
    """As 1:05 or 1:02:05."""
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )
