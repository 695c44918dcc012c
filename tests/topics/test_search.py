from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_cats.topics.lexical import cohesion, cut_chances
from spacy_cats.topics.search import Limit, Search


def search(chances, times=None, least=1e-6, most=np.inf):
    size = len(chances)
    limit = Limit(np.arange(size + 1.0) if times is None else times, least, most)
    return Search(np.array(chances), np.arange(size + 1) * 5, np.full(size * 5, -1), [limit])


def test_cohesion_worked_out_on_paper():
    scores = cohesion(np.array([0, 0, 1]), np.array([0, 1, 3]), prior=1.0)
    assert np.exp(scores[:2, 2]) == pytest.approx([1 / 2 * 2 / 3 * 1 / 4, 1 / 2 * 1 / 3])


def test_cut_chances_against_brute_force():
    scores = np.where(np.tri(7) == 0, np.random.default_rng(0).normal(size=(7, 7)), -np.inf)
    totals = np.zeros(7)
    for cuts in combinations(range(1, 6), 2):
        totals[list(cuts)] += np.exp(sum(scores[a, b] for a, b in pairwise([0, *cuts, 6])))
    assert cut_chances(scores, 3) == pytest.approx(2 * totals / totals.sum())


@given(
    st.lists(st.tuples(st.integers(0, 9), st.floats(1e-4, 1)), min_size=1, max_size=8),
    st.integers(1, 9),
    st.integers(1, 12),
    st.integers(0, 20),
)
def test_limits_against_brute_force(pieces, n, least, spread):
    lengths, chances = np.array(pieces).T
    times = np.append(0, lengths.cumsum())

    def badness(cuts):
        sizes = np.diff(times[[0, *cuts, -1]])
        too_short = bool(cuts) and sizes.min() < least
        return too_short, (sizes - least - spread).clip(0).sum(), abs(len(sizes) - n)

    found = search(chances, times, least, least + spread).starts(n)
    ways = (
        cuts for size in range(len(pieces)) for cuts in combinations(range(1, len(pieces)), size)
    )
    assert found[0] == 0 and badness(found[1:]) == min(map(badness, ways))


@pytest.mark.parametrize(
    ("n", "least", "most", "count"),
    [(300, 1, np.inf, 300), (999, 1, np.inf, 600), (999, 7, np.inf, 85), (20, 1, 30, 20)],
)
def test_many_pieces_and_many_sections(n, least, most, count):
    chances = np.random.default_rng(0).random(600) ** 8
    sizes = np.diff([*search(chances, None, least, most).starts(n), 600])
    assert len(sizes) == count and least <= sizes.min() and sizes.max() <= most


def test_a_cut_goes_where_a_boundary_is_likely_nearby():
    chances = np.full(100, 1e-4)
    chances[[20, 58, 60, 62]] = 0.3, 0.2, 0.28, 0.2
    assert search(chances).starts(2) == [0, 60]
