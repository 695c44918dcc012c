"""Readers for topic corpora. Each turns a file into `Article`s."""

import re
from collections.abc import Callable, Iterator

from ....files.reading import format_suffix
from ..corpus_file import CorpusFile
from . import json_formats, text_formats
from .article import Article

READERS: dict[str, Callable[[CorpusFile], Iterator[Article]]] = {
    "wikiextractor": text_formats.read_wikiextractor,
    "wiki727k": text_formats.read_wiki727k,
    "klexikon": text_formats.read_klexikon,
    "choi": text_formats.read_choi,
    "chen": text_formats.read_chen,
    "markdown": text_formats.read_markdown,
    "wikisection": json_formats.read_wikisection,
    "qmsum": json_formats.read_qmsum,
    "dialseg": json_formats.read_dialseg,
    "jsonl": json_formats.read_jsonl,
    "sections": json_formats.read_jsonl,
}
_SUFFIXES = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}
_SIGNS = {
    "wikiextractor": r"\A\s*<doc id=",
    "wiki727k": r"\A\s*========,",
    "qmsum": r'(?s)\A\s*\{.*"meeting_transcripts"',
    "wikisection": r'(?s)\A\s*\[\s*\{.*"annotations"',
    "dialseg": r'(?s)\A\s*\[\s*\{.*"utterances"',
    "choi": r"(?<![^\r\n])={10}[ \t]*(?![^\r\n])",
    "klexikon": r"(?<![^\r\n])={2,6} \w",
}


def recognise(file: CorpusFile) -> str | None:
    suffix = format_suffix(file.path)
    if suffix in _SUFFIXES:
        return _SUFFIXES[suffix]
    if suffix == ".text" and text_formats.chen_titles(file).exists():
        return "chen"
    return next((name for name, sign in _SIGNS.items() if re.search(sign, file.text)), None)
