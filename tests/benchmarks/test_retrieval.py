import json

import numpy as np
import pytest

retrieval = pytest.importorskip("retrieval")
sets = pytest.importorskip("retrieval_sets")


def test_recall_counts_the_answer_within_the_budget(monkeypatch):
    monkeypatch.setattr(retrieval, "BUDGETS", (4, 7, 99))
    question = sets.Question("?", 1, [(0, 5)])
    collection = sets.Collection(["abcd", "ab cd ef"], [question])
    pieces = [retrieval.Piece(*at, "") for at in [(0, 0, 4), (1, 0, 5), (1, 6, 8)]]
    found = retrieval.recalls(collection, pieces, lambda *_: np.array([[3.0, 2.0, 1.0]]))
    assert found.tolist() == [[0, 50, 100]]


def test_every_chunker_finds_a_plain_answer(write, sample, capsys):
    answer = {"text": "largest planet", "answer_start": sample.index("largest planet") + 2}
    qas = [{"question": "Which is the largest planet?", "answers": [answer]}] * 2
    papers = [{"context": "Rain fell all day. " * 400, "qas": []}, {"context": sample, "qas": qas}]
    retrieval.main(write("set/a.json", json.dumps({"data": [{"paragraphs": papers}]})).parent)
    rows = capsys.readouterr().out.splitlines()[1:]
    assert len(rows) == 5 and all(row.count("100.0") == 5 for row in rows)
