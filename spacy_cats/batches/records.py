"""JSONL records in, and a Doc's results as plain data out."""

import io
import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import IO, Any, NamedTuple

from spacy.tokens import Doc, Span

from .. import groups
from ..chunks.chunks import Chunk
from ..errors import CatsError
from ..readers.source import MAX_BYTES
from ..titles.titles import Titles

SUFFIXES = (".jsonl", ".ndjson")
# JSON allows these raw, but terminals obey some and `splitlines` breaks at others.
_ESCAPES = {code: f"\\u{code:04x}" for code in [*range(0x7F, 0xA0), 0x2028, 0x2029]}
_MAX_DEPTH = 200  # much deeper, and a record cannot be pickled for a worker


class Record(NamedTuple):
    name: str  # its file and line
    text: str | None
    fields: dict[str, Any]
    error: str | None = None


def read_records(
    stream: IO[bytes], name: str, text_field: str, encoding: str | None = None
) -> Iterator[Record]:
    buffered = io.BufferedReader(stream)  # type: ignore[type-var]
    encoding = encoding or json.detect_encoding(buffered.peek(4)[:4])
    lines = io.TextIOWrapper(buffered, encoding, errors="surrogateescape")
    for number, line in enumerate(iter(lambda: lines.readline(MAX_BYTES), ""), start=1):
        where = f"{name}, line {number}"
        if len(line) == MAX_BYTES:
            raise CatsError(f"{where} is over {MAX_BYTES:,} characters. Split the record.")
        if line.strip():
            yield _parse(line.removeprefix("\ufeff"), where, text_field)


def _parse(line: str, where: str, text_field: str) -> Record:
    try:
        fields = json.loads(line)
        if _too_deep(fields):
            raise RecursionError
        json.dumps(fields, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        return Record(where, None, {}, f"{where} is not valid JSON: {error.msg}.")
    except RecursionError:
        return Record(where, None, {}, f"{where} is nested too deeply. Flatten the record.")
    except UnicodeError:
        fix = "Save the file as UTF-8, or give the command line its --encoding."
        return Record(where, None, {}, f"{where} is not valid Unicode. {fix}")
    except ValueError:
        return Record(where, None, {}, f"{where} has a number too long to read. Put it in quotes.")
    return as_record(fields, where, text_field)


def _too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(_MAX_DEPTH):
        nested = [each for each in level if isinstance(each, dict | list)]
        if not nested:
            return False
        level = [v for each in nested for v in (each.values() if isinstance(each, dict) else each)]
    return True


def as_record(fields: Any, where: str, text_field: str) -> Record:
    fields = fields if isinstance(fields, dict) else {}
    if isinstance(fields.get(text_field), str):
        return Record(where, fields[text_field], fields)
    problem = f"{where} has no text in {text_field!r}. Name it with --text-field (text_field=)."
    return Record(where, None, fields, problem)


def _place(span: Span, text: str) -> dict[str, Any]:
    return {"text": text, "start_char": span.start_char, "end_char": span.start_char + len(text)}


def results_of(doc: Doc, chunks: list[Chunk] | None = None) -> dict[str, Any]:
    """A list for each of the default span groups that the Doc has, and for any chunks."""
    found: dict[str, Any] = {}
    if groups.SEGMENTS in doc.spans:
        sentences = groups.scored_sentences(doc)
        scores = dict(zip((s.start for s in sentences), sentences.attrs["scores"], strict=True))
        segments = list(doc.spans[groups.SEGMENTS])
        found[groups.SEGMENTS] = [
            _place(span, span.text_with_ws)
            | {"score": round(scores[span.start], 4), "title": title}
            for span, title in zip(segments, Titles(doc).of(segments), strict=True)
        ]
    if groups.EDUS in doc.spans:
        found[groups.EDUS] = [_place(span, span.text_with_ws) for span in doc.spans[groups.EDUS]]
    if groups.CONNECTIVES in doc.spans:
        spans = doc.spans[groups.CONNECTIVES]
        found[groups.CONNECTIVES] = [_place(span, span.text) for span in spans]
    if chunks is not None:
        found["chunks"] = list(map(asdict, chunks))
    return found


def json_line(fields: dict[str, Any], found: dict[str, Any]) -> str:
    """A field of the user's that has the name of a result is kept under another."""
    kept = {f"input_{key}" if key in found else key: value for key, value in fields.items()}
    return json.dumps(kept | found, ensure_ascii=False).translate(_ESCAPES) + "\n"
