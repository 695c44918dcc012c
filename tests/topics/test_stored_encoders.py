"""The encoders that saved pipelines name can still be initialized and trained."""

import numpy as np
import pytest
import spacy
from thinc.api import Adam

from spacy_cats.ml.torch_layer import shim_of
from spacy_cats.training.corpora.reader import make_corpus


@pytest.fixture
def start(root, encoder):
    def start(name, **settings):
        frozen = {"@architectures": "spacy_cats.FrozenSentences.v1", "name": encoder}
        frozen |= {"width": 16, "layers": [2, 1], "max_pieces": 48}
        block = {"@architectures": f"spacy_cats.{name}.v1", "frozen": frozen, **settings}
        nlp, model = spacy.blank("en"), {"@architectures": "spacy_cats.CATS.v2", "encoder": block}
        pipe = nlp.add_pipe("text_segmenter", config={"model": model})
        examples = list(make_corpus(root / "assets/train/topics.jsonl")(nlp))
        pipe.initialize(lambda: examples)
        return pipe, examples

    return start


def test_the_joined_encoder_learns(start):
    pipe, examples = start("JoinedSentences", n_pieces=30522)
    pipe.update(examples, sgd=Adam(0.01))
    assert shim_of(pipe.model.layers[0]).module.to_form.weight.any()


def test_a_head_as_wide_as_its_encoder_gets_standardised_vectors(start):
    pipe, examples = start("AdaptedSentences", topic_width=16, form_width=32, lexical_width=0)
    (layer,) = pipe.model.layers
    vectors = layer.predict(list(map(pipe._sample, examples)))
    assert not list(shim_of(layer).module.parameters())
    assert np.abs(vectors.mean(0)).max() < 1e-3 and 0.85 < np.median(vectors.std(0)) < 1
