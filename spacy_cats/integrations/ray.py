"""Runs a pipeline over a corpus of JSONL or Parquet files with Ray Data."""

import io
import logging
from functools import partial
from pathlib import Path
from typing import Any, Literal

import pyarrow as pa
import ray.data
from ray.data.datasource import BlockBasedFileDatasink
from spacy.language import Language

from .. import groups
from ..batches.languages import as_document
from ..batches.records import Record, as_record
from ..batches.results import LANG, json_line, merged, results_of
from ..errors import CatsError, check_sizes
from ..readers.read import parse
from .chunker import pipelines_for
from .ray_files import check_unused, parquet_files, split_file

_BATCH_RECORDS = 128
_log = logging.getLogger("spacy_cats")
_PLACE = {"text": pa.string(), "start_char": pa.int64(), "end_char": pa.int64()}
_COLUMNS = {
    LANG: pa.string(),
    groups.SEGMENTS: pa.list_(pa.struct(_PLACE | {"score": pa.float64(), "title": pa.string()})),
    groups.EDUS: pa.list_(pa.struct(_PLACE)),
    groups.CONNECTIVES: pa.list_(pa.struct(_PLACE)),
    groups.RELATIONS: pa.list_(
        pa.struct(
            dict.fromkeys(["start", "split", "end"], pa.int64())
            | dict.fromkeys(["nuclearity", "label"], pa.string())
        )
    ),
    "error": pa.string(),
}


def segment_corpus(
    source: str | Path,
    target: str | Path,
    nlp: Language | None = None,
    *,
    format: Literal["jsonl", "parquet"] = "jsonl",
    text_field: str = "text",
    workers: int | None = None,
) -> None:
    """Writes each record of `source` into the folder `target`, with its results.

    With no `nlp`, each record gets topics in its own language.
    A bad record is logged, and written with the reason in its field `error`.
    Each worker takes one core; by default there are as many as the cluster has room for.
    """
    check_sizes(workers=workers)
    if format not in ("jsonl", "parquet"):
        raise CatsError(f"format is {format!r}, but must be 'jsonl' or 'parquet'.")
    check_unused(str(target), format)
    found = results_of(pipelines_for(nlp).choose("")[1]("Load the models."))
    options: dict[str, Any] = {
        "fn_constructor_args": [nlp, text_field, list(found)],
        "compute": ray.data.ActorPoolStrategy(max_size=workers),
        "batch_size": _BATCH_RECORDS,
        "batch_format": "pyarrow",
        "num_cpus": 1,
    }
    if format == "parquet":
        rows = ray.data.read_parquet(parquet_files(str(source)), file_extensions=None)
        rows.map_batches(_Rows, **options).write_parquet(str(target))
    else:
        files = ray.data.read_binary_files(str(source), include_paths=True)
        lines = files.flat_map(partial(split_file, str(source), text_field)).map_batches(
            _Lines, **options
        )
        lines.write_datasink(_LineSink(str(target), file_format="jsonl"))


class _Worker:
    def __init__(self, nlp: Language | None, text_field: str, keys: list[str]) -> None:
        self.pipelines, self.text_field = pipelines_for(nlp), text_field
        self.nothing = dict.fromkeys([LANG, *keys, "error"])

    def run(self, records: list[Record]) -> list[dict[str, Any]]:
        texts, errors = {}, {i: record.error for i, record in enumerate(records) if record.error}
        for i, record in enumerate(records):
            try:
                if not record.error:
                    texts[i] = as_document(parse(io.StringIO(record.text), format="text"))
            except CatsError as error:
                errors[i] = f"{record.name}: {error}"
        found, failed = self.pipelines.run(
            texts, lambda _, doc, lang: {LANG: lang} | results_of(doc)
        )
        errors |= {i: f"{records[i].name}: {error}" for i, error in failed.items()}
        for message in errors.values():
            _log.warning(message)
        return [self.nothing | found.get(i, {"error": errors.get(i)}) for i in range(len(records))]


class _Lines(_Worker):
    def __call__(self, batch: pa.Table) -> pa.Table:
        records = list(map(ray.cloudpickle.loads, batch["record"].to_pylist()))
        lines = map(json_line, (record.fields for record in records), self.run(records))
        return pa.table({"line": list(lines)})


class _Rows(_Worker):
    def __call__(self, batch: pa.Table) -> pa.Table:
        rows = batch.select({self.text_field} & set(batch.column_names)).to_pylist()
        results = self.run([as_record(row, "The row", self.text_field) for row in rows])
        found = {key: pa.array([r[key] for r in results], _COLUMNS[key]) for key in self.nothing}
        return pa.table(merged(dict(zip(batch.column_names, batch.columns, strict=True)), found))


class _LineSink(BlockBasedFileDatasink):
    def write_block_to_file(self, block: Any, file: pa.NativeFile) -> None:
        file.write("".join(block.to_arrow()["line"].to_pylist()).encode())
