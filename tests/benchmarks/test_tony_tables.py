import numpy as np
import pytest
import spacy
import tony_runs
from spacy.cli.train import train
from tony_tables import ENCODER, Table, main


@pytest.fixture
def tables(root, tmp_path, monkeypatch, encoder):
    """Runs tables on the sample as if it were a corpus, for one step, on a tiny encoder."""
    text = (root / "assets/dev/discourse.conllu").read_text("utf-8")
    for split in tony_runs.SPLITS:
        for suffix in ("tok", "conll"):
            (tmp_path / f"eng.rst.gum_{split}.{suffix}").write_text(text, "utf-8")
    nlp, vectors, runs = spacy.blank("en"), str(tmp_path / "vectors"), []
    for word, vector in zip(["the", "and"], np.eye(2, 300, dtype="f"), strict=True):
        nlp.vocab.set_vector(word, vector)
    nlp.to_disk(vectors)

    def briefly(config, folder, overrides):
        tiny = {"name": encoder, "width": 16, "layers": [2], "window": 50, "margin": 5}
        if "paths.cache" in overrides:
            overrides |= {f"{ENCODER}.{key}": value for key, value in tiny.items()}
        runs.append(folder.parent.name)
        train(config, folder, overrides=overrides | {"training.max_steps": 1})

    monkeypatch.setattr(tony_runs, "train", briefly)

    def run(table):
        main(tmp_path / "out", [tmp_path], [Table(table)], seeds=1, english_vectors=vectors)
        return (tmp_path / "out" / f"{table}.md").read_text("utf-8").splitlines(), runs

    return run


@pytest.mark.parametrize(("table", "n_runs"), [("baselines", 4), ("english", 5), ("best", 3)])
def test_a_table_skips_missing_corpora_and_resumes(tables, table, n_runs, capsys):
    lines, runs = tables(table)
    assert "Skipped eng.sdrt.stac" in capsys.readouterr().out
    name, *scores = lines[2].strip("| ").split(" | ")
    assert name == "eng.rst.gum" and all(0 <= float(score) <= 100 for score in scores)
    assert tables(table)[0] == lines and len(runs) == n_runs
