"""Streams what `segment` was given, as small jobs that any process can read."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from smart_open.compression import compression_wrapper

from ..core.errors import CatsError
from ..core.formats.files import UNPACKING_ERRORS, format_suffix, read_limited, visible_files
from ..documents.reading.read import MAX_BYTES
from ..documents.records import read_records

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
                        for record in read_records(stream, name, text_field or "text", encoding):
                            yield Job(*record)
                else:
                    content = read_limited(sys.stdin.buffer, name, MAX_BYTES) if piped else path
                    yield Job(name, content, {"source": name})
            except CatsError as error:
                yield Job(name, error=str(error))
            except (UnicodeError, LookupError, *UNPACKING_ERRORS) as error:
                yield Job(name, error=f"{name} cannot be read ({error}). Is --encoding right?")


def _inside(path: Path, output: Path | None) -> bool:
    return output is not None and path.resolve().is_relative_to(output.resolve())
