"""The phrases of a text that could stand as titles."""

from typing import NamedTuple

import numpy as np
import torch

from ..ml.threads import one_core
from .forms import CONJUNCTION, SMALL, USABLE, WORD
from .networks import END, LINK, START, Tagger

LONGEST = 7  # tokens in a phrase
_DOUBTFUL = 0.3  # the least chance of being well formed
_BLOCK = 4096  # words tagged at once


class Text(NamedTuple):
    """Arrays over a text's words, and over its phrases in order of their first words."""

    ids: np.ndarray
    stems: np.ndarray
    flags: np.ndarray
    tags: np.ndarray
    mentions: np.ndarray  # the words that carry a phrase's meaning
    uses: np.ndarray  # `use_keys` of all words, sorted
    firsts: np.ndarray
    ends: np.ndarray
    soundness: np.ndarray  # the chance that the phrase is well formed
    hashes: np.ndarray  # alike for phrases of the same stems


def use_keys(stems: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Numbers that sort by stem and then by place."""
    return stems.astype(np.int64) << 32 | places


def tag(tagger: Tagger, forms: np.ndarray) -> np.ndarray:
    padded = torch.from_numpy(np.pad(forms, ((tagger.reach, tagger.reach), (0, 0))))
    starts = range(0, len(forms), _BLOCK)
    with torch.inference_mode(), one_core():
        odds = [tagger(padded[start : start + _BLOCK + 2 * tagger.reach]) for start in starts]
        return torch.cat(odds).sigmoid().numpy() if odds else np.zeros((0, 4), np.float32)


def find_phrases(
    ids: np.ndarray, stems: np.ndarray, flags: np.ndarray, tags: np.ndarray, breaks: np.ndarray
) -> Text:
    """No phrase holds a word that is not USABLE, or runs on into one that `breaks` marks."""
    usable = flags & USABLE > 0
    meaningful = usable & (flags & (WORD | SMALL | CONJUNCTION) == WORD)
    links = tags[:, LINK] * np.append(usable[1:] & ~breaks[1:], False)
    closes = tags[:, END] * meaningful
    firsts = lasts = np.flatnonzero((tags[:, START] > _DOUBTFUL) & meaningful)
    chances, hashes = tags[firsts, START], stems[firsts].astype(np.int64)
    found, inside = [], np.zeros(len(ids) + 1, dtype=np.int64)
    for _ in range(LONGEST):
        soundness = chances * closes[lasts]
        kept = soundness > _DOUBTFUL
        found.append((firsts[kept], lasts[kept] + 1, soundness[kept], hashes[kept]))
        inside[firsts[kept]] += 1
        inside[lasts[kept] + 1] -= 1
        chances = chances * links[lasts]
        kept = chances > _DOUBTFUL
        firsts, lasts, chances = firsts[kept], lasts[kept] + 1, chances[kept]
        hashes = (hashes[kept] * 1_000_003 + stems[lasts]) % (2**31 - 1)
    columns = list(map(np.concatenate, zip(*found, strict=True)))
    order = np.argsort(columns[0], kind="stable")
    mentions = np.flatnonzero((inside.cumsum()[:-1] > 0) & meaningful)
    uses = np.sort(use_keys(stems, np.arange(len(ids))))
    return Text(ids, stems, flags, tags, mentions, uses, *(each[order] for each in columns))
