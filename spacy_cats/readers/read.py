"""From a file to a Doc that carries the structure which the file states."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import IO, Any

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import CatsError
from ..files.reading import format_suffix, read_bytes, read_limited
from . import speech
from .docs import from_cues, from_draft, tokenize
from .draft import Draft
from .formats import FORMATS, SUFFIXES, recognise, recognise_binary
from .source import MAX_BYTES, Source
from .speech.cues import Cue

Input = str | PathLike[str] | IO | Iterable[Any] | Mapping[str, Any]
Parsed = str | Draft | list[Cue]
# Each of these modules has `read(source)`, which gives a Draft or a list of cues.
_READERS = {
    **dict.fromkeys(["markdown", "rst", "asciidoc", "latex"], "markup"),
    "html": "html",
    "pdf": "pdf",
    "docx": "office",
    **dict.fromkeys(["srt", "vtt", "whisper", "transcript"], "speech"),
}
_UNREAD_SUFFIXES = (".doc", ".odt", ".rtf", ".ppt", ".pptx", ".xls", ".xlsx", ".epub")


def read(
    source: Input, nlp: Language, *, format: str | None = None, encoding: str | None = None
) -> Doc:
    """Tokenize a file and mark its structure. Pass the result to `nlp`.

    `source` is a path, an open file, a speech recogniser's result, or records of `text`,
    `start`, `end` and `speaker`. `format` is text, markdown, html, pdf, docx, srt, vtt,
    whisper or transcript; by default the file's name tells it, or else its start.
    """
    return to_doc(parse(source, format=format, encoding=encoding), nlp)


def to_doc(parsed: Parsed, nlp: Language) -> Doc:
    if isinstance(parsed, str):
        return tokenize(parsed, nlp)
    return from_draft(parsed, nlp) if isinstance(parsed, Draft) else from_cues(parsed, nlp)


def text_of(parsed: Parsed) -> str:
    if isinstance(parsed, list):
        return " ".join(cue.text for cue in parsed)
    return parsed if isinstance(parsed, str) else parsed.text


def parse(source: Input, *, format: str | None = None, encoding: str | None = None) -> Parsed:
    """All of `read` that needs no language."""
    if format is not None and SUFFIXES.get(f".{format}", format) not in FORMATS:
        raise CatsError(f"Unknown format {format!r}. Use one of: {', '.join(FORMATS)}.")
    if isinstance(source, bytes) or (isinstance(source, str) and "\n" in source):
        raise CatsError(
            "read takes a path, not a text. Use nlp(text), io.StringIO(text) or io.BytesIO(data)."
        )
    if isinstance(source, str | PathLike):
        name = str(source)
        data: bytes | str = read_bytes(Path(source), max_bytes=MAX_BYTES)
    elif hasattr(source, "read"):
        name = str(getattr(source, "name", "The input"))
        data = read_limited(source, name, MAX_BYTES)  # type: ignore[arg-type]
    else:
        return speech.from_records(source)
    suffix = f".{format}" if format else format_suffix(name)
    if suffix in _UNREAD_SUFFIXES:
        raise CatsError(f"{name} is in a format that is not read. Save it as .docx or PDF.")
    named, format = format, SUFFIXES.get(suffix, format)
    if named == "transcript" and isinstance(data, bytes) and recognise_binary(data) == "docx":
        data = _reader("office", name).read(Source(data, name, "docx")).text
    if format is None and isinstance(data, bytes):
        format = recognise_binary(data)
    file = Source(data, name, suffix=suffix, encoding=encoding)
    file.format = format or recognise(file.text)
    found = file.text if file.format == "text" else _reader(_READERS[file.format], name).read(file)
    if named is None and file.format in ("text", "docx") and hasattr(speech, "find_transcript"):
        return speech.find_transcript(text_of(found), name) or found
    return found


def _reader(format: str, name: str) -> ModuleType:
    try:
        return import_module(f".{format}", __package__)
    except ModuleNotFoundError as error:
        raise CatsError(
            f"{name} needs {error.name}, which is not installed. For HTML, PDF and Word, run: "
            "pip install 'spacy_cats[documents]'"
        ) from None
