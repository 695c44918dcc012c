"""JSONL records in, and a Doc's results as plain data out."""

import codecs
import io
import json
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import asdict
from typing import IO, Any, NamedTuple

from spacy.tokens import Doc, Span

from .. import groups
from ..chunks.chunks import Chunk
from ..errors import CatsError
from ..exports.trees import as_data
from ..files.reading import UNPACKING_ERRORS
from ..readers.source import MAX_BYTES
from ..text.times import cue_times
from ..titles.titles import Titler, Titles

SUFFIXES = (".jsonl", ".ndjson")
LANG = "lang"
# JSON allows these raw, but terminals obey some and `splitlines` breaks at others.
_ESCAPES = {code: f"\\u{code:04x}" for code in [*range(0x7F, 0xA0), 0x2028, 0x2029]}
_MAX_DEPTH = 200  # much deeper, and a record cannot be pickled for a worker
# Bytes that are no text become half a character, for which only their own record is refused.
codecs.register_error("spacy_cats.mark", lambda error: ("\udcff", error.end))  # type: ignore[attr-defined]


class Record(NamedTuple):
    name: str  # its file and line
    text: str | None
    fields: dict[str, Any]
    error: str | None = None


def read_records(
    stream: IO[bytes], name: str, text_field: str, encoding: str | None = None
) -> Iterator[Record]:
    """A bad record comes with its error, and so does the place where a damaged file ends."""
    number = 0
    try:
        buffered = io.BufferedReader(stream)  # type: ignore[type-var]
        encoding = encoding or json.detect_encoding(buffered.peek(4)[:4])
        lines = io.TextIOWrapper(buffered, encoding, errors="spacy_cats.mark")
        for number, line in enumerate(_short_lines(lines), start=1):
            where = f"{name}, line {number}"
            if line is None:
                yield Record(
                    where, None, {}, f"{where} is over {MAX_BYTES:,} characters. Split it."
                )
            elif line.strip():
                yield _parse(line.removeprefix("\ufeff"), where, text_field)
    except (LookupError, UnicodeError) as error:
        raise CatsError(
            f"{name} cannot be read as {encoding} ({error}). Name its real encoding."
        ) from None
    except UNPACKING_ERRORS as error:
        lost = f"nothing after line {number}" if number else "none of it"
        problem = f"{name} is damaged or cut short ({error}), and {lost} was read. Fetch it again."
        yield Record(name, None, {}, problem)


def _short_lines(lines: IO[str]) -> Iterator[str | None]:
    """None stands for a line that is too long, which is never held whole."""
    while line := lines.readline(MAX_BYTES):
        too_long = False
        while len(line) == MAX_BYTES and not line.endswith("\n"):
            line, too_long = lines.readline(MAX_BYTES), True
        yield None if too_long else line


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
