"""GraphSeg (Glavaš, Nanni and Ponzetto 2016): unsupervised, from word vectors alone."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment
from spacy.language import Language
from spacy.tokens import Doc
from wordfreq import word_frequency

from spacy_cats.training.scoring import metrics

RAREST = 1e-8  # the frequency of a word that the table lacks
PERCENTILES = (40, 50, 55, 60, 65, 70, 75, 80, 84, 87, 90, 92, 94, 96, 98, 99)  # thresholds to try
MIN_SIZES = (2, 3, 4, 6, 9)  # to try, where the true one is not given

Word = tuple[np.ndarray, float]  # its unit vector and its information content


class Measure(NamedTuple):
    reach: int  # sentences further apart than this are not compared
    power: int  # to which each cosine is raised


PLAIN = Measure(reach=50, power=1)
# One chance edge is enough to join two segments. Most are between far sentences or weak matches.
SHARPENED = Measure(reach=5, power=3)


def relatedness(
    docs: Sequence[Doc], nlp: Language, measure: Measure = SHARPENED
) -> list[np.ndarray]:
    """A matrix over each Doc's sentences. `nlp` has the vectors and the stop words.

    Two sentences' content words are matched one to one. Each match counts its cosine times the
    lesser information content, which comes from wordfreq's table for the language.
    """
    known = cache(partial(_word, nlp))
    texts = ([[t.text for t in sentence] for sentence in doc.sents] for doc in docs)
    return [_matrix([list(filter(None, map(known, s))) for s in text], measure) for text in texts]


def _word(nlp: Language, text: str) -> Word | None:
    """A content word. One with no vector gets a random one, so it matches only itself."""
    lower = text.lower()
    if lower in nlp.Defaults.stop_words or not any(map(str.isalpha, text)):
        return None
    if form := next(filter(nlp.vocab.has_vector, (text, lower)), None):
        vector = nlp.vocab.get_vector(form)
    else:
        rng = np.random.default_rng(list(lower.encode()))
        vector = rng.standard_normal(nlp.vocab.vectors_length, dtype=np.float32)
    information = -np.log(word_frequency(text, nlp.lang, minimum=RAREST))
    return vector / (np.linalg.norm(vector) + 1e-9), information


def _matrix(sentences: list[list[Word]], measure: Measure) -> np.ndarray:
    matrix = np.zeros((len(sentences), len(sentences)))
    if not any(sentences):
        return matrix
    vectors, information = map(np.array, zip(*(w for s in sentences for w in s), strict=True))
    bounds = np.cumsum([0, *map(len, sentences)]).tolist()
    for i, (start, end) in enumerate(pairwise(bounds)):
        last = min(i + 1 + measure.reach, len(sentences))
        later = slice(end, bounds[last])
        cosines = vectors[start:end] @ vectors[later].T
        worth = cosines**measure.power * np.minimum(
            information[start:end, None], information[later]
        )
        for j in (j for j in range(i + 1, last) if sentences[i] and sentences[j]):
            columns = slice(bounds[j] - end, bounds[j + 1] - end)
            matched = worth[:, columns][linear_sum_assignment(cosines[:, columns], maximize=True)]
            matrix[i, j] = matched.sum() * (1 / len(sentences[i]) + 1 / len(sentences[j])) / 2
    return matrix + matrix.T


def segment(matrix: np.ndarray, threshold: float, min_size: int) -> np.ndarray:
    """Marks the sentences that start a segment.

    The paper joins neighbouring segments that have sentences in one maximal clique of
    the graph. Two sentences share such a clique exactly when an edge joins them, so the
    cliques, of which there can be exponentially many, need no listing.
    """
    edges, bounds = matrix > threshold, [0]
    for end in range(1, len(matrix) + 1):
        bounds.append(end)
        while len(bounds) > 2 and edges[bounds[-3] : bounds[-2], bounds[-2] : end].any():
            del bounds[-2]

    return np.isin(np.arange(len(matrix)), _merge_small(matrix, np.array(bounds), min_size))


def _merge_small(matrix: np.ndarray, bounds: np.ndarray, min_size: int) -> np.ndarray:
    """Joins a smallest segment to a neighbour, the most related pair first, while any is small."""
    sums = np.pad(matrix.cumsum(0).cumsum(1), (1, 0))
    while len(bounds) > 2 and (sizes := np.diff(bounds)).min() < min_size:
        start, middle, end = bounds[:-2], bounds[1:-1], bounds[2:]
        total = sums[middle, end] - sums[start, end] - sums[middle, middle] + sums[start, middle]
        due = np.minimum(sizes[:-1], sizes[1:]) == sizes.min()
        likeness = np.where(due, total / sizes[:-1] / sizes[1:], -np.inf)
        bounds = np.delete(bounds, 1 + likeness.argmax())
    return bounds


def tune(
    matrices: Sequence[np.ndarray],
    golds: Sequence[np.ndarray],
    min_sizes: Sequence[int],
    convention: metrics.Convention,
) -> tuple[float, int]:
    """The threshold and the minimum size with the lowest Pk on these documents."""

    def pk(settings: tuple[float, int]) -> float | None:
        cuts = [segment(matrix, *settings) for matrix in matrices]
        return metrics.score(golds, cuts, convention=convention).pk

    values = np.concatenate([matrix[matrix > 0] for matrix in matrices])
    return min(product(np.percentile(values, PERCENTILES).tolist(), min_sizes), key=pk)
