"""From a file to a Doc that carries the structure which the file states."""

import re
from collections.abc import Iterable, Mapping
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import IO, Any

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import CatsError
from ..files.reading import format_suffix, read_bytes, read_limited
from ..groups import HEADINGS, TABLE
from . import speech
from .docs import from_cues, from_draft
from .draft import Draft
from .formats import BINARY, FORMATS, SUFFIXES, check_suffix, recognise, recognise_binary
from .source import MAX_BYTES, MAX_FILE_BYTES, Source, too_much_text
from .speech.cues import Cue
from .tokens import tokenize

Input = str | PathLike[str] | IO | Iterable[Any] | Mapping[str, Any]
Parsed = str | Draft | list[Cue]

_WORD = ("docx", "doc", "odt", "rtf")
_WITH_PICTURES = (*BINARY, "html", "eml")
_BASE64 = re.compile(rb"(?:(?<=;base64,)|(?<=\n))(?:[A-Za-z0-9+/]{60,}+\r?\n?)++")


def read(
    source: Input, nlp: Language, *, format: str | None = None, encoding: str | None = None
) -> Doc:
    """Tokenize a file and mark its structure. Pass the result to `nlp`.

    `source` is a path, an open file, a speech recogniser's result, or records of `text`,
    `start`, `end` and `speaker`. `format` is a name such as text, markdown, html, pdf, docx
    or transcript; by default the file's name and its start tell it.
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
    named = format and SUFFIXES.get(f".{format}", format)
    if named is not None and named not in FORMATS:
        raise CatsError(f"Unknown format {format!r}. Use one of: {', '.join(FORMATS)}.")
    if isinstance(source, bytes) or (isinstance(source, str) and "\n" in source):
        raise CatsError(
            "read takes a path, not a text. Use nlp(text), io.StringIO(text) or io.BytesIO(data)."
        )
    if not isinstance(source, str | PathLike) and not hasattr(source, "read"):
        return speech.from_records(source)
    file = _load(source, format, encoding)
    binary = recognise_binary(file.content)
    if named == "transcript" and binary in _WORD:
        file.format = binary
        found = _found(file)
        return _end_apart(speech.read(Source(text_of(found), file.name, named)), found)
    if binary not in BINARY and SUFFIXES.get(file.suffix) != "pdf":
        _check_size(file)
    file.format = binary if named in BINARY and binary in BINARY else named or recognise(file)
    found = _found(file)
    if named is None and (file.format in ("text", *_WORD) or file.suffix == ".tsv"):
        cues = speech.find_transcript(text_of(found), file.name)
        return _end_apart(cues, found) if cues else found
    return found


def _end_apart(cues: list[Cue], found: Parsed) -> list[Cue]:
    """Nobody said a table or a section that follows the speech in a Word file."""
    for block in found.blocks[-20:] if cues and isinstance(found, Draft) else ():
        last, rest = cues[-1], " ".join(text_of(found)[block.start_char :].split())
        if block.label in (TABLE, *HEADINGS) and last.text.endswith(f" {rest}"):
            after = Cue(rest, last.end or last.start, last.end, None)
            return [*cues[:-1], last._replace(text=last.text[: -len(rest) - 1]), after]
    return cues


def _load(source: Any, format: str | None, encoding: str | None) -> Source:
    is_path = isinstance(source, str | PathLike)
    name = str(source if is_path else getattr(source, "name", "The input"))
    suffix = f".{format}" if format else format_suffix(name)
    check_suffix(name, suffix)
    limit = MAX_FILE_BYTES if SUFFIXES.get(suffix, "pdf") in _WITH_PICTURES else MAX_BYTES
    data = (
        read_bytes(Path(source), max_bytes=limit) if is_path else read_limited(source, name, limit)
    )
    return Source(data, name, suffix=suffix, encoding=encoding)


def _check_size(file: Source) -> None:
    """Mail and web pages hold their pictures in base64."""
    size, data = len(file.content), file.content
    if size > MAX_BYTES and isinstance(data, bytes):
        size -= sum(run.end() - run.start() for run in _BASE64.finditer(data))
    if size > MAX_BYTES:
        raise too_much_text(file.name)


def _found(file: Source) -> Parsed:
    reader = FORMATS[file.format].reader
    try:
        found = import_module(f".{reader}", __package__).read(file) if reader else file.text
    except ModuleNotFoundError as error:
        raise CatsError(
            f"{file.name} needs {error.name}, which is not installed. In the project's folder, "
            'run: pip install ".[documents]"'
        ) from None
    if len(text_of(found)) > MAX_BYTES:
        raise too_much_text(file.name)
    return found
