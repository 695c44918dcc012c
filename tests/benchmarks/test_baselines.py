from itertools import pairwise, product

import graphseg
import networkx
import numpy as np
import pytest
import spacy
from compare_topics import main
from significance import document_pks, p_value


def by_cliques(edges):
    """The paper's merging, to the letter."""
    cliques = list(map(set, networkx.find_cliques(networkx.from_numpy_array(edges))))
    segments = [{i} for i in range(len(edges))]
    while joined := [p for p in pairwise(segments) if any(c & p[0] and c & p[1] for c in cliques)]:
        segments.remove(joined[0][1])
        joined[0][0].update(joined[0][1])
    return list(map(min, segments))


@pytest.mark.parametrize("seed", range(20))
def test_graphseg_merges_as_maximal_cliques_do(seed):
    matrix = np.triu(np.random.default_rng(seed).random((12, 12)), 1)
    matrix += matrix.T
    assert np.flatnonzero(graphseg.segment(matrix, 0.7, 1)).tolist() == by_cliques(matrix > 0.7)


@pytest.mark.parametrize(("nearer", "starts"), [(0, [0, 3]), (4, [0, 2])])
def test_a_small_segment_joins_its_closer_neighbour(nearer, starts):
    matrix = np.zeros((5, 5))
    matrix[0, 1] = matrix[3, 4] = 1
    matrix[2, nearer] = 0.2
    assert np.flatnonzero(graphseg.segment(matrix + matrix.T, 0.5, 2)).tolist() == starts


def test_relatedness_on_paper():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    for word, vector in {"cat": [2, 0], "dog": [3, 4], "the": [1, 1]}.items():
        nlp.vocab.set_vector(word, np.array(vector, dtype="f"))
    (matrix,) = graphseg.relatedness([nlp("the cat cat. dog.")], nlp)
    # One match, of cosine 0.6. Smoothed, "cat" is 3 of 7 words. The sentences have 2 and 1.
    assert matrix[0, 1] == matrix[1, 0] == pytest.approx(0.6 * np.log(7 / 3) * 0.75)


def test_the_p_value_is_near_the_exact_one():
    a, b = np.random.default_rng(1).random((2, 8))
    sums = np.abs(np.array(list(product([-1, 1], repeat=8))) @ (a - b))
    assert p_value(a, b) == pytest.approx(np.mean(sums >= abs((a - b).sum()) - 1e-12), abs=0.02)
    assert p_value(a, a) == 1


def test_a_document_too_short_for_a_probe_is_left_out():
    golds = [np.array([1, 0, 1, 0], bool), np.array([1], bool)]
    assert document_pks(golds, [np.array([1, 0, 0, 0], bool), golds[1]]).tolist() == [1]


def test_a_missing_set_is_skipped_and_named(root, tmp_path, capsys):
    main(["random", "en,en"], [tmp_path / "choi.spacy", root / "assets/dev/topics.jsonl"])
    output = capsys.readouterr().out
    assert "Skipped choi" in output and output.count("Pk") == 2 and output.count(" p 0.") == 1
