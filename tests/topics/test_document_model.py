"""CATS.v3: its features, its network and what it can learn."""

import json
import random
from itertools import permutations

import numpy as np
import pytest
import spacy
import torch
from hypothesis import given
from hypothesis import strategies as st
from restyler import make_restyler
from spacy.tokens import Doc
from spacy.util import fix_random_seed
from thinc.api import Adam

import spacy_cats
from spacy_cats.text.plain_headings import found_headings
from spacy_cats.text.words import Passages, Words
from spacy_cats.topics.cuts import chances
from spacy_cats.topics.document import network as document
from spacy_cats.topics.document.features import blocks, cohesion, repetition
from spacy_cats.topics.document.peaks import into_peaks, toward_usual_count, with_cohesion
from spacy_cats.topics.encoders import networks as token_level
from spacy_cats.topics.encoders.columns import Columns
from spacy_cats.topics.losses import window_loss
from spacy_cats.training.corpora.reader import make_corpus


def block_cosines(vectors, floor):
    rows = []
    for size in blocks.SIZES:
        pairs = [
            (vectors[max(i - size, 0) : i].sum(0), vectors[i : i + size].sum(0))
            for i in range(len(vectors))
        ]
        rows.append([3 * a @ b / np.sqrt((a @ a + floor) * (b @ b + floor)) for a, b in pairs])
    return np.array(rows)


@pytest.mark.parametrize("n", [1, 2, 7, 257, 300, 1100])
def test_blocks_of_topic_vectors_are_compared_exactly(n):
    vectors = np.random.default_rng(n).normal(0.3, size=(n, 8))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    rows, count = np.concatenate(cohesion.describe(vectors, blocks.Blocks(n))), len(blocks.SIZES)
    assert rows.shape == (cohesion.N_FEATURES, n)
    assert rows[:count] == pytest.approx(block_cosines(vectors, 0.1), abs=1e-4)
    centred = block_cosines(vectors - vectors.mean(0), 0.1)
    assert rows[blocks.N_FEATURES :][:count] == pytest.approx(centred, abs=1e-4)


@given(st.lists(st.lists(st.integers(0, 8), min_size=1, max_size=4), min_size=1, max_size=7))
def test_blocks_of_words_are_compared_exactly(sentences):
    """Word 0 is a stop word. With seven sentences, every use is paired with all later ones."""
    stems = np.array([word << 3 | 5 * (word > 0) for sentence in sentences for word in sentence])
    lengths = np.array([len(sentence) for sentence in sentences])
    rows = np.concatenate(repetition.describe(stems, lengths, blocks.Blocks(len(lengths))))
    used = np.array([[word in sentence for word in range(1, 9)] for sentence in sentences])
    vectors = used * np.log1p((len(sentences) + 40) / used.sum(0).clip(min=1)) / 3
    assert len(rows) == repetition.N_FEATURES
    assert rows[: len(blocks.SIZES)] == pytest.approx(block_cosines(vectors, 1.0), abs=1e-4)


@pytest.mark.parametrize("distance", [127, 128, 254, 255, 256])
def test_a_word_counts_as_repeated_as_far_as_the_largest_blocks_reach(distance):
    used = np.isin(np.arange(300), [10, 10 + distance])
    rows = repetition.describe(used * (1 << 3 | 5), np.ones(300, int), blocks.Blocks(300))[0]
    vectors = used[:, None] * np.log1p(340 / 2) / 3
    assert rows[: len(blocks.SIZES)] == pytest.approx(block_cosines(vectors, 1.0), abs=1e-4)


def test_sentences_have_the_same_vectors_in_blocks(monkeypatch):
    torch.manual_seed(0)
    network = token_level.StaticSentences(9, width=4, form_width=3, lexical_width=5).eval()
    network.topics.data.normal_()
    network.forms.data.normal_()
    pieces, lengths = torch.randint(9, (17,)), torch.tensor([3, 8, 0, 0, 1, 0, 5])
    with torch.inference_mode():
        whole = network(pieces, lengths)
        monkeypatch.setattr(token_level, "_AT_ONCE", 2)
        assert torch.equal(network(pieces, lengths), whole)


def test_neither_other_documents_nor_windows_change_the_outputs(monkeypatch):
    torch.manual_seed(0)
    sizes = {"width": 16, "depth": 2, "n_heads": 4, "hidden_width": 16, "reach": 5}
    network = document.DocumentTransformer(Columns(6, 3), 4, **sizes, dropout=0, input_dropout=0)
    network.by_cosine.data.normal_()
    lengths = [1, 70, 4, 23]
    vectors, features = torch.randn(98, 9), torch.randn(98, 4)
    parts = zip(vectors.split(lengths), features.split(lengths), strict=True)
    alone = torch.cat([network(v, f, torch.tensor([len(v)])) for v, f in parts])
    assert torch.allclose(network(vectors, features, torch.tensor(lengths)), alone, atol=1e-5)
    monkeypatch.setattr(document, "_WINDOW", 8)
    assert torch.allclose(network(vectors, features, torch.tensor(lengths)), alone, atol=1e-5)


def test_an_unsure_passage_gets_one_cut_and_sure_neighbours_get_two():
    starts = np.full(120, 0.001)
    starts[38:45] = [0.1, 0.15, 0.2, 0.25, 0.2, 0.15, 0.1]
    starts[[90, 92]] = 0.97
    assert np.flatnonzero(into_peaks(starts) > 0.45).tolist() == [41, 90, 92]


def test_a_lone_start_keeps_its_probability():
    starts = np.zeros(90)
    starts[[30, 70]] = 0.3, 0.8
    assert into_peaks(starts) == pytest.approx(starts)


def test_the_window_loss_forgives_a_near_miss_and_parts_documents():
    def loss(place, lengths=(40,)):
        odds, starts = torch.full((40,), -9.0), torch.zeros(40)
        odds[place], starts[20] = 9, 1
        return window_loss(odds, starts=starts, lengths=list(lengths)).item()

    assert loss(20) < 0.01 < loss(21) < loss(33) / 5
    assert loss(20, (20, 20)) == pytest.approx(loss(0, (20, 20)))  # neither is inside a document
    assert loss(20, (1, 39)) < 0.01


def test_the_count_is_drawn_toward_the_usual_one_and_sure_starts_stay():
    def count(odds, pull):
        return 1 + chances(toward_usual_count(odds, 10_000, pull)[1:]).sum()

    timid, eager, sure = np.full(500, -5.0), np.full(500, -2.5), np.tile([9.0, -9, -9, -9, -9], 100)
    assert count(timid, 0) + 1 < count(timid, 0.6) < 13 < count(eager, 0.6) < count(eager, 0) - 5
    assert count(sure, 1) == pytest.approx(100, abs=0.5)


@pytest.mark.parametrize("n_topics", [3, 100])
def test_repeated_words_settle_a_doubt_in_long_sections_only(blank, n_topics):
    def peaks(chance, size):
        rng, names = random.Random(0), ["".join(each) for each in permutations("bcdfgh")]
        terms = [rng.choice(names[7 * (i // size) :][:7]) for i in range(n_topics * size)]
        words = Words(Doc(blank.vocab, terms))
        sentences = Passages.from_starts(words, np.arange(0, len(words), size // 20))
        starts = with_cohesion(np.full(20 * n_topics, chance * (1 - 1 / n_topics)), sentences, 0.7)
        return set(np.rint(np.flatnonzero(starts > 0.4) / 5) * 5)  # not every place is weighed

    found, true = peaks(0.05, 600), set(range(20, 20 * n_topics, 20))
    assert len(found & true) > 0.8 * len(true) and len(found - true) < 0.2 * len(true)
    assert peaks(0.05, 200) == set()


@given(st.lists(st.floats(0, 1), min_size=1, max_size=60))
def test_peaks_stay_probabilities(starts):
    scores = into_peaks(np.array(starts))
    assert ((scores >= 0) & (scores <= 1)).all()


def toy_document(rng, levels):
    """A main section opens with "now", and a subsection with "also"."""
    sections = []
    for i in range(6):
        level = rng.choice([1, 2]) if i else 1
        body = [f"The {rng.choice('abcdef')} is in {rng.choice('ghijk')}." for _ in range(5)]
        text = " ".join([["Now it is.", "Also it is."][level - 1], *body[: rng.randint(2, 5)]])
        text = text.replace(". The", ".\n\nThe", 1)
        sections.append({"title": f"Part {rng.choice('uvw')}", "text": text})
        sections[-1].update({"level": level} if levels else {})
    return {"sections": sections}


@pytest.fixture
def trained(write, encoder, tokenizer):
    def trained(levels, steps, version="v3"):
        fix_random_seed(0)
        rng = random.Random(0)
        lines = (json.dumps(toy_document(rng, levels)) for _ in range(8))
        restyler = make_restyler(flat=0.4, headings=0.7, plain=0, condensed=0)
        corpus = make_corpus(write("a.jsonl", "\n".join(lines)), shuffle=True, augmenter=restyler)
        static = {"@architectures": "spacy_cats.StaticSentences.v1", "name": encoder}
        static |= {"n_pieces": len(tokenizer), "width": 8, "form_width": 8, "lexical_width": 0}
        model = {"@architectures": f"spacy_cats.CATS.{version}", "encoder": static, "reach": 8}
        nlp = spacy.blank("en")
        model |= {
            "depth": 1,
            "width": 32,
            "hidden_width": 32,
            "input_dropout": 0.0,
            "coherence_share": 0.2,
        }
        nlp.add_pipe("text_segmenter", config={"model": model})
        nlp.initialize(lambda: corpus(nlp))
        optimizer = Adam(0.01)
        for _ in range(steps):
            nlp.update(list(corpus(nlp)), sgd=optimizer)
        return nlp

    return trained


def test_levels_headings_and_coherence_are_learnt_and_saved(trained, tmp_path):
    trained(levels=True, steps=70).to_disk(tmp_path / "model")
    nlp = spacy.load(tmp_path / "model")
    sections = toy_document(random.Random(5), levels=True)["sections"]
    doc = nlp(" ".join(" ".join(section["text"].split()) for section in sections))
    assert [span[0].text for span in doc._.segments] == [s["text"].split()[0] for s in sections]
    mains = [span[0].text for span in spacy_cats.resegment(doc, level=1)]
    assert mains == ["Now"] * sum(section["level"] == 1 for section in sections)
    sentences = [span.text.strip() for span, _ in doc._.boundary_scores]
    assert doc._.coherence > nlp(" ".join(sorted(sentences)))._.coherence
    doc = nlp("\n\n".join(f"{section['title']}\n\n{section['text']}" for section in sections))
    assert [span.text.strip() for span in found_headings(doc)] == [s["title"] for s in sections]


def test_a_corpus_without_levels_leaves_the_main_output_alone(trained):
    nlp = trained(levels=False, steps=2)
    before = trained(levels=False, steps=0)
    old, new = (n.get_pipe("text_segmenter").model.shims[0].module.outputs for n in (before, nlp))
    moved = (old.bias - new.bias).abs()
    assert moved[document.START] > 0.005 and moved[document.MAIN] < 1e-3


def test_both_outputs_for_starts_learn_in_the_stored_form(trained):
    pipes = (trained(True, steps, "v2").get_pipe("text_segmenter") for steps in (0, 2))
    old, new = (pipe.model.shims[0].module.outputs.bias for pipe in pipes)
    assert len(new) == 5 and (old - new).abs()[[document.START, -1]].min() > 0.005
