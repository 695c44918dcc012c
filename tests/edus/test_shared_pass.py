"""The three small English pipes make one pass, and yet each stands alone."""

import json
import shutil

import pytest
import spacy
from spacy.training import Example
from thinc.api import Adam

from spacy_cats.edus import blocks, shared_pass
from spacy_cats.errors import CatsError
from spacy_cats.ml.torch_layer import shim_of
from spacy_cats.pipeline import shipped
from spacy_cats.training.corpora.inputs import read_corpus

KEYS = {"edu_segmenter": "edus", "connectives": "connectives", "discourse_parser": "relations"}


@pytest.fixture
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("edu_segmenter", name="connectives", config={"task": "connectives"})
    nlp.add_pipe("edu_segmenter")
    nlp.add_pipe("discourse_parser")
    return nlp


@pytest.fixture
def passes(monkeypatch):
    """The models that have made a pass over wordpieces."""
    made, states = [], blocks.Blocks.states

    def counted(self, i):
        made.extend([self.model] * (self.model.layers[0].name == "spacy_cats.piece_vectors"))
        return states(self, i)

    monkeypatch.setattr(blocks.Blocks, "states", counted)
    monkeypatch.setattr(shared_pass, "_last", {})
    return made


def results(nlp, doc):
    """Each pipe's numbers for a Doc that has EDUs."""
    found = {name: pipe.predict([doc])[0] for name, pipe in nlp.pipeline}
    found["discourse_parser"] = found["discourse_parser"][0]
    return {name: each.probabilities.tolist() for name, each in found.items()}


def test_one_pass_serves_all_three(nlp, passes, sample, monkeypatch):
    doc = nlp(sample)
    list(nlp.pipe([sample[:100], sample[100:]]))
    assert len(passes) == 2
    shared = results(nlp, doc)
    monkeypatch.setattr(shared_pass, "_remembering", lambda blocks: blocks.states)
    assert results(nlp, doc) == shared


@pytest.mark.parametrize("name", KEYS)
def test_fine_tuning_one_leaves_the_others_alone(name, nlp, sample, root):
    doc = nlp(sample)
    before, corpus = results(nlp, doc), read_corpus(root / "assets/train", nlp)
    gold = next(each for each in corpus if each.spans.get(KEYS[name]))
    nlp.get_pipe(name).update([Example(nlp.make_doc(gold.text), gold)], sgd=Adam(0.01))
    after = results(nlp, doc)
    assert [other for other in KEYS if after[other] != before[other]] == [name]


def test_a_saved_pipeline_needs_no_shipped_model(nlp, sample, tmp_path, monkeypatch):
    before = results(nlp, nlp(sample))
    nlp.to_disk(tmp_path)
    monkeypatch.setattr(shipped, "_WEIGHTS", tmp_path / "nothing")
    again = spacy.load(tmp_path)
    assert results(again, again(sample)) == before


def test_an_export_leaves_the_tagger_out_and_notices_another(nlp, tmp_path, monkeypatch):
    files = nlp.get_pipe("connectives").files(compact=True)
    assert len(files["weights.safetensors"]) < 1e6
    for task in ("edus", "connectives"):
        shutil.copytree(shipped.shipped_folder(task, "en"), tmp_path / task / "en")
    manifest = json.loads(files["manifest.json"])
    manifest["shipped_parts"] = dict.fromkeys(manifest["shipped_parts"], "another checksum")
    (tmp_path / "connectives/en/manifest.json").write_text(json.dumps(manifest))
    (tmp_path / "connectives/en/weights.safetensors").write_bytes(files["weights.safetensors"])
    monkeypatch.setattr(shipped, "_WEIGHTS", tmp_path)
    with pytest.raises(CatsError, match="has changed"):
        spacy.blank("en").add_pipe("edu_segmenter", config={"task": "connectives"}).to_bytes()


def test_the_light_networks_are_fine_tuned_faster(nlp, sample):
    nlp(sample)
    rates = {name: shim_of(pipe.model).rate_scale for name, pipe in nlp.pipeline}
    assert rates == {"connectives": 0.2, "edu_segmenter": 0.05, "discourse_parser": 0.2}
