import json

import pytest

from spacy_cats.errors import CatsError
from spacy_cats.training.corpora.inputs import read_corpus

A, B, C = "Cats are pets.", "They are small.", "Rain is wet."
FILES = {
    "wiki_00": f'<doc id="1" url="u" title="T">\nT\n\n{A} {B}\nWeather.\nRain.\n{C}\n</doc>\n',
    "727k": f"========,1,preface.\n{A}\n{B}\n***LIST***.\n========,2,X.\n========,3,Y.\n{C}\n",
    "0.ref": f"{A}\n{B}\n==========\n==========\n{C}\n==========\n",
    "de.txt": f"{A}\n{B}\n\n== Wetter\n\n{C}\n",
    "a.md": f"# T\n\nCats are *pets*.\n{B}\n\n```\n# code\n```\n\nU\n---\n{C}\n",
    "a.jsonl": json.dumps([f"{A} {B}", C]) + "\n\n",
    "b.jsonl": json.dumps({"segments": [{"text": f"{A} {B}"}, {"text": C}]}),
    "section.json": json.dumps(
        [
            {
                "text": f"{A} {B}\n{C}",
                "annotations": [{"begin": 0, "length": 31}, {"begin": 31, "length": 12}],
            }
        ]
    ),
    "meeting.json": json.dumps(
        {
            "topic_list": [{"relevant_text_span": [["2", "2"]]}],
            "meeting_transcripts": [{"content": text} for text in (A, B, C)],
        }
    ),
    "dialogues.json": json.dumps([{"utterances": [A, B, C], "segments": [2, 1]}]),
}


def structure(path, nlp):
    docs = read_corpus(path, nlp)
    return [[[s.text for s in span.sents] for span in doc.spans["segments"]] for doc in docs]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n")]
)
def test_formats(write, blank, name, encoding, end):
    path = write(name, FILES[name].replace("\n", end).encode(encoding))
    assert structure(path, blank) == [[[A, B], [C]]]


def test_chen(write, blank):
    write("x.segmenttitles", "1,1,a, b\n1,2,a, b\n1,3,c\n2,1,c\n")
    path = write("x.text", "1,1,a, b\x01one\ntwo\nthree\nfour\n")
    assert structure(path, blank) == [[["one", "two"], ["three"]], [["four"]]]


@pytest.mark.parametrize(
    ("name", "content", "where"),
    [
        ("wiki_00", FILES["wiki_00"] + '<doc id="2">\nT\nText', "line 9"),
        ("727k", "========,1,preface.\nText.\n========,two,X.\n", "line 3"),
        ("a.jsonl", '["a"]\n["b"\n', "line 2"),
        ("a.jsonl", '["a"]\n\n{"text": "b"}\n', "line 3"),
        ("a.jsonl", '{"segments": "ab"}\n', "line 1"),
        ("notes.txt", "Just prose.", "line 1.*--format"),
    ],
)
def test_a_malformed_file_is_named_with_its_line(write, blank, name, content, where):
    with pytest.raises(CatsError, match=f"{name}, {where}"):
        structure(write(name, content), blank)


@pytest.mark.parametrize("name", FILES)
def test_a_cut_or_mangled_file_gives_a_result_or_our_error(write, blank, name):
    text, outcomes = FILES[name], []
    for i in range(0, len(text), 5):
        for damaged in (text[:i], text[:i] + text[i + 3 :]):
            try:
                outcomes.append(structure(write(name, damaged), blank))
            except CatsError as error:
                assert name in str(error)
    assert outcomes


@pytest.mark.parametrize("name", FILES)
def test_trailing_spaces(write, blank, name):
    assert structure(write(name, FILES[name].replace("\n", "  \n")), blank) == [[[A, B], [C]]]
