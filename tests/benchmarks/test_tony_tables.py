import re

import numpy as np
import pytest
import spacy
import tony_runs
import typer
from spacy.cli.train import train
from tony_tables import ENCODER, Table, main, summary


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
        if "FrozenWords" in config.read_text():
            overrides |= {f"{ENCODER}.{key}": value for key, value in tiny.items()}
        runs.append(folder.parent.name)
        train(config, folder, overrides=overrides | {"training.max_steps": 1})

    monkeypatch.setattr(tony_runs, "train", briefly)

    def run(table):
        main(tmp_path / "out", [tmp_path], [Table(table)], seeds=1, english_vectors=vectors)
        return (tmp_path / "out" / f"{table}.md").read_text("utf-8").splitlines(), runs

    return run


@pytest.mark.parametrize(
    ("table", "n_runs", "published"),
    [
        ("rule", 0, "77.3"),
        ("vectors", 3, "83.4"),
        ("english", 5, "80.6"),
        ("best", 3, "92.3 / 82.9 / 87.3"),
    ],
)
def test_a_table_skips_missing_corpora_and_resumes(tables, table, n_runs, published, capsys):
    lines, runs = tables(table)
    assert "Skipped eng.sdrt.stac" in capsys.readouterr().out
    assert lines[2].startswith("| eng.rst.gum |") and f"| {published} |" in lines[2]
    scores = re.findall(r"(?:-?\d+\.\d|nan)\b", lines[2])
    assert len(scores) > 1 and all(0 <= float(score) <= 100 for score in scores)
    assert tables(table)[0] == lines and len(runs) == n_runs


def test_a_licensed_connective_corpus_takes_the_same_command(tables, tmp_path):
    for path in list(tmp_path.glob("eng.rst.gum_*")):
        text = re.sub(r"Seg=\S+?(\||$)", r"_\1", path.read_text("utf-8"), flags=re.M)
        path.with_name(path.name.replace("rst.gum", "pdtb.pdtb")).write_text(text, "utf-8")
    lines, _ = tables("connectives")
    assert lines[2].startswith("| eng.pdtb.pdtb |") and "| 91.3 / 87.8 / 89.5 |" in lines[2]
    config = spacy.util.load_config(tmp_path / "out/tony/eng.pdtb.pdtb-plain-0/model/config.cfg")
    assert config["components"]["edu_segmenter"]["task"] == "connectives"


def test_seeds_give_mean_scores_and_the_spread_of_f1():
    runs = [(0.9, 0.7, 0.79), (0.8, 0.8, 0.8), (0.7, 0.99, 0.84)]
    assert summary(runs) == "80.0 / 83.0 / 81.0 ± 2.6"
    assert summary(runs[:1], f1_only=True) == "79.0"


def test_an_unknown_corpus_is_refused(tmp_path):
    with pytest.raises(typer.BadParameter, match=r"No table has deu\.pcc\. Choose from"):
        main(tmp_path / "out", [tmp_path], only=["deu.pcc"])


def test_the_earliest_year_of_a_corpus_is_read(tmp_path):
    for year in (2025, 2019, 2023):
        (folder := tmp_path / f"sharedtask{year}").mkdir()
        row = f"1\t{year}" + "\t_" * 7 + "\tBeginSeg=Yes\n"
        (folder / "deu.rst.pcc_dev.tok").write_text("# newdoc id = a\n" + row)
    (doc,) = tony_runs.Runs((tmp_path,), tmp_path / "out").docs("deu.rst.pcc", "dev", "plain")
    assert doc.text.strip() == "2019"
