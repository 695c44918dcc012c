import json

import pytest

from spacy_cats.errors import CatsError
from spacy_cats.training.corpora.inputs import CorpusReader

TEXT = "  We stayed in\nbecause it rained.\n\nBake it,  even so."


def span(text, label):
    start = TEXT.index(text)
    return {"start": start, "end": start + len(text), "label": label}


def found(doc):
    return {key: [" ".join(s.text.split()) for s in spans] for key, spans in doc.spans.items()}


@pytest.fixture
def read(write, blank):
    def read(*records):
        reader = CorpusReader(blank)
        path = write("a.jsonl", "\n".join(map(json.dumps, records)))
        return list(map(found, reader.read([path]))), reader.skipped

    return read


@pytest.mark.parametrize("flags", [["--edus"], ["--edus", "--connectives"]])
def test_what_segment_writes_is_read_back(flags, run, root, read, full, sample):
    output = run("segment", root / "assets/sample.txt", "--format", "jsonl", *flags).stdout
    (spans,), _ = read(json.loads(output))
    tasks = ["segments", *(flag.lstrip("-") for flag in flags)]
    assert spans == {task: found(full(sample))[task] for task in tasks}


def test_prodigys_spans_for_all_tasks(read):
    spans = [span("We stayed in", "EDU"), span("because it rained", "edu"), span("Bake", "EDU")]
    spans += [span("Bake it", "SEGMENT"), span("because", "CONN"), span(" even so", "CONN")]
    (doc,), _ = read({"text": TEXT, "spans": spans, "answer": "accept"})
    assert doc == {
        "segments": ["We stayed in because it rained.", "Bake it, even so."],
        "edus": ["We stayed in", "because it rained.", "Bake it, even so."],
        "connectives": ["because", "even so"],
    }


def test_no_mark_means_no_connectives_but_tells_nothing_of_edus(read):
    bare, rejected = {"text": "No marks."}, {"text": TEXT, "spans": [], "answer": "reject"}
    docs, skipped = read(bare, rejected, {"text": TEXT, "spans": [span("because", "CONN")]})
    assert docs == [{"connectives": []}, {"connectives": ["because"]}] and skipped.total() == 1
    docs, skipped = read(bare, {"text": TEXT, "spans": [span("Bake", "EDU")]})
    assert len(docs) == 1 and skipped == {"no spans": 1}


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"text": TEXT, "spans": [span("We", "PERSON")]}, "the label is 'PERSON'"),
        ({"text": "We", "spans": [span("Bake", "EDU")]}, "outside the 2 characters"),
        ({"text": None, "spans": []}, "no string"),
        ({"segments": ["A b."], "edus": ["A", "c."]}, "do not spell the same text"),
        (
            {
                "edus": ["So it is."],
                "connectives": [{"text": "So", "start_char": 3, "end_char": 5}],
            },
            "'So' does not stand at 3",
        ),
    ],
)
def test_a_bad_record_is_named(read, record, message):
    with pytest.raises(CatsError, match=f"line 1: .*{message}"):
        read(record)
