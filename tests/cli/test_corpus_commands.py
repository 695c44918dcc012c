import bz2
import json
import shutil

import pytest
import spacy

from spacy_cats.core.errors import CatsError
from spacy_cats.core.formats.docbins import read_docs
from spacy_cats.core.weights import shipped
from spacy_cats.corpora.evaluation import Protocol, Trial
from spacy_cats.corpora.inputs import read_corpus


def test_convert_splits_by_document(run, root, write, blank, tmp_path):
    write("in/a.jsonl.bz2", bz2.compress((root / "assets/train/topics.jsonl").read_bytes()))
    write("in/README", "Not a corpus.")
    archive = shutil.make_archive(tmp_path / "corpus", "xztar", tmp_path / "in")
    paths = tmp_path / "train", tmp_path / "dev.spacy"
    log = run("convert", archive, "-o", paths[0], "--dev", paths[1], "--dev-share", 0.25).stderr
    train, dev = ({doc.text for doc in read_docs(path, blank.vocab)} for path in paths)
    assert (len(train), len(dev), train & dev) == (9, 3, set())
    assert "1 file(s) as jsonl" in log and "README" in log


def test_convert_loses_nothing(run, write, tmp_path):
    good, bad = write("a.jsonl", '["A.", "B."]'), write("b.jsonl", "[")
    run("convert", good, "-o", tmp_path / "out")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    with pytest.raises(CatsError, match="b.jsonl, line 1"):
        run("convert", good, bad, "-o", tmp_path / "out")
    with pytest.raises(CatsError, match="holds other data"):
        run("convert", good, "-o", tmp_path)
    assert before == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", [["convert"], ["segment", "--format", "jsonl"]])
def test_an_interrupted_run_leaves_earlier_output(run, write, monkeypatch, command):
    real = spacy.tokens.Span

    def interrupt_at_the_end(doc, *args):
        if doc.text == "Stop":
            raise KeyboardInterrupt
        return real(doc, *args)

    monkeypatch.setattr("spacy_cats.core.groups.Span", interrupt_at_the_end)
    records = [json.dumps({"text": t, "segments": [t]}) for t in ["Go"] * 200 + ["Stop"]]
    source, output = write("in.jsonl", "\n".join(records)), write("out.spacy", "earlier")
    assert run(*command, source, "-o", output).exit_code == 130
    assert output.read_text() == "earlier" and len(list(output.parent.iterdir())) == 2


def test_evaluate(run, root):
    scores = json.loads(run("evaluate", "en", root / "assets/dev", "--json").stdout)
    rows = {(row["convention"], row["system"]): row for row in scores["text_segmenter"]}
    assert len(rows) == 6 and rows["ours", "no boundaries"]["k"] == 2
    assert rows["ours", "text_segmenter"]["pk"] < rows["ours", "no boundaries"]["pk"]
    assert scores["edu_segmenter"][0]["f1"] > 0.85 and scores["connectives"][0]["f1"] > 0.7
    table = run(
        "evaluate", "en", root / "assets/dev/discourse.conllu", "--raw-text", "--group-by", "^b"
    )
    assert "f1_inside_sentences" in table.stdout and "| b " in table.stdout


def test_koshoreks_convention(write, topics):
    text = "".join(
        f"========,{level},T.\n{word} here.\n" for level, word in zip("1232", "ABCD", strict=True)
    )
    docs = read_corpus(write("article", text), topics)
    trial = Trial(topics, "text_segmenter", docs, Protocol(convention="koshorek"))
    assert [s.text for s in trial.examples[0].reference._.segments] == [
        "B here. C here.",
        "D here.",
    ]
    assert topics.get_pipe("text_segmenter").sentences == "auto"


def test_calibrate_then_export(run, root, sample, write, tmp_path, monkeypatch):
    nlp = spacy.blank("en")
    nlp.add_pipe("text_segmenter", config={"threshold": 1.0})
    nlp.to_disk(tmp_path / "model")
    log = run("calibrate", tmp_path / "model", root / "assets/train").stderr
    calibrated = spacy.load(tmp_path / "model")
    threshold = calibrated.get_pipe("text_segmenter").threshold
    assert threshold < 1 and f"threshold {threshold:.2f}" in log
    run(
        "export",
        tmp_path / "model",
        tmp_path / "w/segments/en",
        "--card",
        write("card.md", "# Card"),
    )
    monkeypatch.setattr(shipped, "_WEIGHTS", tmp_path / "w")
    nlp = spacy.blank("en")
    assert nlp.add_pipe("text_segmenter").threshold == threshold
    scores = [[score for _, score in each(sample)._.boundary_scores] for each in (nlp, calibrated)]
    assert scores[0] == pytest.approx(scores[1], abs=0.01)


def test_label_changes_only_the_labels(run, root, write, tmp_path):
    gold = (root / "assets/dev/discourse.conllu").read_text().replace("\n", "\r\n")
    blanked = gold.replace("Seg=B-seg", "Seg=O")
    run("label", "en", write("in.conllu", blanked), "-o", tmp_path / "out.conllu")
    labelled = (tmp_path / "out.conllu").read_bytes().decode()
    assert labelled.replace("Seg=B-seg", "Seg=O") == blanked
    assert labelled.count("Seg=B-seg") == pytest.approx(gold.count("Seg=B-seg"), rel=0.15)
    run("label", "en", tmp_path / "in.conllu", "-o", tmp_path / "edus", "--edu-lines")
    assert (tmp_path / "edus/paint.edus").read_text().startswith("Sand the old paint\nuntil the")
