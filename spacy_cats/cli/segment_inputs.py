"""Streams what `segment` was given, as small jobs that any process can read."""

import io
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from smart_open.compression import compression_wrapper

from ..core.errors import CatsError
from ..core.files import UNPACKING_ERRORS, format_suffix, read_limited, visible_files
from ..documents.reading import MAX_BYTES

STDIN = "-"


@dataclass
class Job:
    name: str
    content: Path | bytes | str | None = None  # a file, its bytes, or a record's text
    fields: dict[str, Any] = field(default_factory=dict)
    error: str | None = None

    @property
    def size(self) -> int:
        content = self.content or ""
        return content.stat().st_size if isinstance(content, Path) else len(content)


def jobs(
    inputs: list[Path],
    *,
    format: str | None,
    text_field: str | None,
    encoding: str | None,
    output: Path | None,
) -> Iterator[Job]:
    for given in inputs:
        paths = [given]
        if given.is_dir() and str(given) != STDIN:
            paths = [p for p in visible_files(given) if not _inside(p, output)]
            if not paths:
                yield Job(str(given), error=f"{given} holds no files.")
        for path in paths:
            piped = str(path) == STDIN
            name = "stdin" if piped else str(path)
            by_name = text_field if piped else format_suffix(path) in (".jsonl", ".ndjson")
            try:
                if not piped and not path.exists():
                    raise CatsError(f"{path} does not exist.")
                if format == "jsonl" or by_name:
                    with sys.stdin.buffer if piped else path.open("rb") as raw:
                        stream = compression_wrapper(raw, "rb", filename=path.name)
                        yield from _records(stream, name, text_field or "text", encoding)
                else:
                    content = read_limited(sys.stdin.buffer, name, MAX_BYTES) if piped else path
                    yield Job(name, content, {"source": name})
            except CatsError as error:
                yield Job(name, error=str(error))
            except (UnicodeError, LookupError, *UNPACKING_ERRORS) as error:
                yield Job(name, error=f"{name} cannot be read ({error}). Is --encoding right?")


def _inside(path: Path, output: Path | None) -> bool:
    return output is not None and path.resolve().is_relative_to(output.resolve())


def _records(stream: IO[bytes], name: str, text_field: str, encoding: str | None) -> Iterator[Job]:
    buffered = io.BufferedReader(stream)  # type: ignore[type-var]
    encoding = encoding or json.detect_encoding(buffered.peek(4)[:4])
    lines = io.TextIOWrapper(buffered, encoding, errors="surrogateescape")
    for number, line in enumerate(iter(lambda: lines.readline(MAX_BYTES), ""), start=1):
        where = f"{name}, line {number}"
        if len(line) == MAX_BYTES:
            raise CatsError(f"{where} is over {MAX_BYTES:,} characters. Split the record.")
        if line.strip():
            yield _record(line.removeprefix("\ufeff"), where, text_field)


def _record(line: str, where: str, text_field: str) -> Job:
    try:
        record = json.loads(line)
        json.dumps(record, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        return Job(where, error=f"{where} is not valid JSON: {error.msg}.")
    except UnicodeError:
        return Job(where, error=f"{where} is not valid Unicode. Name the file's --encoding.")
    if not isinstance(record, dict) or not isinstance(record.get(text_field), str):
        return Job(
            where,
            error=f"{where} has no text in {text_field!r}. Name it with --text-field.",
        )
    return Job(where, record[text_field], record)
