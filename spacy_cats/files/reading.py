"""Reading text files."""

import json
import lzma
import re
import zlib
from pathlib import Path
from typing import IO, Any, cast

import chardet
from smart_open.compression import compression_wrapper, get_supported_extensions

from ..errors import CatsError, NotTextError

MEGABYTE = 1_000_000
LINE_END = re.compile(r"\r\n|\r|\n")
UNPACKING_ERRORS = (OSError, EOFError, lzma.LZMAError, zlib.error)
# Those in common use. Rarer ones claim Western text that has few accents, and those spelled in
# ASCII, such as UTF-7, claim valid UTF-8.
_ENCODINGS = """ascii utf-8 utf-8-sig utf-16 utf-16-be utf-16-le utf-32 utf-32-be utf-32-le cp874
    cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 iso8859-2 iso8859-5 iso8859-7 koi8-r
    koi8-u big5hkscs cp932 cp949 euc_jis_2004 gb18030""".split()
# The middle of a long run of plain ASCII, which says nothing and drowns the few letters that do.
_PLAIN = re.compile(rb"(?<![\t-\r -~])([\t-\r -~]{30})[\t-\r -~]+(?=[\t-\r -~]{30})")
_SURROGATE = re.compile("[\ud800-\udfff]")


def format_suffix(name: str | Path) -> str:
    """The suffix that tells a file's format: ".md" for "Guide.MD.gz"."""
    path = Path(str(name).lower())
    return (Path(path.stem) if path.suffix in get_supported_extensions() else path).suffix


def too_large(name: str, max_bytes: int) -> CatsError:
    return CatsError(
        f"{name} holds more than the limit of {max_bytes // MEGABYTE} MB. "
        "Split it into smaller files."
    )


def read_limited(stream: IO, name: str, max_bytes: int) -> bytes | str:
    try:
        data = stream.read(max_bytes + 1)
    except UNPACKING_ERRORS as error:
        raise CatsError(f"{name} is damaged or cut short ({error}). Fetch it again.") from None
    if len(data) > max_bytes:
        raise too_large(name, max_bytes)
    return data


def read_bytes(path: Path, *, max_bytes: int) -> bytes:
    """A file's content, unpacked if its name says so."""
    with path.open("rb") as raw:
        stream = compression_wrapper(raw, "rb", filename=path.name)
        return cast(bytes, read_limited(stream, str(path), max_bytes))


def decode(data: bytes | str, name: str, encoding: str | None = None) -> str:
    if isinstance(data, str):
        text = without_surrogates(data)
    elif encoding:
        try:
            text = without_surrogates(data.decode(encoding))
        except (UnicodeError, LookupError) as error:
            raise CatsError(
                f"{name} cannot be read as {encoding} ({error}). Name its real encoding."
            ) from None
    else:
        text = _decode_unnamed(data, name)
    if "\0" in text:
        raise NotTextError(
            f"{name} holds NUL bytes, so it is a binary file or UTF-16 with no byte "
            "order mark. Convert it to text, or name its encoding."
        )
    return text.removeprefix("\ufeff")


def _decode_unnamed(data: bytes, name: str) -> str:
    found = chardet.detect(
        _PLAIN.sub(rb"\1", data),
        max_bytes=len(data) + 1,
        include_encodings=_ENCODINGS,
        compat_names=False,
    )["encoding"]
    if found and not found.startswith(("ascii", "utf")) and _is_damaged_utf8(data):
        found = "utf-8"
    try:
        return data.decode(found or "utf-8")  # it takes a text that starts with "BM" for a picture
    except UnicodeDecodeError as error:
        if not found:
            raise NotTextError(
                f"{name} is a binary file. Convert it to text, or name its encoding."
            ) from None
        line = data.count(b"\n", 0, error.start) + 1
        raise CatsError(
            f"{name} is {found} text, but is damaged or cut short in line {line}, at the byte "
            f"{data[error.start]:#x}. Mend it there, fetch it again, or name its encoding."
        ) from None


def _is_damaged_utf8(data: bytes) -> bool:
    """After one stray byte chardet rules UTF-8 out, and is as sure of a wrong guess as of any.

    In older encodings few letters beyond ASCII happen to be valid UTF-8.
    """
    valid = data.decode(errors="ignore")
    return len(valid) - len(valid.encode("ascii", "ignore")) >= len(data) - len(valid.encode()) > 0


def read_text(path: Path, *, max_bytes: int, encoding: str | None = None) -> str:
    """A file's text, with its line ends as they are."""
    return decode(read_bytes(path, max_bytes=max_bytes), str(path), encoding)


def without_surrogates(text: str) -> str:
    """Half a character, as a cut emoji leaves, becomes U+FFFD: no Doc can hold it."""
    return _SURROGATE.sub("\ufffd", text)


def parse_json(text: str, name: str, line: int = 1) -> Any:
    """Parses a file, or the part of it that starts at `line`."""
    try:
        data = json.loads(text)
        if re.search(r"\\u[dD][89a-fA-F]", text):
            return json.loads(without_surrogates(json.dumps(data, ensure_ascii=False)))
        return data
    except json.JSONDecodeError as error:
        line, problem = line + error.lineno - 1, f"not valid JSON: {error.msg}."
    except RecursionError:
        problem = "the JSON is nested too deeply. Flatten it."
    except ValueError:
        problem = "the JSON holds a number with too many digits. Put it in quotes."
    raise CatsError(f"{name}, line {line}: {problem}")
