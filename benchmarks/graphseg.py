"""GraphSeg (Glavaš, Nanni and Ponzetto 2016): unsupervised, from word vectors alone."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.optimize import linear_sum_assignment
from spacy.language import Language
from spacy.tokens import Doc

REACH = 50  # sentences further apart than this are not compared


def relatedness(docs: Sequence[Doc], nlp: Language) -> list[np.ndarray]:
    """A matrix over each Doc's sentences. `nlp` has the vectors and the stop words.

    Two sentences' content words are matched one to one. Each match counts its cosine
    times the lesser information content, which is estimated on these Docs.
    """
    texts = [[[t.text for t in sentence if t.is_alpha] for sentence in doc.sents] for doc in docs]
    counts = Counter(word for text in texts for sentence in text for word in sentence)
    total = counts.total() + len(counts)
    known = {}
    for word, count in counts.items():
        form = word if nlp.vocab.has_vector(word) else word.lower()
        if word.lower() not in nlp.Defaults.stop_words and nlp.vocab.has_vector(form):
            vector = nlp.vocab.get_vector(form)
            known[word] = vector / (np.linalg.norm(vector) + 1e-9), np.log(total / (count + 1))
    return [_matrix([[known[w] for w in words if w in known] for words in text]) for text in texts]


def _matrix(sentences: list[list[tuple[np.ndarray, float]]]) -> np.ndarray:
    matrix = np.zeros((len(sentences), len(sentences)))
    if not any(sentences):
        return matrix
    vectors, information = map(np.array, zip(*(w for s in sentences for w in s), strict=True))
    bounds = np.cumsum([0, *map(len, sentences)]).tolist()
    for i, (start, end) in enumerate(pairwise(bounds)):
        last = min(i + 1 + REACH, len(sentences))
        later = slice(end, bounds[last])
        cosines = vectors[start:end] @ vectors[later].T
        worth = cosines * np.minimum(information[start:end, None], information[later])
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

    def likeness(i: int) -> float:
        """Of the two segments that meet at bounds[i]."""
        return matrix[bounds[i - 1] : bounds[i], bounds[i] : bounds[i + 1]].mean()

    while len(bounds) > 2 and (sizes := np.diff(bounds)).min() < min_size:
        small = int(sizes.argmin())
        del bounds[max((i for i in (small, small + 1) if 0 < i < len(sizes)), key=likeness)]
    return np.isin(np.arange(len(matrix)), bounds)
