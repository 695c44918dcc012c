import math
import random

import numpy as np
import pytest
import torch

from spacy_cats.topics.losses import coherence_loss
from spacy_cats.topics.snippets.windows import average, corrupt, slide
from spacy_cats.topics.stored import similarity
from spacy_cats.training.corpora.inputs import read_corpus
from spacy_cats.training.stitcher import make_stitcher


def test_windows_pad_and_reach_the_end():
    snippets, owners = slide([7, 2], size=4, stride=2)
    assert snippets.tolist() == [[0, 1, 2, 3], [2, 3, 4, 5], [3, 4, 5, 6], [7, 8, -1, -1]]
    assert owners.tolist() == [0, 0, 0, 1]


def test_the_average_counts_only_windows_that_hold_a_sentence():
    snippets, _ = slide([3, 1], size=2, stride=1)
    values = np.array([[0.2, 0.4], [0.8, 1.0], [0.5, 9.0]])
    assert average(values, snippets) == pytest.approx([0.2, 0.6, 1.0, 0.5])


def test_corruption():
    np.random.seed(0)
    lengths = [3, 40]
    snippets, owners = slide(lengths, size=8, stride=4)
    shuffled = corrupt(snippets, owners, lengths, p1=0, p2=1)
    assert (np.sort(shuffled) == np.sort(snippets)).all() and (shuffled != snippets).any()
    replaced = corrupt(snippets, owners, lengths, p1=1, p2=1)
    assert sorted(replaced[0, :3]) == [0, 1, 2] and (replaced[0, 3:] == -1).all()
    for true, fake in zip(snippets[1:], replaced[1:], strict=True):
        assert set(fake) <= set(range(3, 43)) - set(true)


def test_the_margin_comes_after_a_softmax():
    loss = coherence_loss(torch.tensor([math.log(3), 0.0]), margin=1.0)
    assert loss.item() == pytest.approx(1 - (0.75 - 0.25))


def test_block_similarity_dips_at_a_change_of_topic():
    vectors = torch.eye(2)[[0, 0, 0, 1, 1, 1]][None]
    features = similarity.boundary_features(similarity.cosines(vectors)[:, None])
    blocks_of_two = features[0, 1:, 2 * similarity.REACH]
    assert blocks_of_two.tolist() == pytest.approx([1, 0.7, 0, 0.7, 1], abs=0.04)


def test_stitched_texts_hold_whole_sentences(root, blank):
    docs = list(read_corpus(root / "assets/train/topics.jsonl", blank))
    known = {sentence.text for doc in docs for sentence in doc.sents}
    made = list(make_stitcher(stitched=2.0)(iter(docs), random.Random(0)))
    assert len(made) == 3 * len(docs)
    assert {sentence.text.strip() for doc in made for sentence in doc.sents} == known
    plain = next(make_stitcher(plain=1.0)(iter(docs), random.Random(0)))
    assert plain.text.startswith("the town council") and "." not in plain.text
