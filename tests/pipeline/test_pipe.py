import json

import pytest
import spacy

from spacy_cats.errors import CatsError
from spacy_cats.pipeline import shipped

TONY = {
    "@architectures": "spacy_cats.ToNy.v1",
    "tok2vec": {"@architectures": "spacy_cats.RandomVectors.v1", "width": 8},
}


@pytest.mark.parametrize(
    ("name", "config", "message"),
    [
        ("text_segmenter", {"pretrained": "fr"}, "one of en"),
        ("text_segmenter", {"threshold": 1.5}, "from 0 to 1"),
        ("text_segmenter", {"min_sentences": 5, "max_sentences": 2}, "above max_sentences"),
        ("text_segmenter", {"n_segments": 0}, "from 1 up"),
        ("text_segmenter", {"sentences": "mine"}, "sentences"),
        ("edu_segmenter", {"task": "relations"}, "task"),
        ("edu_segmenter", {"pretrained": "en", "model": TONY}, "both a model and pretrained"),
    ],
)
def test_bad_settings(name, config, message):
    with pytest.raises(ValueError, match=message):
        spacy.blank("en").add_pipe(name, config=config)


def test_two_pipes_on_one_key(sample):
    nlp = spacy.blank("en")
    nlp.add_pipe("text_segmenter")
    with pytest.raises(CatsError, match="another spans_key"):
        nlp.add_pipe("text_segmenter", name="second")
    nlp.add_pipe("text_segmenter", name="second", config={"spans_key": "two", "n_segments": 2})
    assert [len(nlp(sample).spans[key]) for key in ("segments", "two")] == [3, 2]


def test_overwrite_false_keeps_a_group(sample):
    nlp = spacy.blank("en")
    nlp.add_pipe("text_segmenter", config={"overwrite": False})
    doc = nlp.make_doc(sample)
    doc._.segments = [doc[:]]
    assert len(nlp(doc)._.segments) == 1
    assert len(nlp(sample)._.segments) == 3


@pytest.mark.parametrize(
    ("view", "pipe"),
    [("segments", "text_segmenter"), ("coherence", "text_segmenter"), ("edus", "edu_segmenter")],
)
def test_a_view_names_its_pipe(blank, view, pipe):
    with pytest.raises(CatsError, match=pipe):
        getattr(blank("Hello")._, view)


def test_a_new_model_must_be_initialized():
    nlp = spacy.blank("en")
    nlp.add_pipe("edu_segmenter", config={"model": TONY})
    with pytest.raises(CatsError, match="no weights"):
        nlp("Hello")
    nlp.initialize()
    assert nlp("Hello")._.edus[0].text == "Hello"


@pytest.fixture
def saved(topics, tmp_path):
    topics.to_disk(tmp_path / "saved")
    return tmp_path / "saved"


def test_a_setting_given_at_load_wins(saved, sample):
    nlp = spacy.load(saved, config={"components.text_segmenter.threshold": 1.0})
    assert len(nlp(sample)._.segments) == 1


def test_loading_never_reads_the_shipped_model(saved, sample, write, tmp_path, monkeypatch):
    write("weights/segments/en/manifest.json", "changed beyond recognition")
    monkeypatch.setattr(shipped, "_WEIGHTS", tmp_path / "weights")
    assert len(spacy.load(saved)(sample)._.segments) == 3


def test_truncated_weights(saved):
    path = saved / "text_segmenter/weights.safetensors"
    path.write_bytes(path.read_bytes()[:1000])
    with pytest.raises(CatsError, match="cut short"):
        spacy.load(saved)


def test_a_newer_format(saved):
    path = saved / "text_segmenter/manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format_version": 99}))
    with pytest.raises(CatsError, match="Upgrade spacy_cats"):
        spacy.load(saved)


def test_shipped_models_keep_to_their_sizes(root):
    folders = [path.parent for path in root.glob("spacy_cats/weights/*/*/manifest.json")]
    sizes = {folder: sum(f.stat().st_size for f in folder.iterdir()) for folder in folders}
    assert sizes and sum(sizes.values()) < 60e6
    for folder, size in sizes.items():
        assert size < {"en": 12e6, "xx_sm": 15e6}.get(folder.name, 4e6)
        assert {f.name for f in folder.iterdir()} == {
            "README.md",
            "manifest.json",
            "weights.safetensors",
        }
