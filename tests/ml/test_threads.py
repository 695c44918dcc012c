from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import spacy
import torch

import spacy_cats
from spacy_cats.ml.threads import one_core


@pytest.fixture
def three_cores():
    before = torch.get_num_threads()
    torch.set_num_threads(3)
    yield
    torch.set_num_threads(before)


def test_one_core_holds_for_one_thread_and_is_undone(three_cores):
    with ThreadPoolExecutor(1) as pool, one_core():
        assert torch.get_num_threads() == 1
        assert pool.submit(torch.get_num_threads).result() == 3
    assert torch.get_num_threads() == 3


def test_no_small_network_waits_for_other_cores(three_cores, sample):
    nlp, seen = spacy.blank("en"), set()
    nlp.add_pipe("text_segmenter")
    nlp.add_pipe("edu_segmenter")

    def note(module, _):
        if not any(module.children()):
            seen.add(torch.get_num_threads())

    with torch.nn.modules.module.register_module_forward_pre_hook(note):
        spacy_cats.outline(nlp(sample * 10))
    assert seen == {1}


def test_tags_do_not_depend_on_the_number_of_cores(three_cores, sample):
    nlp = spacy.blank("en")
    pipe, docs = nlp.add_pipe("edu_segmenter"), [nlp.make_doc(sample * n) for n in (9, 0, 1)]
    shared = pipe.predict(docs)
    with one_core():
        alone = pipe.predict(docs)
    for first, second in zip(shared, alone, strict=True):
        np.testing.assert_allclose(first.probabilities, second.probabilities, atol=1e-5)
