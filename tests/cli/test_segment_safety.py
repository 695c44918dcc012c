"""`segment` loses no data: not an input, not an earlier output, not the rest of a batch."""

import json
import os
import signal
import stat
import subprocess
import sys
from subprocess import PIPE

import pytest

from spacy_cats.cli import segment_formats
from spacy_cats.errors import CatsError

COMMAND = [sys.executable, "-m", "spacy_cats", "segment"]


def test_no_input_is_overwritten(run, write, tmp_path):
    inside, outside = write("in/sub/a.txt", "Keep me."), write("b.txt", "Keep me.")
    (tmp_path / "in/link.txt").symlink_to(outside)
    (tmp_path / "soft.txt").symlink_to(inside)
    (tmp_path / "hard.txt").hardlink_to(inside)
    for output in (inside, outside, tmp_path / "soft.txt", tmp_path / "hard.txt", tmp_path / "in"):
        with pytest.raises(CatsError, match="also an input"):
            run("segment", tmp_path / "in", "-o", output)
    assert inside.read_text() == outside.read_text() == "Keep me."


def test_an_output_folder_may_lie_inside_or_around_the_inputs(run, write, tmp_path):
    write("in/a.txt", "One.")
    run("segment", tmp_path / "in", "-o", tmp_path)
    assert "One." in (tmp_path / "a.txt").read_text()
    for _ in range(2):
        run("segment", tmp_path / "in", "-o", tmp_path / "in/out")
    assert sorted(os.listdir(tmp_path / "in/out")) == ["a-2.txt", "a.txt"]


def test_a_link_and_permissions_stay(run, write, tmp_path):
    target, link = write("store/out.txt", "earlier"), tmp_path / "link.txt"
    target.chmod(0o600)
    link.symlink_to(target)
    run("segment", "-o", link, input="Hello.")
    assert link.is_symlink() and "Hello." in target.read_text()
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


@pytest.mark.parametrize(("name", "format"), [("fifo", "text"), ("fifo.spacy", "spacy")])
def test_a_fifo_is_written_to(run, tmp_path, name, format):
    os.mkfifo(fifo := tmp_path / name)
    with open(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        run("segment", "--format", format, "-o", fifo, input="Hello.")
        assert reader.read() and fifo.is_fifo()


def test_bad_json_stops_nothing(run, write, tmp_path):
    lines = [f'{{"text": "A", "n": {value}}}' for value in ("9" * 5000, "[" * 600 + "]" * 600)]
    write("in/a.jsonl", "\n".join([*lines, "[" * 5000, '{"text": "\\ud800"}', '{"text": "Good."}']))
    write("in/b.json", "[" * 5000)
    write("in/c.txt", "Fine.")
    with pytest.raises(CatsError, match="5 of 7 inputs failed"):
        run("segment", tmp_path / "in", "--format", "jsonl", "-o", tmp_path / "out.jsonl")
    rows = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert [row["segments"][0]["text"] for row in rows] == ["Good.", "Fine."]


def test_an_unforeseen_failure_stops_nothing(run, write, tmp_path, monkeypatch):
    def render(doc, title, **options):
        return {"b.txt": "page"}[title]

    monkeypatch.setattr(segment_formats, "render", render)
    inputs = write("a.txt", "One."), write("b.txt", "Two.")
    with pytest.raises(CatsError, match="1 of 2 inputs failed"):
        run("segment", *inputs, "--format", "html", "-o", tmp_path / "out")
    assert os.listdir(tmp_path / "out") == ["b.html"]


def test_sigterm_leaves_nothing_behind(write):
    output = write("out/all.jsonl", "earlier")
    options = ["--text-field", "text", "--format", "jsonl", "--workers", "2", "-o", output]
    with subprocess.Popen([*COMMAND, *options], stdin=PIPE, stderr=PIPE) as job:
        # Far more than a pipe holds, so that batches have gone to the workers when this returns.
        job.stdin.write((json.dumps({"text": "word " * 200}) + "\n").encode() * 300)
        job.stdin.flush()
        job.terminate()
        assert b"Traceback" not in job.stderr.read()  # ends when no worker holds it open
        assert job.wait() == 128 + signal.SIGTERM
    assert list(output.parent.iterdir()) == [output]
    assert output.read_text() == "earlier"
