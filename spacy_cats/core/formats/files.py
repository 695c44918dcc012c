"""Reading text files."""

import lzma
import re
import zlib
from pathlib import Path
from typing import IO

import charset_normalizer
from smart_open.compression import compression_wrapper, get_supported_extensions

from ..errors import CatsError

MEGABYTE = 1_000_000
LINE_END = re.compile(r"\r\n|\r|\n")
UNPACKING_ERRORS = (OSError, EOFError, lzma.LZMAError, zlib.error)
# Other single-byte encodings cannot be told from Windows-1252: the user names them.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def format_suffix(name: str | Path) -> str:
    """The suffix that tells a file's format: ".md" for "Guide.MD.gz"."""
    path = Path(str(name).lower())
    return (Path(path.stem) if path.suffix in get_supported_extensions() else path).suffix


def read_limited(stream: IO, name: str, max_bytes: int) -> bytes | str:
    try:
        data = stream.read(max_bytes + 1)
    except UNPACKING_ERRORS as error:
        raise CatsError(f"{name} is damaged or cut short ({error}). Fetch it again.") from None
    if len(data) > max_bytes:
        raise CatsError(
            f"{name} holds more than the limit of {max_bytes // MEGABYTE} MB. "
            "Split it into smaller files."
        )
    return data


def decode(data: bytes | str, name: str, encoding: str | None = None) -> str:
    if isinstance(data, str):
        text = data
    elif encoding:
        try:
            text = data.decode(encoding)
        except (UnicodeError, LookupError) as error:
            raise CatsError(
                f"{name} cannot be read as {encoding} ({error}). Name its real encoding."
            ) from None
    else:
        matches = charset_normalizer.from_bytes(
            data, cp_isolation=_ENCODINGS, threshold=0.5, preemptive_behaviour=False
        )
        if not matches:
            raise CatsError(
                f"{name} is a binary file, or text that is not UTF-8, UTF-16 or "
                "Windows-1252. Convert it to text, or name its encoding."
            )
        text = str(matches.best())
    if "\0" in text:
        raise CatsError(
            f"{name} holds NUL bytes, so it is a binary file or UTF-16 with no byte "
            "order mark. Convert it to text, or name its encoding."
        )
    return text.removeprefix("\ufeff")


def read_text(path: Path, *, max_bytes: int, encoding: str | None = None) -> str:
    """A file's text, unpacked if its name says so, with its line ends as they are."""
    with path.open("rb") as raw:
        stream = compression_wrapper(raw, "rb", filename=path.name)
        return decode(read_limited(stream, str(path), max_bytes), str(path), encoding)


def visible_files(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
