"""From a file to a Doc that carries the structure which the file states."""

import re
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import IO, Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from ...core import groups
from ...core.errors import CatsError
from ...core.formats import markdown
from ...core.formats.files import MEGABYTE, decode, format_suffix, read_limited, read_text
from ...core.words import Words
from . import subtitles, transcripts
from .cues import Cue, speech

MAX_BYTES = 20 * MEGABYTE
_TIMED = {
    "srt": subtitles.read_subtitles,
    "vtt": subtitles.read_subtitles,
    "whisper": transcripts.read_json,
    "transcript": transcripts.read_transcript,
}
FORMATS = ("text", "markdown", *_TIMED)
_SUFFIXES = {
    ".txt": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".mdx": "markdown",
    ".srt": "srt",
    ".vtt": "vtt",
    ".json": "whisper",
}
_SIGNS = {
    "vtt": r"WEBVTT\b",
    "srt": r"\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->",
    "whisper": r'(?s)\{.*"(?:segments|transcription|chunks)"\s*:\s*\[|\[\s*\{[^{}]*"start"',
    "markdown": r"#{1,6} \S",
}
_LAYOUT_SUFFIXES = (".pdf", ".doc", ".docx", ".html", ".htm")


def read(
    source: str | PathLike[str] | IO | Iterable[Mapping[str, Any]],
    nlp: Language,
    *,
    format: str | None = None,
    encoding: str | None = None,
) -> Doc:
    """Tokenize a file and mark its structure. Pass the result to `nlp`.

    `source` is a path, an open file, or records of `text`, `start`, `end` and
    `speaker`. `format` is text, markdown, srt, vtt or whisper; by default the
    file's name tells it, or else its first line.
    """
    if format is not None and _SUFFIXES.get(f".{format}", format) not in FORMATS:
        raise CatsError(f"Unknown format {format!r}. Use one of: {', '.join(FORMATS)}.")
    if isinstance(source, str) and "\n" in source:
        raise CatsError("read takes a path, not a text. Use nlp(text), or io.StringIO(text).")
    if isinstance(source, str | PathLike):
        name = str(source)
        if format is None and format_suffix(name) in _LAYOUT_SUFFIXES:
            raise CatsError(
                f"{name} is a PDF, Word or HTML file, which is binary or markup. Open it "
                "with spacy-layout and pass that Doc to nlp, or convert it to Markdown."
            )
        text = read_text(Path(source), max_bytes=MAX_BYTES, encoding=encoding)
    elif hasattr(source, "read"):
        name = str(getattr(source, "name", "The input"))
        text = decode(read_limited(source, name, MAX_BYTES), name, encoding)  # type: ignore[arg-type]
    else:
        return _from_cues(transcripts.read_records(source, "The transcript"), nlp)
    format = _SUFFIXES.get(f".{format}", format) or _recognise(name, text)
    if format in _TIMED:
        return _from_cues(_TIMED[format](text, name), nlp)
    doc = nlp.tokenizer(text)  # unlike make_doc, this takes a whole book
    if format == "markdown":
        blocks = [block[:3] for block in markdown.blocks(text) if block.label != markdown.PARAGRAPH]
        doc.spans[groups.STRUCTURE] = _spans(doc, blocks)
    return doc


def _recognise(name: str, text: str) -> str:
    by_sign = (each for each, sign in _SIGNS.items() if re.match(sign, text.lstrip()))
    return _SUFFIXES.get(format_suffix(name)) or next(by_sign, "text")


def _spans(doc: Doc, blocks: list[tuple[str, int, int]]) -> list[Span]:
    words = Words(doc)
    ranges = np.searchsorted(words.start_chars, [block[1:] for block in blocks]).reshape(-1, 2)
    return [
        Span(doc, words.tokens[first], words.tokens[end - 1] + 1, label)
        for (label, _, _), (first, end) in zip(blocks, ranges, strict=True)
        if first < end
    ]


def _from_cues(cues: list[Cue], nlp: Language) -> Doc:
    """A new speaker starts a new line. Names and times stay out of the text."""
    cues = speech(cues)
    parts, blocks, length = [], [], 0
    for i, cue in enumerate(cues):
        gap = "" if i == 0 else " " if cue.speaker == cues[i - 1].speaker else "\n"
        parts.append(gap + cue.text)
        length += len(parts[-1])
        blocks.append((groups.CUE, length - len(cue.text), length))
    doc = nlp.tokenizer("".join(parts))
    attrs = {
        "starts": [cue.start for cue in cues],
        "ends": [cue.end for cue in cues],
        "speakers": [cue.speaker for cue in cues],
    }
    doc.spans[groups.CUES] = SpanGroup(
        doc, name=groups.CUES, spans=_spans(doc, blocks), attrs=attrs
    )
    return doc
