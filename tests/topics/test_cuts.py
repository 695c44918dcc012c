from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_cats
from spacy_cats.topics.cuts import CutSettings, choose_cuts, log_odds

counts = st.none() | st.integers(1, 6)
score = st.sampled_from([0.0, 1.0, 0.3, 0.3, 0.7]) | st.floats(0.01, 0.99)


def badness(cuts, scores, s):
    lengths = [b - a for a, b in pairwise([*cuts, len(scores)])]
    base = 0 if s.n_segments else log_odds(s.threshold)
    return (
        sum(max(0, length - (s.max_sentences or 99)) for length in lengths),
        sum(max(0, (s.min_sentences or 1) - length) for length in lengths),
        abs(len(cuts) - s.n_segments) if s.n_segments else 0,
        -sum(log_odds(scores[i]) - base for i in cuts),
    )


@settings(max_examples=400)
@given(st.lists(score, max_size=9), counts, counts, counts)
def test_against_brute_force(rest, n, low, high):
    if low and high and low > high:
        low, high = high, low
    scores = [1.0, *rest]
    s = CutSettings(threshold=0.4, n_segments=n, min_sentences=low, max_sentences=high)
    choices = ([bool(p)] if p in (0, 1) else [False, True] for p in scores)
    options = [[i for i, cut in enumerate(each) if cut] for each in product(*choices)]
    cuts = choose_cuts(scores, s)
    assert cuts in options
    best = min(badness(option, scores, s) for option in options)
    assert badness(cuts, scores, s) == pytest.approx(best, abs=1e-6)


def test_thousands_of_tied_segments():
    cuts = choose_cuts([0.2] * 9000, CutSettings(n_segments=2000, min_sentences=2, max_sentences=9))
    assert len(cuts) == 2000
    assert all(2 <= b - a <= 9 for a, b in pairwise([*cuts, 9000]))


def test_resegment_changes_nothing(topics, sample):
    doc = topics(sample)
    before = doc.to_bytes()
    assert spacy_cats.resegment(doc) == doc._.segments
    assert len(spacy_cats.resegment(doc, n_segments=99)) == len(doc._.boundary_scores) == 12
    assert len(spacy_cats.resegment(doc, min_sentences=6, max_sentences=6)) == 2
    assert len(spacy_cats.resegment(doc, threshold=1)) == 1
    assert doc.to_bytes() == before
