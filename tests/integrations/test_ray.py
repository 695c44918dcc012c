"""On a real Ray instance, on loopback and with usage reporting off."""

import json
import lzma
import os

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import spacy

from spacy_cats.errors import CatsError

KEYS = ("segments", "edus", "connectives")


@pytest.fixture(scope="module")
def segment_corpus(tmp_path_factory):
    # Without this file Ray asks the clouds' metadata addresses where it is, reporting or not.
    home = tmp_path_factory.mktemp("home")
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        import ray

        from spacy_cats.integrations.ray import segment_corpus

        assert ray.util.get_node_ip_address() == "127.0.0.1"
        ray.init("local", num_cpus=2, include_dashboard=False, object_store_memory=200_000_000)
        yield segment_corpus
        ray.shutdown()


@pytest.fixture(scope="module")
def texts(sample):
    return [sample, "", "It rained,\u2028so we left.", sample[300:]]


def assert_like_pipe(rows, nlp, texts):
    for row, doc in zip(sorted(rows, key=lambda row: row["id"]), nlp.pipe(texts), strict=True):
        assert row["body"] == doc.text and row["error"] is None
        for key in KEYS:
            assert [s["start_char"] for s in row[key]] == [s.start_char for s in doc.spans[key]]


def test_jsonl(segment_corpus, full, texts, write, tmp_path):
    records = [{"id": i, "body": text, "odd": [i, str(i)]} for i, text in enumerate(texts)]
    lines = [json.dumps(record, ensure_ascii=False) + "\n" for record in records]
    write("in/a.jsonl", "".join([*lines[:2], "{broken\n", '{"id": 9}\n']).encode() + b'"\xff"\n')
    write("in/c.jsonl.xz", lzma.compress(lines.pop().encode()))
    write("in/b.jsonl", "".join(lines[2:]).encode("utf-16"))
    write("in/README.md", "# Posts\n\nOne a line.\n")
    write("in/info.json", '{\n  "rows": 4\n}\n')
    (tmp_path / "in/b.jsonl").rename(tmp_path / "in/part-00000")
    segment_corpus(tmp_path / "in", tmp_path / "out", full, text_field="body", workers=1)
    with pytest.raises(CatsError, match="already holds"):
        segment_corpus(tmp_path / "in", tmp_path / "out", full, text_field="body", workers=1)
    written = [path.read_text("utf-8") for path in (tmp_path / "out").glob("*.jsonl")]
    rows = list(map(json.loads, "".join(written).splitlines()))
    assert_like_pipe([row for row in rows if not row["error"]], full, texts)
    assert all(row["odd"] == [row["id"], str(row["id"])] for row in rows if not row["error"])
    errors = sorted(row["error"].partition("a.jsonl, ")[2][:18] for row in rows if row["error"])
    assert errors == ["line 3 is not vali", "line 4 has no text", "line 5 is not vali"]


def test_a_worker_loads_the_model_once(segment_corpus, write, tmp_path):
    class Loaded:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "loaded"),)  # fails the second time

    nlp = spacy.blank("en")
    nlp.marker = Loaded()
    source = write("in.jsonl", '{"text": "Hi"}\n' * 500)  # several batches
    segment_corpus(source, tmp_path / "out", nlp, workers=1)
    assert (tmp_path / "loaded").exists()
    assert sum(len(path.read_text().splitlines()) for path in tmp_path.glob("out/*")) == 500


def test_parquet(segment_corpus, full, texts, write, tmp_path):
    table = pa.table({"id": range(6), "body": [*texts, None, "a\0b"], "edus": range(6)})
    pq.write_table(table[:3], write("in/year=1/a.parquet", ""))
    pq.write_table(table[3:], write("in/year=2/000000_0", ""))
    write("in/README.md", "# Posts")
    write("in/_SUCCESS", "")
    options = {"format": "parquet", "text_field": "body", "workers": 1}
    segment_corpus(tmp_path / "in", tmp_path / "out", full, **options)
    with pytest.raises(CatsError, match="already holds"):
        segment_corpus(tmp_path / "in", tmp_path / "out", full, **options)
    rows = pq.read_table(tmp_path / "out").to_pylist()
    assert_like_pipe([row for row in rows if not row["error"]], full, texts)
    assert sorted(row["input_edus"] for row in rows if row["error"]) == [4, 5]
    assert sorted(int(row["year"]) for row in rows) == [1, 1, 1, 2, 2, 2]


def test_by_default_each_row_has_its_own_language(sample):
    from spacy_cats.integrations.ray import _Rows

    texts = [sample, "Die Fähre legt am Mittag ab und wartet auf niemanden."]
    rows = _Rows(None, "text", ["segments"])(pa.table({"text": texts, "lang": ["?", "?"]}))
    assert rows["lang"].to_pylist() == ["?", "?"]
    assert rows["detected_lang"].to_pylist() == ["en", "de"]
