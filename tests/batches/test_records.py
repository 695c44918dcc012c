import gzip
import io
import json

import pytest

from spacy_cats.batches import records
from spacy_cats.batches.records import read_records
from spacy_cats.batches.results import json_line


def line(text):
    return json.dumps({"text": text}) + "\n"


@pytest.mark.parametrize("length", [51, 52, 53, 116, 117, 500])
def test_an_oversized_record_costs_only_itself(monkeypatch, length):
    monkeypatch.setattr(records, "MAX_BYTES", 64)  # a line has 13 characters besides its text
    data = "".join(map(line, ["A", "x" * length, "B", "x" * 500])).rstrip()
    found = list(read_records(io.BytesIO(data.encode()), "a", "text"))
    assert [each.text for each in found] == ["A", "x" * 51 if length == 51 else None, "B", None]
    assert found[2].name == "a, line 3" and found[3].error.startswith("a, line 4 is over")


@pytest.mark.parametrize(("encoding", "bad"), [("utf-8", b"\xff"), ("utf-16-le", b"\0\xd8")])
def test_bad_bytes_cost_only_their_record(encoding, bad):
    data = "".join(map(line, "A?B")).encode(encoding).replace("?".encode(encoding), bad)
    assert [each.text for each in read_records(io.BytesIO(data), "a", "text")] == ["A", None, "B"]


def test_a_damaged_file_says_how_far_it_was_read():
    packed = gzip.compress("".join(line(str(i**9)) for i in range(20_000)).encode())
    *good, last = read_records(gzip.GzipFile(fileobj=io.BytesIO(packed[:-500])), "a", "text")
    assert len(good) > 15_000 and f"nothing after line {len(good)} was read" in last.error


def test_a_records_own_lang_stays():
    written = json_line({"lang": "en-GB", "edus": 1}, {"lang": "en", "edus": []})
    assert json.loads(written) == {
        "lang": "en-GB",
        "input_edus": 1,
        "detected_lang": "en",
        "edus": [],
    }
