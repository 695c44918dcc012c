"""Counts and places of a section's words and phrases: the ranker's input."""

import numpy as np
import torch

from ..text.words import consecutive
from .forms import CAPITAL, CONJUNCTION, FULL_STOP, PLURAL, QUESTION, SMALL, WORD
from .networks import CONTEXT, END, LINK, NAME, START, Evidence
from .phrases import LONGEST, Text, use_keys

_OPENING, _SAMPLE = 12, 96  # words, by which a stock title is chosen
_NEARBY = 300  # the least words before and after a section that it is compared with


def gather(
    text: Text, rates: np.ndarray, sections: np.ndarray, wholes: np.ndarray
) -> tuple[Evidence, np.ndarray, np.ndarray]:
    """`sections` and `wholes` are (n, 2) ranges of words: each section's, and its document's.

    Also returns a word for each term, and the index in `text` of each phrase.
    """
    starts, ends = sections.T
    sizes, totals = ends - starts, wholes[:, 1] - wholes[:, 0]
    before, after = starts - wholes[:, 0], wholes[:, 1] - ends
    rows, owners = _within(text.mentions, sections)
    places = text.mentions[rows]
    order, heads, terms = _group(use_keys(text.stems[places], owners))
    firsts, lasts = order[heads], order[np.append(heads, len(order))[1:] - 1]
    words, homes = places[firsts], owners[firsts]

    reach = sizes.clip(min=_NEARBY)
    marks = [wholes[:, 0], starts - np.minimum(reach, before), starts, ends]
    marks += [ends + np.minimum(reach, after), wholes[:, 1]]
    keys = use_keys(text.stems[words][:, None], np.stack(marks, 1)[homes])
    counts = np.diff(np.searchsorted(text.uses, keys))
    here, overall = counts[:, 2], counts.sum(1)
    written, spoken = rates[:, text.ids[words]]
    term_values = [
        *np.log1p([here, counts[:, 1], counts[:, 3], counts[:, :2].sum(1), overall]),
        here / overall,
        np.log(here / sizes[homes] * (totals[homes] + 1000) / overall) / 2,
        np.log1p(here * (np.log(here / sizes[homes]) - written).clip(min=0)) / 2,
        written / 4 + 2,
        spoken - written,
        text.ids[words] == 0,
        (places[lasts] - words) / sizes[homes],
        np.log(sizes[homes]) / 2 - 3,
    ]
    section_values = [before == 0, after == 0, before / totals, sizes / totals]
    section_values += [np.log(sizes) / 2 - 3, np.log(totals) / 2 - 4]

    def ids(at: np.ndarray) -> torch.Tensor:
        return torch.from_numpy(text.ids.take(at, mode="clip"))

    phrases, phrase_owners, phrase_values = _distinct_phrases(text, sections)
    spread = text.firsts[phrases, None] + np.arange(LONGEST)
    inside = spread < text.ends[phrases, None]
    flags = text.flags.take(spread, mode="clip") * inside
    phrase_values += [(flags & flag > 0).sum(1) / 2 for flag in (WORD, SMALL, CONJUNCTION, CAPITAL)]
    # A phrase's mentions follow each other, so its first and their number give them all.
    first, end = (np.searchsorted(text.mentions, at[phrases]) for at in (text.firsts, text.ends))
    shift = np.searchsorted(owners, np.arange(len(sections))) - np.searchsorted(
        text.mentions, starts
    )
    first, end = first + shift[phrase_owners], end + shift[phrase_owners]
    held = first[:, None] + np.arange(LONGEST)
    evidence = Evidence(
        section_values=_columns(section_values),
        openings=ids(np.minimum(starts[:, None] + np.arange(_OPENING), ends[:, None] - 1)),
        samples=ids(starts[:, None] + np.arange(_SAMPLE) * sizes[:, None] // _SAMPLE),
        mention_values=_columns(_mention_values(text, places, starts[owners], ends[owners])),
        mention_contexts=ids(places[:, None] + CONTEXT),
        mention_terms=torch.from_numpy(terms),
        term_values=_columns(term_values),
        term_words=ids(words),
        term_firsts=torch.from_numpy(firsts),
        term_sections=torch.from_numpy(homes),
        phrase_values=_columns(phrase_values),
        phrase_terms=torch.from_numpy(
            np.where(held < end[:, None], terms.take(held, mode="clip"), len(words))
        ),
        phrase_edges=torch.from_numpy(terms[np.stack([first, end - 1], 1)]),
        phrase_sections=torch.from_numpy(phrase_owners),
    )
    return evidence, words, phrases


def _mention_values(
    text: Text, places: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> list[np.ndarray]:
    stops = np.append(np.flatnonzero(text.flags & FULL_STOP), len(text.flags) - 1)
    sentences = np.searchsorted(stops, places)
    return [
        *text.tags[places].T,
        text.flags[places] & CAPITAL > 0,
        text.flags[stops[sentences]] & QUESTION > 0,
        sentences == np.searchsorted(stops, starts),
        np.log1p(places - starts) / 2 - 2,
        np.log(ends - places) / 2 - 2,
        (places - starts) / (ends - starts),
        20 / (20 + places - starts),
    ]


def _distinct_phrases(
    text: Text, sections: np.ndarray
) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
    """The soundest use of each phrase in each section, that section, and values of the phrase."""
    rows, owners = _within(text.firsts, sections)
    whole = text.ends[rows] <= sections[owners, 1]
    rows, owners = rows[whole], owners[whole]
    order, heads, groups = _group(use_keys(text.hashes[rows], owners))
    counts = np.bincount(groups)
    firsts, lasts = text.firsts[rows], text.ends[rows] - 1
    # Of uses that are about as sound, a small letter is the true spelling, and a plural reads best.
    merits = text.soundness[rows] - 0.2 * (text.flags[firsts] & CAPITAL > 0)
    merits += 0.3 * (text.flags[lasts] & PLURAL > 0)
    best = np.maximum.reduceat(((merits * 50).astype(np.int64) << 32 | rows)[order], heads)
    homes = owners[order[heads]]
    offsets = firsts[order[heads]] - sections[homes, 0]
    clues = [text.soundness[rows], text.tags[firsts - 1, LINK], text.tags[lasts, LINK]]
    clues += [text.tags[firsts - 1, START], text.tags[lasts, NAME], text.tags[firsts, END]]
    values = [np.bincount(groups, clue) / counts for clue in clues]
    values += [np.log(counts), np.log1p(offsets) / 2 - 2, counts == 1]
    return best & (2**32 - 1), homes, values


def _within(places: np.ndarray, ranges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The indices of the sorted `places` in one range after another, and the range of each."""
    lows, highs = np.searchsorted(places, ranges).T
    owners = np.repeat(np.arange(len(ranges)), highs - lows)
    return consecutive(lows, highs - lows), owners


def _group(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The order that sorts the keys, where each run of equals starts in it, and each key's run."""
    order = np.argsort(keys, kind="stable")
    new = np.diff(keys[order], prepend=-1) != 0
    groups = np.empty(len(keys), dtype=np.int64)
    groups[order] = np.cumsum(new) - 1
    return order, np.flatnonzero(new), groups


def _columns(values: list[np.ndarray]) -> torch.Tensor:
    return torch.from_numpy(np.array(values, dtype=np.float32)).T
