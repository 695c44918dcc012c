import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from spacy.tokens import DocBin

from spacy_cats.errors import CatsError

SRT = (
    "1\n00:00:03,000 --> 00:00:20,000\nKnead dough.\n\n"
    "2\n00:01:05,000 --> 00:01:30,000\nPlanets orbit.\n"
)


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def test_jsonl_keeps_order_and_fields(run, write, sample):
    rows = [{"id": 1, "body": sample, "segments": 7}, {"id": 2, "body": ""}]
    path = write("in.jsonl", "\n".join(map(json.dumps, rows)).encode("utf-16"))
    options = ["--format", "jsonl", "--text-field", "body", "--edus", "--max-size", 100]
    first, second = records(run("segment", path, *options).stdout)
    assert (first["id"], first["input_segments"], second["segments"]) == (1, 7, [])
    assert list(first["segments"][1]) == ["text", "start_char", "end_char", "score", "title"]
    for key in ("segments", "edus", "chunks"):
        assert "".join(part["text"] for part in first[key]) == sample
        assert all(sample[p["start_char"] : p["end_char"]] == p["text"] for p in first[key])


def test_standard_input_and_terminal_escapes(run, sample):
    result = run("segment", "--n-segments", 2, "--connectives", input=sample + "\x1b[2J")
    assert "--- 2/2" in result.stdout and "{although}" in result.stdout
    assert "\x1b" not in result.stdout and "\\x1b[2J" in result.stdout


def test_a_bad_file_stops_nothing(write, sample, tmp_path):
    write("in/a.txt", sample)
    write("in/b.txt", bytes(range(256)))
    write("in/c.jsonl", '{"text": "One."}\nnot JSON\n{"text": "Two."}\n')
    command = ["segment", "in", "missing.txt", "--format", "jsonl", "--workers", "2"]
    done = subprocess.run(
        [sys.executable, "-m", "spacy_cats", *command], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert [len(record["segments"]) for record in records(done.stdout)] == [3, 1, 1]
    assert all(name in done.stderr for name in ("b.txt", "c.jsonl, line 2", "missing.txt"))
    assert "Traceback" not in done.stderr


def test_a_failed_run_leaves_earlier_output(run, write, tmp_path):
    output = write("out/page.html", "earlier")
    assert run("segment", write("bad.txt", b"\0\1\2"), "-o", output).exit_code == 1
    with pytest.raises(CatsError, match="one document"):
        run("segment", write("a.txt", "A."), write("b.txt", "B."), "--format", "html", "-o", output)
    assert output.read_text() == "earlier" and list(output.parent.iterdir()) == [output]


def test_other_formats(run, write, sample, blank, topics, tmp_path):
    path = write("a.txt", sample)
    run("segment", path, write("sub/a.txt", "B."), "--format", "html", "-o", tmp_path / "pages")
    assert sorted(page.name for page in (tmp_path / "pages").iterdir()) == ["a-2.html", "a.html"]
    topics.to_disk(tmp_path / "model")
    run(
        "segment",
        path,
        "--model",
        tmp_path / "model",
        "--format",
        "spacy",
        "-o",
        tmp_path / "a.spacy",
    )
    (doc,) = DocBin().from_disk(tmp_path / "a.spacy").get_docs(blank.vocab)
    assert (len(doc._.segments), len(doc._.boundary_scores)) == (3, 12)
    wrapped = "We left the old harbour very\nearly because it rained."
    assert run("segment", "--format", "edus", input=wrapped).stdout == (
        "We left the old harbour very early\nbecause it rained.\n"
    )
    listed = run("segment", write("a.srt", SRT), "--format", "youtube", "--n-segments", 2).stdout
    assert [line.split()[0] for line in listed.splitlines()] == ["0:00", "1:05"]


GUIDE = "# Guide\n\n## Beans\n\nSow them in May. Water them well.\n\n## Moon\n\nIt is far away.\n"
TALK = "[00:00:03] Ana: Knead the dough.\n[00:01:05] Bo: Planets orbit the sun.\n"


def test_a_mixed_folder(run, write, tmp_path):
    for name in ("logo.png", "~$draft.docx", "site/style.css", "Thumbs.db"):
        write(f"in/{name}", b"\0\1")
    write("in/a.md", GUIDE)
    write("in/b.srt", SRT)
    write("in/c.html", "<title>Site</title><script>let x;</script><h2>Rent</h2><p>It is due.</p>")
    done = run("segment", tmp_path / "in", "--max-size", 256, "--context", "--format", "jsonl")
    guide, talk, page = records(done.stdout)
    assert done.exit_code == 0 and "logo.png" in done.stderr
    assert [each["context"] for each in guide["chunks"]] == ["Guide > Beans\n", "Guide > Moon\n"]
    assert [each["title"] for each in guide["segments"]][-1] == "Moon"
    assert (talk["chunks"][0]["start"], talk["chunks"][-1]["end"]) == (3, 90)
    text, (only,) = "".join(each["text"] for each in page["segments"]), page["chunks"]
    assert text[only["start_char"] : only["end_char"]] == only["text"] and "let x" not in text
    assert only["context"] == "Site > Rent\n"


def test_chapters_read_plain_lines_and_say_what_youtube_needs(run, write):
    done = run("segment", write("talk.txt", TALK), "--format", "youtube")
    assert done.exit_code == 0 and done.stdout.startswith("0:00 ")
    assert "fewer than three" in done.stderr
    shown = run("segment", "--input-format", "transcript", "--max-size", 25, input=TALK).stdout
    assert "0:03 to 1:05, Ana\nKnead the dough.\n" in shown


def test_outlines_markdown_and_rs3(run, write):
    a, b = write("a.md", GUIDE), write("b.md", "# Other\n\nA bell\a rings.\n")
    assert run("segment", a, "--format", "outline").stdout == "- Guide\n  - Beans\n  - Moon\n"
    assert run("segment", a, "--format", "markdown").stdout == GUIDE
    both = run("segment", a, b, "--format", "markdown").stdout
    assert f"`{a}`" in both and f"`{b}`" in both and "\a" not in both
    tree = ElementTree.fromstring(run("segment", "--format", "rs3", input="A < B.").stdout_bytes)
    assert " ".join(each.text for each in tree.iter("segment")) == "A < B."


def test_the_level_reaches_the_pipe(run, blank, tmp_path):
    run("segment", "--level", 1, "--format", "spacy", "-o", tmp_path / "a.spacy", input="Hi.")
    (doc,) = DocBin().from_disk(tmp_path / "a.spacy").get_docs(blank.vocab)
    assert doc.spans["segments_sentences"].attrs["settings"]["level"] == 1


def test_a_final_slash_names_a_folder(run, write, tmp_path):
    run("segment", write("a.txt", "Rain fell."), "-o", f"{tmp_path}/v1.2/")
    assert "Rain fell." in (tmp_path / "v1.2/a.txt").read_text()


def test_a_file_with_no_text_is_named(run, write):
    result = run("segment", write("a.txt", " \n"), write("b.jsonl", '{"text": ""}\n'))
    assert result.exit_code == 0 and "a.txt has no text" in result.stderr
    assert "b.jsonl" not in result.stderr


def test_a_model_for_topics_only_gets_the_default_for_edus(run, sample):
    options = ["--edus", "--format", "jsonl"]
    own, usual = (run("segment", "--model", m, *options, input=sample) for m in ("xx_sm", "en"))
    assert json.loads(own.stdout)["edus"] == json.loads(usual.stdout)["edus"]


def test_the_tree_is_the_same_in_each_format(run):
    text = "We left early because it rained. The others stayed, although they were wet."

    def output(*options):
        return run("segment", *options, input=text).stdout

    found = json.loads(output("--relations", "--format", "jsonl"))
    labels = sorted(each["label"] for each in found["relations"])
    assert len(labels) == len(found["edus"]) - 1 > 1
    rows = [line.split("\t") for line in output("--format", "rsd").splitlines()]
    assert sorted(row[7][:-2] for row in rows if row[7] != "ROOT") == labels
    linked, bare, shown = (
        output("--relations", "--format", "rs3"),
        output("--format", "rs3"),
        output("--relations").partition("--- tree")[2],
    )
    assert all(f'relname="{x}"' in linked and x in shown for x in labels) and "relname" not in bare
