import numpy as np
import pytest
import segeval
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.training import Example

from spacy_cats.training.scoring import metrics
from spacy_cats.training.scoring.topics import score_segments


def marks(text):
    return np.array([char == "1" for char in text])


def test_worked_out_on_paper():
    # Probes of k=2 start at 0..5. Gold's cut falls in 2 and 3; the found ones in 1, 2 and 3,
    # twice in 2.
    scores = metrics.score([marks("10001000")], [marks("10011000")])
    assert scores == pytest.approx((2, 1 / 6, 2 / 6, 0.5, 1.0, 2 / 3))


def test_the_conventions_weigh_documents_differently():
    golds = [marks("1010"), marks("100000100000")]
    founds = [marks("1000"), golds[1]]
    assert metrics.score(golds, founds).pk == pytest.approx((1 + 0) / 2)
    assert metrics.score(golds, founds, convention="koshorek").pk == pytest.approx(2 / (2 + 9))


def test_baselines_and_short_documents():
    assert metrics.evenly_spaced(marks("110001")).tolist() == marks("101010").tolist()
    assert metrics.score([marks("11")], [marks("10")]).pk is None


@given(
    st.lists(st.tuples(st.booleans(), st.booleans()), min_size=8, max_size=40), st.integers(2, 6)
)
def test_against_segeval(pairs, k):
    gold, found = np.array([(True, True), *pairs]).T
    masses = [tuple(np.diff([*np.flatnonzero(x), len(x)]).tolist()) for x in (found, gold)]
    scores = metrics.score([gold], [found], k=k)
    assert scores.pk == pytest.approx(float(segeval.pk(*masses, window_size=k)))
    assert scores.windowdiff == pytest.approx(float(segeval.window_diff(*masses, window_size=k)))
    own = metrics.score([gold], [found], convention="koshorek")
    assert own.pk == pytest.approx(float(segeval.pk(*masses)))


def test_scoring_across_tokenizations(blank):
    words = ["well-known", "a", "b", "c", "d", "e"]
    gold = Doc(blank.vocab, words, sent_starts=[True] * 6)
    gold.spans["segments"] = [gold[:3], gold[3:]]
    found = blank(gold.text)
    found.spans["mine"] = [found[:5], found[5:]]
    scores = score_segments([Example(found, gold)], spans_key="mine")
    assert (scores["segments_pk"], scores["spans_segments_f"]) == (0, 1)


def test_merit_judges_each_text_at_its_own_scale():
    leaflet, talk = marks("1000" * 3), marks(("1" + "0" * 99) * 3)
    near = np.roll(talk, 5) | marks("1" + "0" * 299)
    near[5] = False
    # The leaflet is right. Of the talk's 250 probes of k=50, 20 are wrong, and no cut is exact.
    assert metrics.merit([leaflet, talk], [leaflet, near]) == pytest.approx((1 + 0.75 * 0.92) / 2)
