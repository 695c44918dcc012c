"""What makes a well-behaved pipe, checked on all three at once."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest
import spacy
import torch
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.training import Example

import spacy_cats

KEYS = ("segments", "edus", "connectives")


def result(doc):
    return {key: [(s.start, s.end, s.label_) for s in getattr(doc._, key)] for key in KEYS}


@pytest.fixture(scope="module")
def texts(sample):
    return [sample, "", " \n ", "Hello", "It rained, so we left.", sample * 6, sample[:300]]


@pytest.fixture(scope="module")
def expected(full, texts):
    return [result(full(text)) for text in texts]


def test_a_first_try(full, sample):
    doc = full(sample)
    assert [span[:2].text for span in doc._.segments] == ["The harbour", "Good bread", "Jupiter is"]
    doc = full("We stayed at home because it rained, but the children went out.")
    assert [edu.text for edu in doc._.edus] == [
        "We stayed at home",
        "because it rained,",
        "but the children went out.",
    ]
    assert [span.text for span in doc._.connectives] == ["because", "but"]


@pytest.mark.parametrize("batch_size", [1, 2, 1000])
def test_batch_size(full, texts, expected, batch_size):
    assert [result(doc) for doc in full.pipe(texts, batch_size=batch_size)] == expected


def test_threads(full, texts, expected):
    with ThreadPoolExecutor(3) as pool:
        assert [result(doc) for doc in pool.map(full, texts * 5)] == expected * 5


def test_processes_after_a_call_in_the_parent(full, texts, expected):
    assert [result(doc) for doc in full.pipe(texts, n_process=2, batch_size=2)] == expected


@pytest.mark.parametrize("way", ["disk", "bytes", "pickle", "initialize"])
def test_saving_and_initializing(full, texts, expected, tmp_path, way):
    if way == "disk":
        full.to_disk(tmp_path)
        nlp = spacy.load(tmp_path)
    elif way == "pickle":
        nlp = pickle.loads(pickle.dumps(full))
    else:
        nlp = spacy.util.load_model_from_config(full.config)
        nlp.from_bytes(full.to_bytes()) if way == "bytes" else nlp.initialize()
    assert [result(doc) for doc in nlp.pipe(texts)] == expected


def test_docbin(full, texts, expected, blank):
    docs = list(full.pipe(texts))
    loaded = list(DocBin().from_bytes(DocBin(docs=docs).to_bytes()).get_docs(blank.vocab))
    assert [result(doc) for doc in loaded] == expected
    assert loaded[0]._.coherence == docs[0]._.coherence
    assert len(spacy_cats.resegment(loaded[0], n_segments=5)) == 5
    assert [result(full(doc)) for doc in docs] == expected


def test_joined_docs_keep_spans_and_explain_lost_scores(full, sample):
    doc = Doc.from_docs([full(sample), full(sample)])
    assert len(doc._.segments) == 6
    with pytest.raises(ValueError, match="from_docs"):
        spacy_cats.resegment(doc)


def check_cover(doc):
    for spans in (doc._.segments, doc._.edus):
        assert "".join(span.text_with_ws for span in spans) == doc.text
        assert all(span.text.strip() for span in spans) or len(spans) == 1
        assert not any(span[0].is_space for span in spans[1:])
    assert {span.start for span in doc._.segments} <= {span.start for span in doc._.edus}


PARTS = st.text() | st.sampled_from([". ", "\n\n", "\r\n", " The cat", " and so", "。", "\t"])
TEXTS = st.lists(PARTS).map("".join)


@given(TEXTS)
def test_any_text_is_covered(full, text):
    check_cover(full(text))


@given(st.lists(TEXTS, min_size=2, max_size=4))
def test_batching_never_changes_a_result(full, batch):
    assert list(map(result, full.pipe(batch))) == [result(full(text)) for text in batch]


def test_empty_and_blank(full):
    assert result(full("")) == {key: [] for key in KEYS}
    assert result(full(" \n"))["edus"] == [(0, 1, "EDU")]


def test_one_endless_sentence(full):
    doc = full("the cat sat on a mat and " * 7200)
    check_cover(doc)
    assert max(len(sentence) for sentence, _ in doc._.boundary_scores) <= 80


@pytest.mark.parametrize("order", list(permutations(["text_segmenter", "edu_segmenter"])))
def test_no_edu_crosses_a_segment(order, sample):
    nlp = spacy.blank("en")
    for name in order:
        nlp.add_pipe(name, config={"threshold": 0.0} if name == "text_segmenter" else {})
    doc = nlp(sample + sample.lower().replace(".", ""))
    check_cover(doc)
    assert len(doc._.segments) > 10
    assert [edu for segment in doc._.segments for edu in segment._.edus] == doc._.edus


def test_after_a_parser(full, sample):
    nlp = spacy.blank("en")
    nlp.add_pipe("parser")
    gold = {"heads": [1, 1, 1], "deps": ["nsubj", "ROOT", "obj"]}
    nlp.initialize(lambda: [Example.from_dict(nlp.make_doc("I see it"), gold)])
    before = nlp(sample)
    for name in full.pipe_names:
        nlp.add_pipe(name, source=full)
    doc = nlp(sample)
    check_cover(doc)
    assert [s.start for s in doc.sents] == [s.start for s in before.sents]


def test_only_own_groups_are_written(full, sample):
    doc = full.make_doc(sample)
    doc.spans["layout"] = [doc[0:5], doc[3:9]]
    doc.spans["empty"] = []
    doc = full(doc)
    assert set(doc.spans) == {*KEYS, "segments_sentences", "layout", "empty"}
    assert [(span.start, span.end) for span in doc.spans["layout"]] == [(0, 5), (3, 9)]
    assert not doc.has_annotation("SENT_START") and not doc.user_data


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_gpu(root, sample):
    pytest.importorskip("cupy")
    code = (
        "import spacy, sys; spacy.require_gpu(); nlp = spacy.blank('en');"
        "pipe = nlp.add_pipe('text_segmenter'); nlp.add_pipe('edu_segmenter');"
        "print(len(nlp(sys.argv[1])._.segments), pipe.model.shims[0].device.type)"
    )
    output = subprocess.check_output([sys.executable, "-c", code, sample], text=True)
    assert output.split() == ["3", "cuda"]
