import numpy as np
import pytest
import spacy
import torch
from start_topics import take_over
from thinc.api import Adam

from spacy_cats.ml.torch_layer import shim_of
from spacy_cats.pipeline import storage
from spacy_cats.pipeline.shipped import shipped_folder
from spacy_cats.training.corpora.reader import make_corpus


@pytest.fixture
def start(root, encoder, load_config):
    def start(name, small=None, **changes):
        model = load_config(f"topics_{name}")["components"]["text_segmenter"]["model"]
        model["encoder"]["frozen"].update(name=encoder, width=16, layers=[2, 1])
        model["encoder"].update(changes)
        nlp = spacy.blank("en")
        pipe = nlp.add_pipe("text_segmenter", config={"model": dict(model)})
        examples = list(make_corpus(root / "assets/train/topics.jsonl")(nlp))
        pipe.initialize(lambda: examples)
        texts = list(map(pipe._sample, examples))
        if small:
            take_over(pipe.model, small, texts)
        return pipe, texts, examples

    return start


def test_xx_starts_from_the_small_network_and_near_its_vectors(start):
    small = storage.load(shipped_folder("segments", "xx_sm"))
    (pipe, texts, _), (plain, *_) = start("xx", small), start("xx")
    ours, theirs = (shim_of(model).module.state_dict() for model in (pipe.model, small))
    assert all(torch.equal(ours[name], theirs[name]) for name in theirs)
    fitted, unfitted, wanted = (
        model.layers[0].predict(texts)[:, 128:] for model in (pipe.model, plain.model, small)
    )
    errors = [np.square(each - wanted).mean() for each in (fitted, wanted.mean(0), unfitted)]
    assert errors[0] < errors[1] < errors[2]


def test_en_trf_takes_the_network_and_a_table_of_en(start):
    small = storage.load(shipped_folder("segments", "en"))
    pipe, _, examples = start("en_trf", small)
    assert torch.equal(*(shim_of(model).module.outputs.weight for model in (pipe.model, small)))
    joiner = shim_of(pipe.model.layers[0]).module
    assert torch.equal(joiner.static.forms, shim_of(small.layers[0]).module.forms)
    pipe.update(examples, sgd=Adam(0.01))
    assert joiner.to_form.weight.any()


def test_a_head_as_wide_as_its_encoder_gets_standardised_vectors(start):
    pipe, texts, _ = start("xx", topic_width=16, form_width=32)
    (layer,) = pipe.model.layers
    vectors = layer.predict(texts)
    assert not list(shim_of(layer).module.parameters())
    assert np.abs(vectors.mean(0)).max() < 1e-3 and 0.85 < np.median(vectors.std(0)) < 1
