"""Streams what `segment` was given, as small jobs that any process can read."""

import io
import os
import re
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import IO

from smart_open.compression import compression_wrapper

from ..batches.records import SUFFIXES, Record, read_records
from ..errors import CatsError
from ..files.folders import walk
from ..files.reading import format_suffix, read_limited
from ..files.writing import is_stream
from ..readers.downloads import is_download, text_of
from ..readers.source import MAX_FILE_BYTES
from .options import report
from .segment_job import Job
from .segment_settings import Settings

STDIN = "-"
# What lies about in a folder of documents: pictures, sound, film, a web page's parts, programs,
# and the files that Windows and Office leave behind.
_NO_DOCUMENT = re.compile(
    r"(?i).*\.(?:png|jpe?g|gif|bmp|ico|svg|webp|avif|heic|tiff?|psd|mp[34]|m4[av]|wav|ogg|opus|flac|"
    r"mov|avi|mkv|webm|css|js|woff2?|[ot]tf|eot|exe|dll|so|pyc|lnk)|~\$.*|thumbs\.db|desktop\.ini"
)
_MAX_NAMED = 10


def check_output(inputs: list[Path], output: Path | None) -> None:
    """Refuses an output that is one of the inputs, under whatever name."""
    if output is None or not os.path.exists(output) or is_stream(output):
        return
    for given in inputs:
        if str(given) == STDIN:
            clash = _is_open_as(output, sys.stdin)
        else:
            paths = [given, *(entry.path for entry in walk(given))]
            clash = any(os.path.exists(path) and path.samefile(output) for path in paths)
        if clash:
            raise CatsError(
                f"--output {output} is also an input, which would be lost. "
                "Name a path outside the inputs."
            )


def _is_open_as(path: Path, stream: IO) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(stream.fileno()))
    except OSError:  # the stream is no file
        return False


def jobs(inputs: list[Path], settings: Settings, output: Path | None) -> Iterator[Job]:
    for given in inputs:
        paths = [given]
        if os.path.isdir(given) and str(given) != STDIN:
            paths, errors = _files(given, output)
            yield from (Job(str(given), error=error) for error in errors)
        for path in paths:
            name = "stdin" if str(path) == STDIN else str(path)
            try:
                yield from _jobs_of(path, name, settings)
            except FileNotFoundError:
                yield Job(name, error=f"{name} does not exist.")
            except OSError as error:
                yield Job(name, error=f"{name} cannot be read: {error.strerror}.")
            except CatsError as error:
                yield Job(name, error=str(error))
            except ImportError as error:
                yield Job(name, error=f"{name} needs {error.name}. Install that, or unpack it.")


def _jobs_of(path: Path, name: str, settings: Settings) -> Iterator[Job]:
    format, text_field = settings.input_format, settings.text_field
    piped = str(path) == STDIN
    if format == "jsonl" or (text_field if piped else format_suffix(path) in SUFFIXES):
        record = None
        with sys.stdin.buffer if piped else path.open("rb") as raw:
            stream = compression_wrapper(raw, "rb", filename=path.name)
            for record in read_records(stream, name, text_field or "text", settings.encoding):
                yield _job_of(record)
        if record is None:
            report(f"Warning: {name} has no records.")
    elif piped:
        data = read_limited(sys.stdin.buffer, name, MAX_FILE_BYTES)
        records = read_records(io.BytesIO(data), name, "text")  # type: ignore[arg-type]
        first = next(records) if not format and data.startswith(b'{"') else None  # type: ignore[arg-type]
        if first and is_download(first.fields):
            yield from map(_job_of, chain([first], records))
        else:
            yield Job(name, data, {"source": name}, size=len(data))
    else:
        yield Job(name, path, {"source": name}, size=path.stat().st_size)


def _job_of(record: Record) -> Job:
    if not (record.error and is_download(record.fields)):
        return Job(*record, size=len(record.text or ""))
    fields = {key: v for key, v in record.fields.items() if key not in ("sections", "source")}
    return Job(record.name, record.fields, fields, size=len(text_of(record.fields)))


def _files(folder: Path, output: Path | None) -> tuple[list[Path], list[str]]:
    """A folder's documents and its errors. Results that are written inside it are not read."""
    entries = [entry for entry in walk(folder) if not _is_open_as(entry.path, sys.stdout)]
    if output and output.is_dir() and output.resolve().is_relative_to(folder.resolve()):
        results = output.resolve()
        entries = [e for e in entries if not Path(os.path.realpath(e.path)).is_relative_to(results)]
    for note in filter(None, (entry.note for entry in entries)):
        report(f"Warning: {note}")
    files = [entry.path for entry in entries if entry.is_file]
    if names := [str(p.relative_to(folder)) for p in files if _NO_DOCUMENT.fullmatch(p.name)]:
        more = f" and {len(names) - _MAX_NAMED} more" * (len(names) > _MAX_NAMED)
        report(f"Passed over in {folder}, as no documents: {', '.join(names[:_MAX_NAMED])}{more}.")
    files = [path for path in files if not _NO_DOCUMENT.fullmatch(path.name)]
    errors = [entry.error for entry in entries if entry.error]
    return files, errors if files or errors else [f"{folder} holds no documents."]
