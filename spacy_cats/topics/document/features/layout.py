"""How each sentence looks, and where it stands on the page and in the text."""

import numpy as np

from ....text import word_kinds as kind
from ....text.sentences import BLANK_LINE, LINE, SPACE
from ....text.words import Words

_SHARES = np.array([kind.UPPER, kind.CAPITALS, kind.DIGIT, kind.LOWER, kind.RULE, kind.STOP])
_FIRST = np.array([kind.UPPER, kind.LOWER, kind.DIGIT, kind.BULLET, kind.NUMBERING, kind.RULE])
_LAST = np.array([kind.STOP | kind.DOTTED, kind.COMMA, kind.DIGIT, kind.RULE, kind.CLOSER])
N_FEATURES = len(_SHARES) + len(_FIRST) + len(_LAST) + 22


def describe(
    words: Words, order: np.ndarray, lengths: np.ndarray, gaps: np.ndarray, stems: np.ndarray
) -> list[np.ndarray]:
    """Rows of features. `order` lists the words of all sentences, and `stems` their stems."""
    n, kinds, ends = len(lengths), kind.word_kinds(words)[order], lengths.cumsum()
    firsts, here = ends - lengths, np.arange(n)
    shares = np.add.reduceat(kinds & _SHARES[:, None] > 0, firsts, axis=1, dtype=np.int32) / lengths
    last = kinds[ends - 1] & _LAST[:, None] > 0

    # In a text with no blank line, its lines are its paragraphs.
    gaps = gaps if (gaps == BLANK_LINE).any() else gaps * BLANK_LINE
    after, broken = np.append(gaps[1:], SPACE), gaps != SPACE
    line = broken.cumsum()
    line_sentences, line_words = np.bincount(line)[line], np.bincount(line, lengths)[line]
    alone = (line_sentences == 1) & broken.any()
    # A page header comes again and again, with another number.
    _, which, counts = np.unique(
        np.add.reduceat(stems, firsts), return_inverse=True, return_counts=True
    )
    whole_text = [broken.any(), np.sqrt(broken.mean()), (alone & ~last[0]).mean() ** 0.5]
    whole_text += [last[0].mean(), np.log(n) / 2 - 2, np.log(ends[-1] / n) - 3]
    return [
        *2 * shares,
        *(kinds[firsts] & _FIRST[:, None] > 0),
        *last,
        *2 * np.array([gaps == LINE, gaps == BLANK_LINE, after == LINE, after == BLANK_LINE]),
        2 * alone,
        2 * (alone & ~last[:2].any(0) & (lengths < 16)),
        np.log(lengths) - 3,
        (np.log(line_words) - 4) * broken.any() / 2,
        np.log(line_sentences) * broken.any() / 2,
        np.log(counts[which]).clip(max=2) * alone,
        np.log(firsts + 20) / 2 - 3,
        np.log(ends[-1] - firsts + 20) / 2 - 3,
        2 * firsts / ends[-1] - 1,
        2 / (1 + here),
        2 / (n - here),
        np.full(n, np.log(ends[-1]) / 2 - 3.5),
        *np.repeat(np.array(whole_text)[:, None], n, axis=1),
    ]
