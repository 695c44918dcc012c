"""The table of what `segment` can write."""

import json
import warnings
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from spacy.tokens import Doc, DocBin

from .. import groups
from ..batches.results import LANG, json_line, results_of
from ..chunks.chunks import Chunk, chunk
from ..exports.edus import as_lines
from ..exports.rs3 import as_rs3
from ..exports.trees import as_rsd
from ..integrations.titler import ServerTitler
from ..outlines.chapter_formats import WRITERS, youtube_chapters
from ..outlines.chapters import chapters
from ..outlines.section_formats import to_markdown, to_outline
from ..outlines.sections import outline
from ..text.layout import layout_of
from ..titles.titles import Titler
from ..viewer.page import render
from .options import printable
from .segment_job import Job
from .segment_settings import Settings
from .segment_text import as_text, for_terminal

SEGMENTS, CHUNKS, CHAPTERS, TITLES, TREE = "segments", "chunks", "chapters", "titles", "tree"
_PARSED = (groups.EDUS, groups.RELATIONS)


class Done(NamedTuple):
    """A document that has been through its pipeline."""

    doc: Doc
    lang: str
    job: Job
    settings: Settings

    @property
    def titler(self) -> Titler | None:
        return server_titler(self.settings.titler, self.settings.titler_url)


class Format(NamedTuple):
    suffix: str
    write: Callable[[Done], str | bytes]
    # How one of several documents stands in a file, given its name. None: a file holds only one.
    among_others: Callable[[str, str], str] | None = None
    tasks: tuple[str, ...] = ()  # the pipes that it needs, besides the one for topics
    shows: tuple[str, ...] = ()  # of what an option may ask for


@cache
def measure(tokenizer: str | None) -> Any:
    if tokenizer is None:
        return len
    from ..ml.encoders.hub import load_tokenizer

    return load_tokenizer(tokenizer)


@cache
def server_titler(model: str | None, url: str | None) -> Titler | None:
    """It remembers its last titles, since a segment and its chunks ask for the same one."""
    return lru_cache(256)(ServerTitler(model, url or "")) if model else None


def _chunks(done: Done) -> list[Chunk] | None:
    s = done.settings
    if not s.max_size:
        return None
    options: dict[str, Any] = {"overlap": s.overlap, "min_size": s.min_size, "context": s.context}
    return chunk(done.doc, s.max_size, size=measure(s.tokenizer), titler=done.titler, **options)


def _text(done: Done) -> str:
    return as_text(done.doc, done.job.title, _chunks(done), done.titler)


def _jsonl(done: Done) -> str:
    found = results_of(done.doc, _chunks(done), done.titler)
    return json_line(done.job.fields, {LANG: done.lang} | found)


def _outline(done: Done) -> str:
    return for_terminal(to_outline(outline(done.doc, done.titler)))


def _markdown(done: Done) -> str:
    return for_terminal(to_markdown(done.doc, outline(done.doc, done.titler)))


def _html(done: Done) -> str:
    return render(done.doc, title=layout_of(done.doc).title or done.job.label, titler=done.titler)


def _docbin(done: Done) -> bytes:
    done.doc.user_data |= {"fields": json.dumps(done.job.fields), LANG: done.lang}
    return DocBin(docs=[done.doc], store_user_data=True).to_bytes()


def _chapters(done: Done) -> str:
    return WRITERS[done.settings.format](chapters(done.doc, titler=done.titler))


def _youtube(done: Done) -> str:
    found, why = youtube_chapters(chapters(done.doc, titler=done.titler))
    if why:
        warnings.warn(why, stacklevel=1)
    return for_terminal(WRITERS["youtube"](found))


def _as_it_is(name: str, result: str) -> str:
    return result


def _under_a_rule(name: str, result: str) -> str:
    return f"=== {' '.join(printable(name).split())}\n\n{result}\n"


def _under_code(name: str, result: str) -> str:
    title = " ".join(printable(name).replace("`", "'").split())
    return f"`{title}`\n\n{result}\n"


def _in_an_object(name: str, result: str) -> str:
    return json_line({"source": name}, {"chapters": json.loads(result)})


# Of two with one suffix, the first is the one that the suffix chooses.
FORMATS = {
    "text": Format(".txt", _text, _as_it_is, shows=(SEGMENTS, CHUNKS, TREE, TITLES)),
    "jsonl": Format(".jsonl", _jsonl, _as_it_is, shows=(SEGMENTS, CHUNKS, TREE, TITLES)),
    "markdown": Format(".md", _markdown, _under_code, shows=(TITLES,)),
    "outline": Format(".md", _outline, _under_code, shows=(TITLES,)),
    "html": Format(".html", _html, shows=(TREE, TITLES)),
    "spacy": Format(".spacy", _docbin, _as_it_is, shows=(SEGMENTS, TREE)),
    "edus": Format(".edus", lambda done: as_lines(done.doc), _under_a_rule, (groups.EDUS,)),
    "rs3": Format(".rs3", lambda done: as_rs3(done.doc), None, (groups.EDUS,), (TREE,)),
    "rsd": Format(".rsd", lambda done: as_rsd(done.doc), _under_a_rule, _PARSED, (TREE,)),
    "youtube": Format(".txt", _youtube, _under_a_rule, shows=(CHAPTERS, TITLES)),
    "vtt": Format(".vtt", _chapters, shows=(CHAPTERS, TITLES)),
    "json": Format(".json", _chapters, _in_an_object, shows=(CHAPTERS, TITLES)),
    "podcast": Format(".json", _chapters, shows=(CHAPTERS, TITLES)),
    "ffmetadata": Format(".ffmetadata", _chapters, shows=(CHAPTERS, TITLES)),
}
BY_SUFFIX = {".ffmeta": "ffmetadata", ".htm": "html", ".ndjson": "jsonl"} | {
    format.suffix: name for name, format in reversed(FORMATS.items())
}
