from itertools import pairwise, product

import graphseg
import graphseg_choi
import networkx
import numpy as np
import pytest
import spacy
from compare_topics import main
from significance import document_pks, p_value, seeds_p_value
from wordfreq import word_frequency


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


@pytest.fixture
def pets():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    for word, vector in {"cat": [2, 0], "dog": [3, 4], "the": [1, 1]}.items():
        nlp.vocab.set_vector(word, np.pad(np.array(vector, dtype="f"), (0, 298)))
    return nlp


@pytest.mark.parametrize("measure", [graphseg.PLAIN, graphseg.SHARPENED])
@pytest.mark.parametrize("others", [[], ["dog dog dog. dog."]])
def test_relatedness_on_paper_whatever_else_is_scored(pets, measure, others):
    docs = list(pets.pipe(["the cat cat. dog.", *others]))
    matrix = graphseg.relatedness(docs, pets, measure)[0]
    # One match, of cosine 0.6, and "dog" is the commoner word. The sentences have 2 and 1.
    wanted = 0.6**measure.power * -np.log(word_frequency("dog", "en")) * 0.75
    assert matrix[0, 1] == matrix[1, 0] == pytest.approx(wanted)


def test_a_word_with_no_vector_matches_only_itself(pets):
    (matrix,) = graphseg.relatedness([pets("Zorblax. Quimlet. zorblax.")], pets)
    assert matrix[0] == pytest.approx([0, 0, -np.log(graphseg.RAREST)], abs=0.1)


def test_chois_protocol_leaves_out_what_it_tunes_on(pets, tmp_path):
    text = "==========\n".join(["", "cat .\n" * 3, "zorblax .\n" * 4, "quimlet .\n" * 5, ""])
    for copy, number in product("ab", range(12)):
        (folder := tmp_path / copy / "choi/1/3-5").mkdir(parents=True, exist_ok=True)
        (folder / f"{number}.ref").write_text(text)
    ((name, paths),) = graphseg_choi.find_subsets([tmp_path]).items()
    golds, cuts = graphseg_choi.run_subset(name, paths, pets, graphseg.SHARPENED)
    assert [np.flatnonzero(each).tolist() for each in golds + cuts] == [[0, 3, 7]] * 20


def test_seeds_that_overlap_show_no_difference():
    assert seeds_p_value([42.2, 40.8, 45.6], [44.2, 46.6, 43.3]) > 0.3
    assert seeds_p_value([37.9, 39.1, 38.3], [41.7, 43.1, 43.2]) < 0.01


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
