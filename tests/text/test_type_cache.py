import pickle

import numpy as np
import pytest
from spacy.strings import StringStore

from spacy_cats.text import type_cache
from spacy_cats.text.type_cache import TypeCache


def padded(words):
    return [word.encode() + b"\0" for word in words]


def hashes(strings, words):
    return np.array([strings.add(word) for word in words], np.uint64)


@pytest.mark.parametrize("n_slots", [4, 2**16])
def test_words_that_share_a_slot_get_their_own_results(monkeypatch, n_slots):
    monkeypatch.setattr(type_cache, "_N_SLOTS", n_slots)
    cache, strings, rng = TypeCache(padded, object), StringStore(), np.random.default_rng(0)
    for size in rng.integers(0, 30, 50):
        words = [f"word{i}" for i in rng.integers(0, 40, size)]
        assert cache(hashes(strings, words), strings).tolist() == padded(words)


def test_a_known_word_is_not_worked_out_again():
    asked, strings = [], StringStore()
    cache = TypeCache(lambda words: asked.extend(words) or list(map(len, words)))
    assert cache(hashes(strings, ["a", "tuba"]), strings).tolist() == [1, 4]
    assert cache(hashes(strings, ["tuba", "of"]), strings).tolist() == [4, 2]
    assert asked == ["a", "tuba", "of"]


def test_a_cache_can_be_sent_to_a_worker():
    cache, strings = pickle.loads(pickle.dumps(TypeCache(padded, object))), StringStore()
    assert cache(hashes(strings, ["tuba"]), strings).tolist() == [b"tuba\0"]
