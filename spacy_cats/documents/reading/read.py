"""From a file to a Doc that carries the structure which the file states."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import IO, Any

from spacy.language import Language
from spacy.tokens import Doc

from ...core.errors import CatsError
from ...core.formats import markdown
from ...core.formats.files import MEGABYTE, decode, format_suffix, read_bytes, read_limited
from ...core.formats.front_matter import front_matter
from .cues import speech
from .docs import from_cues, from_draft, tokenize
from .draft import Draft
from .formats import FORMATS, SUFFIXES, recognise, recognise_binary
from .subtitles import read_subtitles
from .transcripts import read_json, read_records, read_transcript

MAX_BYTES = 20 * MEGABYTE
_TIMED = {
    "srt": read_subtitles,
    "vtt": read_subtitles,
    "whisper": read_json,
    "transcript": read_transcript,
}
_UNREAD_SUFFIXES = (".doc", ".odt", ".rtf", ".ppt", ".pptx", ".xls", ".xlsx", ".epub")


def read(
    source: str | PathLike[str] | IO | Iterable[Any] | Mapping[str, Any],
    nlp: Language,
    *,
    format: str | None = None,
    encoding: str | None = None,
) -> Doc:
    """Tokenize a file and mark its structure. Pass the result to `nlp`.

    `source` is a path, an open file, a speech recogniser's result, or records of `text`,
    `start`, `end` and `speaker`. `format` is text, markdown, html, pdf, docx, srt, vtt,
    whisper or transcript; by default the file's name tells it, or else its start.
    """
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
        return from_cues(speech(read_records(source, "The transcript")), nlp)
    suffix = f".{format}" if format else format_suffix(name)
    if suffix in _UNREAD_SUFFIXES:
        raise CatsError(f"{name} is in a format that is not read. Save it as .docx or PDF.")
    format = SUFFIXES.get(suffix, format)
    if format is None and isinstance(data, bytes):
        format = recognise_binary(data)
    if format in ("pdf", "docx"):
        if isinstance(data, str):
            raise CatsError(f'{name} is a binary file. Open it with mode "rb", or pass its path.')
        return from_draft(_reader(format, name).read(data, name, MAX_BYTES), nlp)
    text = decode(data, name, encoding)
    format = format or recognise(text)
    if format in _TIMED:
        return from_cues(speech(_TIMED[format](text, name)), nlp)
    if format == "html":
        return from_draft(_reader(format, name).read(text, name), nlp)
    if format == "markdown":
        blocks = list(markdown.blocks(text, mdx=suffix == ".mdx"))
        return from_draft(Draft(text, blocks, front_matter(text).title), nlp)
    return tokenize(text, nlp)


def _reader(format: str, name: str) -> ModuleType:
    try:
        return import_module(f".{format}", __package__)
    except ModuleNotFoundError as error:
        raise CatsError(
            f"{name} needs {error.name}, which is not installed. For HTML, PDF and Word, run: "
            "pip install 'spacy_cats[documents]'"
        ) from None
