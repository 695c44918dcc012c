import json
import shutil

import pytest
import spacy


@pytest.mark.parametrize(("windows", "test"), [(False, None), (True, "my test")])
def test_all_trains_and_scores(windows, test, run_project, root, tmp_path, monkeypatch, sample):
    monkeypatch.setattr("weasel.util.commands.is_windows", windows)
    for name in ("project.yml", "config.cfg"):
        shutil.copy(root / name, tmp_path)
    for name, source in {"my train": "train", "my dev": "dev", "my test": "train"}.items():
        (tmp_path / name).mkdir()
        shutil.copy(root / "assets" / source / "topics.jsonl", tmp_path / name)
    run_project(tmp_path, "all", train="my train", dev="my dev", **({"test": test} if test else {}))
    for name in ("before", "after"):
        scores = json.loads((tmp_path / f"metrics/{name}.json").read_text())
        assert scores["text_segmenter"][0]["documents"] == (12 if test else 6)
    assert spacy.load(tmp_path / "training/calibrated")(sample)._.segments
