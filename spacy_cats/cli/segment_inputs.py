"""Streams what `segment` was given, as small jobs that any process can read."""

import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from smart_open.compression import compression_wrapper

from ..batches.records import SUFFIXES, read_records
from ..errors import CatsError
from ..files.reading import UNPACKING_ERRORS, format_suffix, read_limited, visible_files
from ..files.writing import is_stream
from ..readers.source import MAX_BYTES
from .options import report

STDIN = "-"
# What lies about in a folder of documents: pictures, sound, film, a web page's parts, programs,
# and the files that Windows and Office leave behind.
_NO_DOCUMENT = re.compile(
    r"(?i).*\.(?:png|jpe?g|gif|bmp|ico|svg|webp|avif|heic|tiff?|psd|mp[34]|m4[av]|wav|ogg|opus|flac|"
    r"mov|avi|mkv|webm|css|js|woff2?|[ot]tf|eot|exe|dll|so|pyc|lnk)|~\$.*|thumbs\.db|desktop\.ini"
)
_MAX_NAMED = 10


@dataclass
class Job:
    name: str
    content: Path | bytes | str | None = None  # a file, its bytes, or a record's text
    fields: dict[str, Any] = field(default_factory=dict)
    error: str | None = None

    @property
    def size(self) -> int:
        if isinstance(self.content, Path):
            return self.content.stat().st_size if self.content.exists() else 0
        return len(self.content or "")


def check_output(inputs: list[Path], output: Path | None) -> None:
    """Refuses an output that is one of the inputs, under whatever name."""
    if output is None or not output.exists() or is_stream(output):
        return
    for given in inputs:
        if str(given) == STDIN:
            clash = _is_open_as(output, sys.stdin)
        else:
            paths = [given, *visible_files(given)] if given.is_dir() else [given]
            clash = any(path.exists() and path.samefile(output) for path in paths)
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
            paths = _files(given, output)
            if not paths:
                yield Job(str(given), error=f"{given} holds no documents.")
        for path in paths:
            piped = str(path) == STDIN
            name = "stdin" if piped else str(path)
            by_name = text_field if piped else format_suffix(path) in SUFFIXES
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


def _files(folder: Path, output: Path | None) -> list[Path]:
    """Results that are written inside the folder are not read again."""
    paths = [path for path in visible_files(folder) if not _is_open_as(path, sys.stdout)]
    if output and output.is_dir() and output.resolve().is_relative_to(folder.resolve()):
        paths = [path for path in paths if not path.resolve().is_relative_to(output.resolve())]
    if names := [path.name for path in paths if _NO_DOCUMENT.fullmatch(path.name)]:
        more = f" and {len(names) - _MAX_NAMED} more" * (len(names) > _MAX_NAMED)
        report(f"Passed over in {folder}, as no documents: {', '.join(names[:_MAX_NAMED])}{more}.")
    return [path for path in paths if not _NO_DOCUMENT.fullmatch(path.name)]
