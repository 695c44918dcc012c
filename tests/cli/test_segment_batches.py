"""Many documents at once: their languages, their names, and what is said of those left out."""

import gzip
import json
import os
from pathlib import Path

import pytest
import spacy

from spacy_cats.cli import segment_pool
from spacy_cats.errors import CatsError

TEXTS = {
    "de": "Der Hafen war leer. Der Hafen war still, und die Fähre war schon lange fort. " * 5,
    "en": "The harbour was empty, and the ferry had left a long time before we came.",
    "zh": "渡轮中午出发，不会等任何还在码头上的人。渡轮明天还会再来。",
}
TALK = "WEBVTT\n\n00:03.000 --> 00:20.000\nKnead dough.\n\n01:05.000 --> 01:30.000\nMars spins.\n"


@pytest.fixture
def folder(write, tmp_path):
    for lang, text in TEXTS.items():
        write(f"in/{lang}.txt", text)
    return tmp_path / "in"


@pytest.fixture
def no_models(monkeypatch):
    monkeypatch.setattr(segment_pool, "Worker", lambda _: pytest.fail("A model was loaded."))


def test_each_file_is_read_as_under_its_own_lang(run, folder):
    options = ["--format", "jsonl", "--max-size", 200, "--context"]
    done = run("segment", folder, *options)
    assert [json.loads(line)["lang"] for line in done.stdout.splitlines()] == list(TEXTS)
    alone = (run("segment", folder / f"{x}.txt", "--lang", x, *options).stdout for x in TEXTS)
    assert done.stdout == "".join(alone) and not done.stderr


@pytest.mark.parametrize("option", ["--lang", "--model"])
def test_an_english_model_names_each_foreign_file(run, folder, write, caplog, option):
    write("in/more.txt", TEXTS["de"])
    warnings = run("segment", folder, option, "en").stderr.splitlines()
    assert [Path(each.split()[1]).name for each in warnings] == ["de.txt", "more.txt"]
    assert all("not look like English" in each for each in warnings) and not caplog.text


def test_a_saved_pipeline_keeps_its_language(run, tmp_path):
    spacy.blank("sv").to_disk(tmp_path)
    options = ["--model", tmp_path, "--lang", "de", "--format", "jsonl"]
    done = run("segment", *options, input=TEXTS["de"])
    assert json.loads(done.stdout)["lang"] == "sv" and "keeps its own language" in done.stderr


def test_what_a_folder_hides_is_named(run, write, tmp_path, monkeypatch):
    for name in ("in/a.txt", "in/locked/b.txt", "elsewhere/c.txt"):
        write(name, "Rain fell.")
    (tmp_path / "in/dangling.txt").symlink_to("gone")
    (tmp_path / "in/linked").symlink_to(tmp_path / "elsewhere")
    os.mkfifo(tmp_path / "in/pipe")
    said, iterdir = [], Path.iterdir

    def refuse_locked(path):  # permissions do not hold for root
        if path.name == "locked":
            raise PermissionError(13, "Permission denied")
        return iterdir(path)

    monkeypatch.setattr(Path, "iterdir", refuse_locked)
    monkeypatch.setattr("typer.echo", lambda message, err: said.append(message.split()[:2]))
    with pytest.raises(CatsError, match="2 of 3 inputs failed"):
        run("segment", tmp_path / "in")
    assert {Path(path).name: kind for kind, path in said} == {
        "dangling.txt": "Error:",
        "locked": "Error:",
        "linked": "Warning:",
        "pipe": "Warning:",
    }


def test_a_read_only_file_is_not_replaced(run, write, no_models):
    (output := write("out.txt", "earlier")).chmod(0o444)
    with pytest.raises(CatsError, match="out.txt is read-only"):
        run("segment", "-o", output, input="Hi.")
    assert output.read_text() == "earlier" and os.listdir(output.parent) == ["out.txt"]


@pytest.mark.parametrize("name", ["a.jsonl", "pages", "deep/v1.2/", "a.spacy"])
def test_an_unwritable_output_is_named_first(run, write, no_models, name):
    output = f"{write('file', '')}/{name}"
    with pytest.raises(CatsError) as error:
        run("segment", "-o", output, input="Hi.")
    assert str(error.value).startswith(f"{output.rstrip('/')} cannot be written")


@pytest.mark.parametrize("format", ["edus", "youtube", "json"])
def test_several_documents_stand_under_their_names(run, write, format):
    a, b = write("a.vtt", TALK), write("b.vtt", TALK)
    one, both = (run("segment", *paths, "--format", format).stdout for paths in ([a], [a, b]))
    if format == "json":
        named = [{"source": str(path), "chapters": json.loads(one)} for path in (a, b)]
        assert list(map(json.loads, both.splitlines())) == named
    else:
        assert both == f"=== {a}\n\n{one}\n=== {b}\n\n{one}\n"


def test_a_format_for_one_document_writes_nothing_of_two(run, folder, no_models):
    with pytest.raises(CatsError, match="takes one document"):
        run("segment", folder, "--format", "html")


def test_records_are_named_by_their_id(run, write, tmp_path):
    ids = [{"id": "t3_a"}, {"id": 7}, {}, {"id": "../../up"}, {"id": "T3_A"}, {"id": "語" * 200}]
    path = write("posts.jsonl", "".join(json.dumps(x | {"text": "Hi."}) + "\n" for x in ids))
    run("segment", path, "--format", "rs3", "-o", tmp_path / "out")
    stems = {"t3_a", "7", "posts-3", "up", "T3_A-2", "語" * 66}
    assert set(os.listdir(tmp_path / "out")) == {f"{stem}.rs3" for stem in stems}
    assert f"=== {path}, line 1, id t3_a\n" in run("segment", path).stdout


@pytest.mark.parametrize(
    ("name", "options", "start"),
    [
        ("a.rs3", [], b"<rst>"),
        ("a.HTML", [], b"<!doctype html>"),
        ("a.jsonl.gz", [], b'{"source"'),
        ("a.vtt", [], b"webvtt"),
        ("a.log", [], b"=== "),
        ("a.html", ["--format", "text"], b"=== "),
    ],
)
def test_the_suffix_chooses_the_format(run, tmp_path, name, options, start):
    run("segment", "-o", tmp_path / name, *options, input=TALK)
    data = (tmp_path / name).read_bytes()
    assert (gzip.decompress(data) if name.endswith(".gz") else data).lower().startswith(start)


@pytest.mark.parametrize(
    "options",
    [
        "--format outline --max-size 99",
        "--format youtube --relations",
        "--titler small",
        "--titler-url http://127.0.0.1:9/v1",
        "--format edus --titler small --titler-url http://127.0.0.1:9/v1",
    ],
)
def test_an_option_that_would_do_nothing_is_refused(run, no_models, options):
    with pytest.raises(CatsError, match="shows no|Give both"):
        run("segment", *options.split(), input="Hi.")
