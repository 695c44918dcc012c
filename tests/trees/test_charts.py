"""The charts agree with a count of every tree, and a long text's runs make one tree."""

from functools import partial

import numpy as np
import pytest

from spacy_cats.trees.charts import all_spans, best_tree, span_probabilities, spans_of
from spacy_cats.trees.runs import divide, strongest


def every_tree(start, end):
    if end - start == 1:
        yield []
    for split in range(start + 1, end):
        for left in every_tree(start, split):
            for right in every_tree(split, end):
                yield [(start, split, end), *left, *right]


@pytest.mark.parametrize("n", [2, 3, 7])
@pytest.mark.parametrize("scale", [1, 200])
def test_sums_and_searches_agree_with_counting(n, scale):
    scores = scale * np.random.default_rng(n).normal(size=(len(all_spans(n)[0]), 2))
    trees = list(map(np.array, every_tree(0, n)))
    marks = np.array([spans_of(tree, n) for tree in trees])
    totals = (marks * scores).sum((1, 2))
    log_sum = np.logaddexp.reduce(totals)
    probabilities, found = span_probabilities(scores, n)
    assert found == pytest.approx(log_sum, rel=1e-4)
    assert probabilities == pytest.approx(
        np.tensordot(np.exp(totals - log_sum), marks, 1), abs=1e-3
    )
    assert best_tree(scores, n).tolist() == trees[totals.argmax()].tolist()


@pytest.mark.parametrize("strengths", [np.zeros(5000), np.arange(5000), -np.arange(5000)])
def test_runs_are_short_and_give_each_gap_one_node(strengths):
    runs = divide(5000, 100, partial(strongest, strengths))
    splits = [
        i for start, end, join in runs for i in (join[1:2] if join else range(start + 1, end))
    ]
    assert sorted(splits) == list(range(1, 5000))
    assert max(end - start for start, end, _ in runs) <= 100
    assert sum(end - start for start, end, _ in runs) < 3 * 5000
