import numpy as np
import pytest
import spacy
import torch
from thinc.api import Adam

from spacy_cats.errors import CatsError
from spacy_cats.ml.torch_layer import shim_of
from spacy_cats.pipeline import storage
from spacy_cats.training.corpora.reader import make_corpus


@pytest.fixture
def start(root, encoder, load_config):
    def start(imitate="en", **changes):
        config = load_config("topics_en_trf_head")
        model = config["components"]["text_segmenter"]["model"]
        model["encoder"]["frozen"].update(name=encoder, width=16, layers=[2, 1])
        nlp = spacy.blank("en")
        pipe = nlp.add_pipe("text_segmenter", config={"model": dict(model) | changes})
        examples = list(make_corpus(root / "assets/train/topics.jsonl")(nlp))
        pipe.initialize(lambda: examples, imitate=imitate)
        return pipe, list(map(pipe._sample, examples))

    return start


def test_a_head_starts_from_the_shipped_network_and_near_its_vectors(start):
    teacher = spacy.blank("en").add_pipe("text_segmenter", config={"pretrained": "en_v1"})
    teacher._ready()
    (pipe, texts), (plain, _) = start(), start(imitate=None)
    ours, theirs = (shim_of(p.model).module.state_dict() for p in (pipe, teacher))
    assert all(torch.equal(ours[name], theirs[name]) for name in theirs)
    fitted, unfitted, forms = (
        p.model.layers[0].predict(texts)[:, 208:-512] for p in (pipe, plain, teacher)
    )
    errors = [np.square(each - forms).mean() for each in (fitted, forms.mean(0), unfitted)]
    assert errors[0] < errors[1] < errors[2]


def test_a_joined_head_takes_the_network_and_forms_of_en(root, make_encoder, load_config, topics):
    model = load_config("topics_en_trf_v2")["components"]["text_segmenter"]["model"]
    model["encoder"]["frozen"].update(name=make_encoder(0), width=16, layers=[2, 1])
    nlp = spacy.blank("en")
    pipe = nlp.add_pipe("text_segmenter", config={"model": dict(model)})
    examples = list(make_corpus(root / "assets/train/topics.jsonl")(nlp))
    pipe.initialize(lambda: examples, imitate="en")
    topics("It loads on first use.")
    ours, theirs = (p.model for p in (pipe, topics.get_pipe("text_segmenter")))
    assert torch.equal(*(shim_of(m).module.outputs.weight for m in (ours, theirs)))
    joiner = shim_of(ours.layers[0]).module
    assert torch.equal(joiner.static.forms, shim_of(theirs.layers[0]).module.forms)
    pipe.update(examples, sgd=Adam(0.01))
    assert joiner.to_form.weight.any() and nlp("One. Two.")._.segments


def test_a_static_encoder_takes_the_tables_alone(root, make_encoder, load_config):
    model = load_config("topics_en_v2")["components"]["text_segmenter"]["model"]
    model["encoder"]["name"] = make_encoder(0, width=208, depth=1, n_pieces=30522)
    nlp = spacy.blank("en")
    pipe = nlp.add_pipe("text_segmenter", config={"model": dict(model)})
    pipe.initialize(lambda: make_corpus(root / "assets/train/topics.jsonl")(nlp), imitate="en_v1")
    source = storage.load(root / "spacy_cats/weights/segments/en_v1")
    assert torch.equal(*(shim_of(m.layers[0]).module.topics for m in (pipe.model, source)))


def test_other_sizes_and_other_encoders_are_refused(start):
    with pytest.raises(CatsError, match="other sizes"):
        start(depth=1)
    vectors = {"@architectures": "spacy_cats.RandomVectors.v1", "width": 8}
    pooled = {"@architectures": "spacy_cats.PooledSentences.v1", "tok2vec": vectors, "width": 8}
    with pytest.raises(CatsError, match="needs spacy_cats.AdaptedSentences"):
        start(encoder=pooled)


def test_a_head_as_wide_as_its_encoder_gets_standardised_vectors(start, encoder):
    frozen = {"@architectures": "spacy_cats.FrozenSentences.v1", "name": encoder, "width": 16}
    adapted = {"@architectures": "spacy_cats.AdaptedSentences.v1", "topic_width": 16}
    adapted |= {"form_width": 16, "frozen": frozen | {"layers": [2], "max_pieces": 48}}
    pipe, texts = start(imitate=None, encoder=adapted)
    (layer,) = pipe.model.layers
    vectors = layer.predict(texts)[:, :32]
    assert not list(shim_of(layer).module.parameters())
    assert np.abs(vectors.mean(0)).max() < 1e-3 and 0.85 < np.median(vectors.std(0)) < 1
