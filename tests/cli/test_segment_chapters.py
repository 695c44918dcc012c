"""Every format gives one answer for a transcript: by default, by options, or as corrected."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from spacy_cats.text.times import clock


@pytest.fixture
def talk(root):
    return root / "assets/talk.vtt"


@pytest.fixture
def answers(run):
    """The chapters' times and titles, as each format has them."""

    def answers(*arguments):
        def output(format):
            return run("segment", *arguments, "--format", format).stdout

        listed = [(clock(c["start"]), c["title"]) for c in json.loads(output("json"))]
        feed = json.loads(output("podcast"))["chapters"]
        assert [(clock(c["startTime"]), c["title"]) for c in feed] == listed
        assert re.findall(r"(?m)^--- \d+/\d+: (\S+) (.*)", output("text")) == listed
        assert re.findall(r"(?m)^(\S+) (.*)", output("youtube"))[1:] == listed[1:]
        titles = [title for _, title in listed]
        assert [each["title"] for each in json.loads(output("jsonl"))["segments"]] == titles
        assert re.findall(r"(?m)^title=(.*)", output("ffmetadata")) == titles
        tops = re.findall(r"(?m)^- .*", output("outline"))
        assert all(t in top and n in top for (t, n), top in zip(listed, tops, strict=True))
        page = output("html")
        assert all(title in page for title in titles)
        return listed

    return answers


def test_by_default_and_by_options(answers, talk):
    assert len(answers(talk)) > 1
    assert len(answers(talk, "--n-segments", 5)) == 5


def test_a_chapter_with_no_title_is_numbered_everywhere(answers, write):
    path = write("a.vtt", "WEBVTT\n\n00:00.000 --> 00:02.000\nAnd so on.\n")
    assert answers(path) == [("0:00", "Chapter 1")]


def test_durations(run, talk, sample):
    def lengths(*options):
        found = json.loads(run("segment", talk, "--format", "json", *options).stdout)
        shown = json.loads(run("segment", talk, "--format", "jsonl", *options).stdout)
        assert len(found) == len(shown["segments"])
        return [each["end"] - each["start"] for each in found]

    usual = lengths()
    assert max(lengths("--max-duration", most := max(usual) - 1)) <= most
    assert min(lengths("--min-duration", least := min(usual) + 1)) >= least
    assert "stdin has no times" in run("segment", "--min-duration", 9, input=sample).stderr


def test_no_edu_crosses_a_chapter(run, write):
    cues = "".join(f"\n0{i}:00.000 --> 0{i}:59.000\nwater and the\n" for i in range(6))
    path = write("a.vtt", "WEBVTT\n" + cues)
    found = json.loads(run("segment", path, "--format=jsonl", "--edus", "--n-segments=3").stdout)
    chapters, edus = ({each["start_char"] for each in found[key]} for key in ("segments", "edus"))
    assert len(chapters) == 3 and chapters <= edus


def test_a_download_keeps_its_cuts_and_titles(answers, run, write):
    sections = [
        {"title": title, "level": 1, "start": start, "text": "We knead the dough. " * 9}
        for title, start in [("Mine", 0), ("Also mine", 70), ("Last of mine", 200)]
    ]
    line = json.dumps({"id": "talk-1", "title": "Talk", "sections": sections})
    path = write("talk.jsonl", line)
    assert answers(path) == [("0:00", "Mine"), ("1:10", "Also mine"), ("3:20", "Last of mine")]
    piped = run("segment", "--format=jsonl", "--max-size=250", "--context", input=line)
    found = json.loads(piped.stdout)
    assert found["id"] == "talk-1" and "sections" not in found
    assert "Also mine" in found["chunks"][1]["context"]
    assert "keeps its corrected cuts" in run("segment", path, "--n-segments", 2).stderr


class Titler(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = self.rfile.read(int(self.headers["Content-Length"]))
        reply = {"choices": [{"message": {"content": f"Served {len(asked)}"}}]}
        self.send_response(200 if json.loads(asked)["model"] == "small" else 404)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


def test_the_titler_reaches_every_format(answers, run, talk, sample, monkeypatch):
    pytest.importorskip("openai")
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with HTTPServer(("127.0.0.1", 0), Titler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = ["--titler-url", f"http://127.0.0.1:{server.server_port}/v1"]
        listed = answers(talk, "--titler=small", *url)
        chunks = run("segment", "--max-size=500", "--context", "--titler=small", *url, input=sample)
        failed = run("segment", talk, "--titler=unknown", *url)
        server.shutdown()
    assert all(title.startswith("Served") for _, title in listed) and "[Served" in chunks.stdout
    assert failed.stdout == run("segment", talk).stdout
    assert failed.stderr.startswith(f"Warning: {talk}: The titler unknown")
