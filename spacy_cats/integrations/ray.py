"""Runs a pipeline over a corpus of JSONL or Parquet files with Ray Data."""

import io
import logging
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, Literal

import pyarrow as pa
import ray.data
from pyarrow.fs import FileSelector, FileSystem, FileType
from ray.data.datasource import BlockBasedFileDatasink
from smart_open.compression import compression_wrapper
from spacy.language import Language

from .. import groups
from ..batches.languages import as_document
from ..batches.records import (
    LANG,
    SUFFIXES,
    Record,
    as_record,
    json_line,
    merged,
    read_records,
    results_of,
)
from ..errors import CatsError, check_sizes
from ..files.reading import format_suffix
from ..readers.read import parse
from .chunker import pipelines_for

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
    _check_unused(str(target), format)
    found = results_of(pipelines_for(nlp).choose("")[1]("Load the models."))
    options: dict[str, Any] = {
        "fn_constructor_args": [nlp, text_field, list(found)],
        "compute": ray.data.ActorPoolStrategy(max_size=workers),
        "batch_size": _BATCH_RECORDS,
        "batch_format": "pyarrow",
        "num_cpus": 1,
    }
    if format == "parquet":
        rows = ray.data.read_parquet(_parquet_files(str(source)), file_extensions=None)
        rows.map_batches(_Rows, **options).write_parquet(str(target))
    else:
        files = ray.data.read_binary_files(str(source), include_paths=True)
        lines = files.flat_map(partial(_split, str(source), text_field)).map_batches(
            _Lines, **options
        )
        lines.write_datasink(_LineSink(str(target), file_format="jsonl"))


def _locate(address: str) -> tuple[FileSystem, str]:
    address = address.removeprefix("local://")
    return FileSystem.from_uri(address if "://" in address else Path(address).absolute())


def _check_unused(target: str, format: str) -> None:
    system, path = _locate(target)
    for file in system.get_file_info(FileSelector(path, allow_not_found=True)):
        if file.extension == format:
            raise CatsError(
                f"{target} already holds {file.base_name}, and another run would add its records "
                "to those. Name a new folder, or empty this one."
            )


def _parquet_files(source: str) -> str | list[str]:
    """By their first bytes: Ray goes by the suffix, and passes the others over in silence."""
    system, folder = _locate(source)
    if system.get_file_info(folder).type != FileType.Directory:
        return source
    (base, mark, query), found = source.partition("?" if "://" in source else "\0"), []
    for file in system.get_file_info(FileSelector(folder, recursive=True)):
        inner = file.path.removeprefix(folder).lstrip("/")
        if file.is_file and not re.search(r"(?:^|/)(?:\.|_[^/=]*(?:/|$))", inner):  # as _SUCCESS
            if file.extension == "parquet" or system.open_input_file(file.path).read(4) == b"PAR1":
                found.append(f"{base.rstrip('/')}/{inner}{mark}{query}")
            else:
                _log.warning(f"{file.path} is no Parquet file: passed over.")
    if not found:
        raise CatsError(f"{source} holds no Parquet files. For JSONL, set format='jsonl'.")
    return sorted(found)


def _holds_records(file: dict[str, Any]) -> bool:
    """By its name, or by a first line that is a whole JSON object."""
    line = file["bytes"].partition(b"\n")[0].strip(b"\xef\xbb\xbf\xff\xfe\0\t\r ")
    by_name = format_suffix(file["path"]) in SUFFIXES or file["path"].lower().endswith(".xz")
    return by_name or line[:1] + line[-1:] == b"{}"


def _split(source: str, text_field: str, file: dict[str, Any]) -> Iterator[dict[str, bytes]]:
    """Records travel whole, since their fields need not fit one Arrow schema."""
    if Path(file["path"]).name != Path(source).name and not _holds_records(file):
        _log.warning(f"{file['path']} is no JSONL file: passed over.")
        return
    packing = ".xz" if file["bytes"].startswith(b"\xfd7zXZ") else "disable"  # Ray unpacks the rest
    stream = compression_wrapper(io.BytesIO(file["bytes"]), "rb", packing)
    for record in read_records(stream, file["path"], text_field):
        yield {"record": ray.cloudpickle.dumps(record)}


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
