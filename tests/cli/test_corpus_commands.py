import bz2
import json
import os
import shutil

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_cats.errors import CatsError
from spacy_cats.files.docbins import read_docs
from spacy_cats.pipeline import shipped
from spacy_cats.training.corpora.inputs import read_corpus
from spacy_cats.training.scoring.evaluation import Protocol, Trial


def test_convert_splits_by_document(run, root, write, blank, tmp_path):
    write("in/a.jsonl.bz2", bz2.compress((root / "assets/train/topics.jsonl").read_bytes()))
    write("in/README", "Not a corpus.")
    archive = shutil.make_archive(tmp_path / "corpus", "xztar", tmp_path / "in")
    paths = tmp_path / "train", tmp_path / "dev.spacy"
    log = run("convert", archive, "-o", paths[0], "--dev", paths[1], "--dev-share", 0.25).stderr
    train, dev = ({doc.text for doc in read_docs(path, blank.vocab)} for path in paths)
    assert (len(train), len(dev), train & dev) == (9, 3, set())
    assert "1 file(s) as jsonl" in log and "README" in log


def test_convert_splits_a_docbin_and_keeps_its_annotation(run, blank, tmp_path):
    docs = [blank(f"Text {i}") for i in range(4)]
    for doc in docs:
        doc[0].tag_, doc.spans["edus"] = "NN", [doc[:]]
    DocBin(docs=docs).to_disk(tmp_path / "all.spacy")
    paths = tmp_path / "train.spacy", tmp_path / "dev.spacy"
    run("convert", tmp_path / "all.spacy", "-o", paths[0], "--dev", paths[1], "--dev-share", 0.25)
    train, dev = (list(read_docs(path, blank.vocab)) for path in paths)
    assert (len(train), len(dev), dev[0][0].tag_, len(dev[0]._.edus)) == (3, 1, "NN", 1)


def test_a_docbin_beside_its_source_is_no_input(run, write, blank, tmp_path):
    write("a.jsonl", '["A.", "B."]')
    for _ in range(2):
        run("convert", tmp_path, "-o", tmp_path / "all.spacy")
    assert len(list(read_docs(tmp_path / "all.spacy", blank.vocab))) == 1


@pytest.mark.parametrize(
    "command",
    [
        "convert in/a.spacy -o in/a.spacy",
        "convert in/a.spacy -o b.spacy --dev in/a.spacy",
        "convert in -o in/a.spacy",
        "convert parts -o parts",
        "convert parts/part-00000.spacy -o parts",
        "label en a.conllu -o link.conllu",
        "label en out/bees.edus -o out --edu-lines",
        "evaluate en a.conllu -o a.conllu",
    ],
)
def test_no_command_replaces_its_input(command, run, root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.link(shutil.copy(root / "assets/dev/discourse.conllu", "a.conllu"), "link.conllu")
    os.renames(shutil.copy("a.conllu", "copy"), "out/bees.edus")
    for output in ("in/a.spacy", "parts"):
        run("convert", "a.conllu", "-o", output)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    with pytest.raises(CatsError, match="also an input"):
        run(*command.split())
    assert before == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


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

    monkeypatch.setattr("spacy_cats.groups.Span", interrupt_at_the_end)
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


def test_a_model_for_topics_only_is_used_for_nothing_else(run, root, tmp_path):
    scores = json.loads(run("evaluate", "xx_sm", root / "assets/dev", "--json").stdout)
    assert list(scores) == ["text_segmenter"]
    with pytest.raises(CatsError, match="xx_sm has no pipe for edus"):
        run("label", "xx_sm", root / "assets/dev/discourse.conllu", "-o", tmp_path / "a.conllu")


@pytest.mark.parametrize(
    ("protocol", "segments"),
    [
        (Protocol(), ["A.", "B.", "C.", "D."]),
        (Protocol(level=1), ["A.", "B. C.", "D."]),
        (Protocol(convention="koshorek"), ["B. C.", "D."]),
    ],
)
def test_which_sections_are_scored(write, topics, protocol, segments):
    text = "".join(
        f"========,{level},T.\n{word}.\n" for level, word in zip("1232", "ABCD", strict=True)
    )
    trial = Trial(topics, "text_segmenter", read_corpus(write("article", text), topics), protocol)
    assert [s.text.strip() for s in trial.examples[0].reference._.segments] == segments
    assert trial.pipe.cuts.level == (protocol.level or 2)
    pipe = topics.get_pipe("text_segmenter")
    assert (pipe.sentences, pipe.cuts.level) == ("auto", 2)


def test_use_sentences(run, write, tmp_path):
    def row(number, word):
        return f"{number}\t{word}" + "\t_" * 7 + f"\tSeg={'B-seg' if number == 1 else 'O'}\n"

    path = write("a.conllu", row(1, "The") + row(2, "big") + "\n" + row(1, "red") + row(2, "bus"))
    for flags, given in (([], False), (["--use-sentences"], True)):
        scored = run("evaluate", "en", path, "--json", *flags)
        (scores,) = json.loads(scored.stdout)["edu_segmenter"]
        assert (scores["gold_sentences"], scores["recall"]) == (given, 1 if given else 0.5)
        labelled = run("label", "en", path, "-o", tmp_path / "b.conllu", *flags)
        assert (tmp_path / "b.conllu").read_text().count("B-seg") == 1 + given
        assert all(("went unused" in each.stderr) != given for each in (scored, labelled))


def test_calibrate_takes_a_shipped_name(run, root, tmp_path):
    corpus = root / "assets/dev/topics.jsonl"
    with pytest.raises(CatsError, match="Name a new folder with -o"):
        run("calibrate", "en", corpus)
    log = run("calibrate", "en", corpus, "-o", tmp_path / "mine").stderr
    ((name, pipe),) = spacy.load(tmp_path / "mine").pipeline
    assert f"{name}: threshold {pipe.threshold:.2f}" in log


def test_calibrate_takes_the_truest_count_among_scores_that_tie(topics, root):
    docs = read_corpus(root / "assets/dev/topics.jsonl", topics)
    trial, tried = Trial(topics, "text_segmenter", docs, Protocol()), []
    trial._cut = lambda threshold: tried.append(round(100 * threshold))
    # The score is best at 50 and ties from 42 on, while the count is right at 30.
    trial._merit_and_miscount = lambda: (
        0.7 - abs(tried[-1] - 50) / 1100,
        abs(tried[-1] - 30),
    )
    assert trial.best_threshold()[0] == 0.42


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
