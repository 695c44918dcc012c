import io
import textwrap

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

import spacy_cats
from spacy_cats.edus.frozen_encoder import running_text
from spacy_cats.edus.schemes import SCHEMES, bio_ranges
from spacy_cats.errors import CatsError
from spacy_cats.text.words import Words
from spacy_cats.training.scoring.edus import score_spans


def edus(doc):
    return [" ".join(edu.text.split()) for edu in doc._.edus]


def test_any_labels_give_valid_spans():
    assert bio_ranges(np.array([2, 2, 0, 1, 1, 2, 0, 2])) == [(0, 2), (3, 4), (4, 6), (7, 8)]


def test_a_blank_line_ends_an_edu_and_a_wrapped_line_does_not(full, sample):
    assert edus(full("The big red\r\n\r\nbus left.")) == ["The big red", "bus left."]
    assert edus(full(textwrap.fill(sample, 25))) == edus(full(" ".join(sample.split())))


POSTS = """just got back from the lake and the water was freezing
anyone know a decent bike shop near the station
my cat has learned to open the fridge
new phone same cracked screen
the 7:40 train is late again
three more sleeps till the holidays"""
ITEMS = "Bring these\n- two tents\n- a small stove\n- dry socks for everyone"
TURNS = "Ana: the one by the door\nBo: with the red handle\nAna: and the broken wheel"


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("text", [POSTS, ITEMS, TURNS])
def test_a_line_that_is_not_wrapped_ends_an_edu(text, ending):
    nlp = spacy.blank("en")
    nlp.add_pipe("edu_segmenter", config={"threshold": 1.0})  # so the network makes no cut
    saved = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    text = text.replace("\n", ending)
    assert edus(nlp(text)) == edus(saved(text)) == text.splitlines()


def test_a_model_that_does_not_ask_for_lines_reads_over_them(root):
    nlp = spacy.blank("en")
    pipe = nlp.add_pipe("edu_segmenter", config={"threshold": 1.0})
    pipe.from_disk(root / "tests/saved/format-1/pipeline/edu_segmenter")
    assert len(edus(nlp(POSTS))) == 1


def test_headings_are_edus(full):
    doc = full(spacy_cats.read(io.StringIO("# The big red\nbus left."), full))
    assert edus(doc) == ["# The big red", "bus left."]


def test_use_sentences():
    nlp = spacy.blank("en")
    nlp.add_pipe("edu_segmenter", config={"use_sentences": True, "threshold": 1.0})
    with pytest.raises(CatsError, match="no sentences"):
        nlp("The big red bus")
    doc = Doc(nlp.vocab, ["The", "big", "red", "bus"], sent_starts=[True, False, True, False])
    assert edus(nlp(doc)) == ["The big", "red bus"]


def test_tokens_are_rejoined_for_the_encoder():
    words = ["“", "I", "do", "n’t", "(", "re", "-", "do", ")", ",", "”", "我", "们"]
    text, starts = running_text(words)
    assert text == "“I don't (re-do),”我们"
    assert [text[start] for start in starts] == [word[0] for word in words]


@pytest.fixture
def example(blank):
    """The gold tokens keep "well-fed" whole, and the text has a whitespace token."""
    words = ["Cats", "nap", "when", "well-fed", "even", "so", ".", "Dogs", "bark"]
    gold = Doc(blank.vocab, words, sent_starts=[i in (0, 7) for i in range(9)])
    gold.spans["edus"] = [gold[:2], gold[2:4], gold[4:7], gold[7:]]
    gold.spans["connectives"] = [gold[2:3], gold[4:6]]
    return Example(blank("Cats nap\nwhen well-fed even so. Dogs bark"), gold)


def test_scores_across_tokenizations(example):
    doc = example.predicted
    doc.spans["edus"] = [doc[:3], doc[3:6], doc[6:10], doc[10:]]  # one cut inside well-fed
    doc.spans["connectives"] = [doc[3:4], doc[7:8]]  # "even" is not "even so"
    scores = score_spans([example], spans_key="edus", task="edus")
    assert (scores["spans_edus_f"], scores["edus_inside_f"]) == pytest.approx((0.75, 0.5))
    scores = score_spans([example], spans_key="connectives", task="connectives")
    assert scores["spans_connectives_f"] == pytest.approx(0.5)


def test_targets_across_tokenizations(example, full):
    words = Words(example.predicted)
    targets = [full.get_pipe(name)._targets(example, words) for name in full.pipe_names[1:]]
    assert targets[0].argmax(1).tolist() == [1, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0]
    assert targets[1].argmax(1).tolist() == [0, 0, 1, 0, 0, 0, 1, 2, 0, 0, 0]


def test_the_characters_of_a_connective_make_one_span():
    words = Words(spacy.blank("zh")("因为下雨 而 且"))
    spans = SCHEMES["connectives"].spans(words, np.array([1, 1, 0, 0, 1, 1]))
    assert [span.text for span in spans] == ["因为", "而", "且"]
