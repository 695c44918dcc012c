"""Reads JSONL records, of which a bad one costs only itself."""

import codecs
import io
import json
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from ..errors import CatsError
from ..files.reading import UNPACKING_ERRORS
from ..readers.source import MAX_BYTES

SUFFIXES = (".jsonl", ".ndjson")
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
