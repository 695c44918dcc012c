import json
import shutil

import pytest
import spacy

from spacy_cats.cli.splits import make_splits
from spacy_cats.files.docbins import read_docs


def texts(path, nlp):
    return {doc.text for doc in read_docs(path, nlp.vocab)}


@pytest.mark.parametrize(("windows", "test"), [(False, None), (True, "my test")])
def test_all_trains_and_scores(windows, test, run_project, root, tmp_path, monkeypatch, sample):
    monkeypatch.setattr("weasel.util.commands.is_windows", windows)
    for name in ("project.yml", "config.cfg"):
        shutil.copy(root / name, tmp_path)
    for name in ("train", "dev", "test"):
        (tmp_path / f"my {name}").mkdir()
        shutil.copy(root / "assets" / name / "topics.jsonl", tmp_path / f"my {name}")
    run_project(tmp_path, "all", train="my train", dev="my dev", **({"test": test} if test else {}))
    for name in ("before", "after"):
        scores = json.loads((tmp_path / f"metrics/{name}.json").read_text())
        assert scores["text_segmenter"][0]["documents"] == (6 if test else 2)
    assert spacy.load(tmp_path / "training/calibrated")(sample)._.segments


def test_the_samples_have_a_test_set_of_their_own(root, tmp_path, blank):
    make_splits(root / "assets/train", "auto", "auto", tmp_path)
    train, dev, test = (texts(tmp_path / name, blank) for name in ("train", "dev", "test"))
    assert len(test) == 19 and not test & (train | dev) and not train & dev


def test_each_task_is_held_out_of_a_users_corpus(root, tmp_path, blank):
    shutil.copytree(root / "assets/train", tmp_path / "mine")
    make_splits(tmp_path / "mine", "auto", "auto", tmp_path / "corpus")
    sets = [tmp_path / "corpus" / name for name in ("train", "dev", "test")]
    for path in sets:
        tasks = {key for doc in read_docs(path, blank.vocab) for key in doc.spans}
        assert tasks >= {"segments", "edus", "connectives", "relations"}
    train, dev, test = (texts(path, blank) for path in sets)
    assert not test & (train | dev) and len(train | dev | test) == 106
