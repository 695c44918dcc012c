"""The coherence head on toy texts, in which only the order of the sentences can tell."""

import io

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_cats.errors import CatsError
from spacy_cats.training.logger import coherence_keys, make_logger

N_WORDS, N_SENTENCES = 12, 8
LAYERS = {"n_heads": 2, "hidden_width": 32, "dropout": 0.0}


def pipeline(**settings):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    for i, vector in enumerate(np.random.default_rng(0).normal(size=(N_WORDS, 12))):
        nlp.vocab.set_vector(f"w{i}", vector.astype("f"))
    encoder = {
        "@architectures": "spacy_cats.TokenTransformer.v1",
        "tok2vec": {"@architectures": "spacy_cats.SpacyVectors.v1", "width": 12},
        **{"position_width": 4, "depth": 1, "start_as_mean": True, **LAYERS},
    }
    model = {
        "@architectures": "spacy_cats.CATS.v1",
        **{"encoder": encoder, "width": 32, "depth": 2, "pre_norm": True, **LAYERS},
        **{"snippet_size": N_SENTENCES, "p1": 0.0, "margin": 0.2, "relative_positions": True},
    }
    nlp.add_pipe("text_segmenter", config={"model": model | settings, "sentences": "doc"})
    return nlp


def counting(first):
    """The words follow each other round a circle, so any word can stand at any place."""
    return (first + np.arange(N_SENTENCES)) % N_WORDS


def text(nlp, numbers):
    words = [word for number in numbers for word in (f"w{number}", ".")]
    return Doc(nlp.vocab, words=words, sent_starts=[True, False] * len(numbers))


def example(nlp, numbers):
    doc = text(nlp, numbers)
    doc.spans["segments"] = [doc[:2], doc[2:]]
    return Example(text(nlp, numbers), doc)


def test_the_head_learns_order_and_the_log_shows_it():
    nlp, rng = pipeline(), np.random.default_rng(1)
    examples = [example(nlp, counting(first)) for first in range(N_WORDS) if first % 4]
    unseen = [counting(first) for first in range(0, N_WORDS, 4)] * 20
    shuffled = list(map(rng.permutation, unseen))

    def true_wins():
        docs = nlp.pipe(text(nlp, numbers) for numbers in unseen + shuffled)
        return np.greater(*np.reshape([doc._.coherence for doc in docs], (2, -1))).mean()

    nlp.initialize(lambda: examples)
    assert true_wins() < 0.75
    optimizer = Adam(0.003)
    for _ in range(80):
        losses = nlp.update(examples * 2, sgd=optimizer)
    assert true_wins() > 0.9
    _, wins, pairs = (losses[key] for key in coherence_keys("text_segmenter"))
    assert pairs == 18 and wins >= 16
    log, _ = make_logger()(nlp, printed := io.StringIO())
    log({"epoch": 0, "step": 0, "seconds": 0, "losses": losses, "other_scores": {}})
    header, row = printed.getvalue().splitlines()
    assert row[: header.index("true wins") + 9].endswith(f" {100 * wins / pairs:.2f}")


@pytest.mark.parametrize(("overlap", "n_snippets"), [(True, 5), (False, 3)])
def test_training_snippets_overlap_unless_told_not_to(overlap, n_snippets):
    nlp = pipeline(training_overlap=overlap)
    examples = [example(nlp, np.tile(counting(0), 3))]
    losses = nlp.update(examples, sgd=nlp.initialize(lambda: examples))
    assert losses["text_segmenter_coherence_pairs"] == n_snippets


def test_relative_positions_learn_from_one_sentence_and_reload(tmp_path):
    nlp = pipeline()
    examples = [example(nlp, counting(0))]
    optimizer = nlp.initialize(lambda: examples)
    alone = text(nlp, [3])
    alone.spans["segments"] = [alone[:]]
    for batch in (examples, [Example(alone, alone)]):
        nlp.update(batch, sgd=optimizer)
    nlp.to_disk(tmp_path)
    before, after = (each(text(each, counting(5))) for each in (nlp, spacy.load(tmp_path)))
    assert np.isfinite(before._.coherence) and after._.coherence == before._.coherence


def test_two_kinds_of_relative_positions_are_refused():
    with pytest.raises(CatsError, match="relative_positions to false"):
        pipeline(similarity_width=8)
