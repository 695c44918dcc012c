"""The formats that `read` takes, and the suffixes that name them."""

from typing import Literal, get_args

Format = Literal["text", "markdown", "html", "pdf", "docx", "srt", "vtt", "whisper", "transcript"]
FORMATS: tuple[str, ...] = get_args(Format)
SUFFIXES: dict[str, Format] = {
    ".txt": "text",
    ".rst": "text",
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
    ".json": "whisper",
}
