import gzip
import io
import json
import textwrap

import pytest

from spacy_cats import read
from spacy_cats.errors import CatsError
from spacy_cats.readers.source import MAX_BYTES

SRT = (
    "1\n00:00:01,000 --> 00:00:02,500\n<i>Tom & I</i>\nsay 1 < 2.\n\n"
    "2\n01:00:03,000 --> 01:00:04,000\nNo.\n"
)
VTT = """WEBVTT

NOTE not spoken

00:01.000 --> 00:02.500
<v Ann><i>Tom &amp; I</i>
say 1 &lt; 2.

second
01:00:03.000 --> 01:00:04.000 align:start
<v.loud Bo>No.</v>
"""
RECORDS = [
    {"text": " Tom & I say 1 < 2.", "start": 1, "end": 2.5},
    {"text": "No.", "start": 3603, "end": 3604},
]
TIMED = {"a.srt": SRT, "a.vtt": VTT, "a.json": json.dumps({"segments": RECORDS})}


def cues(doc):
    group = doc.spans["cats_cues"]
    return list(
        zip((cue.text for cue in group), group.attrs["starts"], group.attrs["ends"], strict=True)
    )


def segments(nlp, path, **options):
    return [span.text.split() for span in nlp(read(path, nlp, **options))._.segments]


@pytest.mark.parametrize("name", TIMED)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_transcripts(write, blank, name, end):
    expected = [("Tom & I say 1 < 2.", 1, 2.5), ("No.", 3603, 3604)]
    text = TIMED[name].replace("\n", end)
    assert cues(read(write(name, text), blank)) == expected
    assert cues(read(io.BytesIO(text.encode("utf-16")), blank)) == expected
    assert cues(read(iter(RECORDS), blank)) == expected


def test_speakers(write, blank):
    assert read(write("a.vtt", VTT), blank).spans["cats_cues"].attrs["speakers"] == ["Ann", "Bo"]


def test_rolling_captions(write, blank):
    blocks = [
        "00:00.000 --> 00:02.000\n \nso<00:00:00.500><c> today</c>",
        "00:02.000 --> 00:02.010\nso today\n ",
        "00:02.010 --> 00:04.000\nso today\nwe<00:00:03.000><c> bake</c>",
        "00:04.000 --> 00:06.000\nwe bake\nbread",
    ]
    doc = read(write("a.vtt", "WEBVTT\nKind: captions\n\n" + "\n\n".join(blocks)), blank)
    assert cues(doc) == [("so today", 0, 2), ("we bake", 2.01, 4), ("bread", 4, 6)]


def test_a_word_said_twice_stays(write, blank):
    text = "WEBVTT\n\n00:00.000 --> 00:01.000\nNo.\n\n00:01.000 --> 00:02.000\nNo.\n"
    assert read(write("a.vtt", text), blank).text == "No. No."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_however_a_text_was_saved(write, topics, sample, encoding, end):
    text = " ".join(sample.replace("'", "’").replace("Good bread", "Café bread").split())
    saved = f"\n\n{textwrap.fill(text, 60)}\n\n\n".replace("\n", end).encode(encoding)
    assert segments(topics, write("a.txt", saved)) == segments(topics, write("b.txt", text))


def test_a_named_encoding(write, blank):
    assert (
        read(write("a.txt", "Привет".encode("koi8-r")), blank, encoding="koi8-r").text == "Привет"
    )


def test_markdown_structure(write, topics):
    text = "---\ntitle: x\n---\r\n# A\r\n\r\n## B\r\nOne.\r\n\r\n"
    text += "~~~\r\n# no. Not\r\n~~~\r\n\r\nC\r\n=\r\nTwo."
    doc = topics(read(write("a.md.gz", gzip.compress(text.encode())), topics))
    assert doc.text == text
    assert [span.label_ for span in doc.spans["cats_structure"]] == [
        "CODE",
        "H1",
        "H2",
        "CODE",
        "H1",
    ]
    assert [span.text[:3] for span in doc._.segments] == ["---", "C\r\n"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "binary"),
        ("a.ppt", b"\xd0\xcf", "Save it as .pptx"),
        ("a.json", '[{"sku": 1}]', "JSON that is no transcript"),
        ("a.ipynb", "{}", "a notebook"),
        ("a.xml", "<a/>", "XML"),
        ("a.txt", '<?xml version="1.0"?><a/>', "XML"),
        ("a", '{"cells": []}', "a notebook"),
        ("a", "From a@example.com Mon May  6 10:00:00 2024\nTo: b\n\nHi", "a mailbox"),
        ("a", "From: <Saved by Blink>\nMIME-Version: 1.0\n", "a web archive"),
        ("a.bin", b"7z\xbc\xaf", "an archive"),
        ("a.srt", "Just prose.", "not valid SRT"),
        ("a.vtt", VTT.replace("01.000", "0l.000"), "line 5"),
        ("a.json", "[" * 5000, "nested too deeply"),
        ("a.json", f"[{'9' * 5000}]", "too many digits"),
        ("a.json", '{"text": "x"}', "segments"),
        ("a.json", '[{"text": "x", "start": "soon", "end": 1}]', "record 1"),
        ("a.txt.gz", gzip.compress(b"word " * 99)[:-9], "cut short"),
        ("a.txt.gz", gzip.compress(b" " * (MAX_BYTES + 1), 1), "limit of 20 MB"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_bad_files(write, blank, name, content, message):
    with pytest.raises(CatsError, match=f"{name}.*{message}"):
        read(write(name, content), blank)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", TIMED)
def test_a_cut_or_mangled_file_gives_a_result_or_our_error(write, blank, name):
    text = TIMED[name]
    for i in range(len(text)):
        for damaged in (text[:i], text[:i] + text[i + 2 :], text[:i] + "99" + text[i:]):
            try:
                assert len(cues(read(write(name, damaged), blank))) <= 3
            except CatsError as error:
                assert name in str(error)


def test_a_book_passes_spacys_length_limit(write, blank):
    assert len(read(write("book.txt", "One more word. " * 70_000), blank).text) > blank.max_length


@pytest.mark.parametrize("run", ["=" * 8000, "(!" * 4000, "_" * 8000], ids=range(3))
def test_a_long_run_of_punctuation_is_one_token(write, blank, run):
    text = f"Don't {run} go{run}\n"
    doc = read(write("a.txt", text), blank)
    assert [token.text for token in doc] == ["Do", "n't", run, "go", run, "\n"]
    assert doc.text == text and not doc.has_annotation("SENT_START")


def test_timed_lines_are_a_transcript_unless_the_format_is_named(write, blank):
    lines = (f"[00:00:{5 * i:02}] {'AB'[i % 2]}: We talk about the boats again." for i in range(9))
    path = write("a.txt", "\n".join(lines))
    assert len(cues(read(path, blank))) == 9
    assert read(path, blank, format="text").text == path.read_text()
