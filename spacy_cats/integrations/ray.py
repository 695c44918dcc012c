"""Runs a pipeline over a corpus of JSONL or Parquet files with Ray Data."""

import io
import logging
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, Literal

import pyarrow as pa
import ray.data
from pyarrow.fs import FileSelector, FileSystem
from ray.data.datasource import BlockBasedFileDatasink
from spacy.language import Language

from .. import groups
from ..batches.records import SUFFIXES, Record, as_record, json_line, read_records, results_of
from ..errors import CatsError, check_sizes
from ..files.reading import format_suffix
from ..readers.read import read
from .chunker import default_pipeline

_BATCH_RECORDS = 128
_PLACE = {"text": pa.string(), "start_char": pa.int64(), "end_char": pa.int64()}
_COLUMNS = {
    groups.SEGMENTS: pa.list_(pa.struct(_PLACE | {"score": pa.float64(), "title": pa.string()})),
    groups.EDUS: pa.list_(pa.struct(_PLACE)),
    groups.CONNECTIVES: pa.list_(pa.struct(_PLACE)),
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

    A bad record is logged, and written with the reason in its field `error`.
    Each worker takes one core; by default there are as many as the cluster has room for.
    """
    check_sizes(workers=workers)
    if format not in ("jsonl", "parquet"):
        raise CatsError(f"format is {format!r}, but must be 'jsonl' or 'parquet'.")
    _check_unused(str(target), format)
    nlp = nlp or default_pipeline()
    options: dict[str, Any] = {
        "fn_constructor_args": [nlp, text_field, list(results_of(nlp("Load the models.")))],
        "compute": ray.data.ActorPoolStrategy(max_size=workers),
        "batch_size": _BATCH_RECORDS,
        "batch_format": "pyarrow",
        "num_cpus": 1,
    }
    if format == "parquet":
        ray.data.read_parquet(str(source)).map_batches(_Rows, **options).write_parquet(str(target))
    else:
        files = ray.data.read_binary_files(str(source), include_paths=True)
        lines = files.flat_map(partial(_split, str(source), text_field)).map_batches(
            _Lines, **options
        )
        lines.write_datasink(_LineSink(str(target), file_format="jsonl"))


def _check_unused(target: str, format: str) -> None:
    target = target.removeprefix("local://")
    system, path = FileSystem.from_uri(target if "://" in target else Path(target).absolute())
    for file in system.get_file_info(FileSelector(path, allow_not_found=True)):
        if file.extension == format:
            raise CatsError(
                f"{target} already holds {file.base_name}, and another run would add its records "
                "to those. Name a new folder, or empty this one."
            )


def _holds_records(file: dict[str, Any]) -> bool:
    """By its name, or by a first line that is a whole JSON object."""
    line = file["bytes"].partition(b"\n")[0].strip(b"\xef\xbb\xbf\xff\xfe\0\t\r ")
    return format_suffix(file["path"]) in SUFFIXES or line[:1] + line[-1:] == b"{}"


def _split(source: str, text_field: str, file: dict[str, Any]) -> Iterator[dict[str, bytes]]:
    """Records travel whole, since their fields need not fit one Arrow schema."""
    if Path(file["path"]).name != Path(source).name and not _holds_records(file):
        logging.getLogger("spacy_cats").warning(f"{file['path']} is no JSONL file: passed over.")
        return
    try:
        for record in read_records(io.BytesIO(file["bytes"]), file["path"], text_field):
            yield {"record": ray.cloudpickle.dumps(record)}
    except (CatsError, UnicodeError) as error:
        failure = Record(file["path"], None, {}, f"{file['path']} is not read to its end: {error}")
        yield {"record": ray.cloudpickle.dumps(failure)}


class _Worker:
    def __init__(self, nlp: Language, text_field: str, keys: list[str]) -> None:
        self.nlp, self.text_field = nlp, text_field
        self.nothing = dict.fromkeys([*keys, "error"])

    def run(self, records: list[Record]) -> list[dict[str, Any]]:
        results, docs = [self.nothing.copy() for _ in records], []
        with self.nlp.memory_zone():
            for record, result in zip(records, results, strict=True):
                try:
                    if record.error:
                        raise CatsError(record.error)
                    docs.append((read(io.StringIO(record.text), self.nlp, format="text"), result))
                except CatsError as error:
                    result["error"] = record.error or f"{record.name}: {error}"
                    logging.getLogger("spacy_cats").warning(result["error"])
            for doc, result in self.nlp.pipe(docs, as_tuples=True):
                result |= results_of(doc)
        return results


class _Lines(_Worker):
    def __call__(self, batch: pa.Table) -> pa.Table:
        records = list(map(ray.cloudpickle.loads, batch["record"].to_pylist()))
        lines = map(json_line, (record.fields for record in records), self.run(records))
        return pa.table({"line": list(lines)})


class _Rows(_Worker):
    def __call__(self, batch: pa.Table) -> pa.Table:
        rows = batch.select({self.text_field} & set(batch.column_names)).to_pylist()
        results = self.run([as_record(row, "The row", self.text_field) for row in rows])
        batch = batch.rename_columns(
            [f"input_{name}" if name in self.nothing else name for name in batch.column_names]
        )
        for key in self.nothing:
            batch = batch.append_column(key, pa.array([r[key] for r in results], _COLUMNS[key]))
        return batch


class _LineSink(BlockBasedFileDatasink):
    def write_block_to_file(self, block: Any, file: pa.NativeFile) -> None:
        file.write("".join(block.to_arrow()["line"].to_pylist()).encode())
