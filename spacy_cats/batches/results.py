"""A Doc's results as plain data, and as a line of JSON."""

import json
from bisect import bisect_right
from dataclasses import asdict
from typing import Any

from spacy.tokens import Doc, Span

from .. import groups
from ..chunks.chunks import Chunk
from ..exports.trees import as_data
from ..text.times import cue_times
from ..titles.titles import Titler, Titles

LANG = "lang"
# JSON allows these raw, but terminals obey some and `splitlines` breaks at others.
_ESCAPES = {code: f"\\u{code:04x}" for code in [*range(0x7F, 0xA0), 0x2028, 0x2029]}


def _place(span: Span, text: str) -> dict[str, Any]:
    return {"text": text, "start_char": span.start_char, "end_char": span.start_char + len(text)}


def segment_titles(doc: Doc, titler: Titler | None) -> list[str]:
    """A chapter with nothing to name it by is numbered, as in an outline."""
    titles = Titles(doc).of(list(doc.spans[groups.SEGMENTS]), titler)
    timed = cue_times(doc) is not None
    return [title or f"Chapter {i}" * timed for i, title in enumerate(titles, start=1)]


def results_of(
    doc: Doc, chunks: list[Chunk] | None = None, titler: Titler | None = None
) -> dict[str, Any]:
    """A list for each of the default span groups that the Doc has, and for any chunks."""
    found: dict[str, Any] = {}
    if groups.SEGMENTS in doc.spans:
        sentences = groups.scored_sentences(doc)
        # A chapter starts at a cue, which may lie inside a sentence.
        starts, scores = [each.start for each in sentences], sentences.attrs["scores"]
        segments = list(doc.spans[groups.SEGMENTS])
        found[groups.SEGMENTS] = [
            _place(span, span.text_with_ws)
            | {"score": round(scores[bisect_right(starts, span.start) - 1], 4), "title": title}
            for span, title in zip(segments, segment_titles(doc, titler), strict=True)
        ]
    if groups.EDUS in doc.spans:
        found[groups.EDUS] = [_place(span, span.text_with_ws) for span in doc.spans[groups.EDUS]]
    if groups.CONNECTIVES in doc.spans:
        spans = doc.spans[groups.CONNECTIVES]
        found[groups.CONNECTIVES] = [_place(span, span.text) for span in spans]
    if groups.RELATIONS in doc.spans:
        found[groups.RELATIONS] = as_data(doc)
    if chunks is not None:
        found["chunks"] = list(map(asdict, chunks))
    return found


def merged(fields: dict[str, Any], found: dict[str, Any]) -> dict[str, Any]:
    """A field of the user's with the name of a result gets another name, but their `lang` stays."""
    if LANG in fields:
        found = {"detected_lang" if key == LANG else key: value for key, value in found.items()}
    return {f"input_{key}" if key in found else key: v for key, v in fields.items()} | found


def json_line(fields: dict[str, Any], found: dict[str, Any]) -> str:
    return json.dumps(merged(fields, found), ensure_ascii=False).translate(_ESCAPES) + "\n"
