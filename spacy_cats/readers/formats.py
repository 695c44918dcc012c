"""The formats that `read` takes, and the suffixes and signs that tell them."""

import re
from typing import Literal, get_args

Format = Literal[
    "text", "markdown", "rst", "asciidoc", "latex", "html", "pdf", "docx",
    "srt", "vtt", "whisper", "transcript",
]  # fmt: skip
FORMATS: tuple[str, ...] = get_args(Format)
SUFFIXES: dict[str, Format] = {
    ".txt": "text",
    ".tsv": "text",
    ".rst": "rst",
    ".adoc": "asciidoc",
    ".asciidoc": "asciidoc",
    ".tex": "latex",
    ".md": "markdown",
    ".markdown": "markdown",
    ".mdx": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".pdf": "pdf",
    ".docx": "docx",
    ".srt": "srt",
    ".vtt": "vtt",
    ".sbv": "transcript",
    ".json": "whisper",
}
_SIGNS: dict[Format, str] = {
    "vtt": r"WEBVTT\b",
    "srt": r"\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->",
    "whisper": r'(?s)\{.*"(?:segments|transcription|chunks)"\s*:\s*\[|\[\s*\{[^{}]*"start"',
    "html": r"(?is)(?:<\?xml[^>]*>\s*)?(?:<!--.{0,999}?-->\s*)?<(?:!doctype html|html)\b",
    "markdown": r"#{1,6} \S",
}


def recognise_binary(data: bytes) -> Format | None:
    if data.startswith(b"%PDF-"):
        return "pdf"
    return "docx" if data.startswith(b"PK\3\4") and b"word/document" in data else None


def recognise(text: str) -> Format:
    """The format that a text's start shows."""
    start = text.lstrip()
    return next((format for format, sign in _SIGNS.items() if re.match(sign, start)), "text")
