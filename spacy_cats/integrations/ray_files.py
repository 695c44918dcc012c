"""Which files Ray reads and writes, and the records in them."""

import io
import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ray.data
from pyarrow.fs import FileSelector, FileSystem, FileType
from smart_open.compression import compression_wrapper

from ..batches.records import SUFFIXES, read_records
from ..errors import CatsError
from ..files.reading import format_suffix

_log = logging.getLogger("spacy_cats")


def _locate(address: str) -> tuple[FileSystem, str]:
    address = address.removeprefix("local://")
    return FileSystem.from_uri(address if "://" in address else Path(address).absolute())


def check_unused(target: str, format: str) -> None:
    system, path = _locate(target)
    for file in system.get_file_info(FileSelector(path, allow_not_found=True)):
        if file.extension == format:
            raise CatsError(
                f"{target} already holds {file.base_name}, and another run would add its records "
                "to those. Name a new folder, or empty this one."
            )


def parquet_files(source: str) -> str | list[str]:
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


def split_file(source: str, text_field: str, file: dict[str, Any]) -> Iterator[dict[str, bytes]]:
    """Records travel whole, since their fields need not fit one Arrow schema."""
    if Path(file["path"]).name != Path(source).name and not _holds_records(file):
        _log.warning(f"{file['path']} is no JSONL file: passed over.")
        return
    packing = ".xz" if file["bytes"].startswith(b"\xfd7zXZ") else "disable"  # Ray unpacks the rest
    stream = compression_wrapper(io.BytesIO(file["bytes"]), "rb", packing)
    for record in read_records(stream, file["path"], text_field):
        yield {"record": ray.cloudpickle.dumps(record)}
