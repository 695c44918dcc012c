"""Transcripts as speech recognisers give them: JSON, Python objects and tables."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from ...errors import CatsError
from ...files.reading import LINE_END, without_surrogates
from .cues import Cue, seconds
from .pieces import whole_words
from .timeline import in_seconds

# Where each value may stand. The first place that a result has counts.
_LISTS = (
    "segments",  # Whisper, Podcasting 2.0
    "transcription",  # whisper.cpp
    "chunks",  # transformers
    "utterances",  # AssemblyAI
    "results.utterances",  # Deepgram
    "results.channels.0.alternatives.0.words",
    "results.audio_segments",  # Amazon Transcribe
    "results.items",
    "words",
)
_TEXTS = ("text", "body", "transcript", "punctuated_word", "word", "alternatives.0.content")
_SPEAKERS = ("speaker", "speaker_label", "speaker_id")
_TIMES = (  # start, end, and their units in a second
    ("offsets.from", "offsets.to", 1000),
    ("startTime", "endTime", 1),
    ("start_time", "end_time", 1),
    ("start", "end", 1),
    ("timestamp.0", "timestamp.1", 1),
)
_COLUMNS = {"start", "end", "duration", "speaker", "text"}
_MAX_SECONDS = 1e10
_MISSING: Any = object()


def read_records(result: Any, name: str) -> list[Cue]:
    """Takes a recogniser's whole result, or its list of dicts or objects."""
    records = result
    if isinstance(result, Mapping):
        lists = [found for path in _LISTS if (found := _at(result, path)) not in (_MISSING, None)]
        records = next(filter(None, lists), lists[0] if lists else None)
    if not isinstance(records, Iterable) or isinstance(records, str | bytes | Mapping):
        raise CatsError(
            f'{name} is not a transcript: it needs "segments", a list of objects with '
            '"text", "start" and "end". To read a file as it is, name the format text.'
        )
    cues: list[Cue] = []
    for number, record in enumerate(records, start=1):
        try:
            cues.append(_cue(record, cues[-1].end or cues[-1].start if cues else 0.0))
        except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
            raise CatsError(
                f'{name}, record {number}: expected "text", with "start" and "end" in '
                f"seconds ({type(error).__name__}: {str(error)[:80]})."
            ) from None
    cues = list(whole_words(cues))
    if cues and records is _at(result, "results.items"):
        cues = _completed(cues, result["results"])
    return in_seconds(cues)


def is_table(text: str, *, only_plain: bool = False) -> bool:
    """Whether the first line names columns of a transcript, and if `only_plain` no others."""
    columns = set(_header(text)) - {""}
    return {"start", "text"} <= columns and (columns <= _COLUMNS or not only_plain)


def read_table(text: str, name: str) -> list[Cue]:
    """Tabs part columns. Whisper quotes nothing, so quotes count only if the header has any."""
    header, lines = _header(text), filter(str.strip, LINE_END.split(text.strip())[1:])
    cells: Iterable[list[str]] = (line.split("\t", len(header) - 1) for line in lines)
    if text.lstrip().startswith('"'):
        cells = (
            [
                cell.strip()[1:-1].replace('""', '"') if cell.startswith('"') else cell
                for cell in row
            ]
            for row in cells
        )
    rows = (zip(header, row, strict=False) for row in cells)
    return read_records([{"text": ""} | {k: v for k, v in row if v.strip()} for row in rows], name)


def _header(text: str) -> list[str]:
    return [cell.strip(' "') for cell in LINE_END.split(text[:500].strip().lower())[0].split("\t")]


def _at(value: Any, path: str) -> Any:
    for step in path.split("."):
        if isinstance(value, Mapping):
            value = value.get(step, _MISSING)
        elif step.isdigit():
            listed = isinstance(value, list | tuple) and len(value) > int(step)
            value = value[int(step)] if listed else _MISSING
        else:
            value = getattr(value, step, _MISSING)
    return value


def _first(record: Any, *paths: str) -> Any:
    return next((found for path in paths if (found := _at(record, path)) is not _MISSING), None)


def _cue(record: Any, previous_end: float) -> Cue:
    keys = next((keys for keys in _TIMES if _at(record, keys[0]) is not _MISSING), None)
    if (text := _first(record, *_TEXTS)) is None:
        raise KeyError("text")
    if keys is None and _first(record, "type") != "punctuation":
        raise KeyError("start")
    start, end = (_time(_first(record, key), keys[2]) for key in keys[:2]) if keys else (None, None)
    start = previous_end if start is None else start
    if end is None and (duration := _time(_first(record, "duration"), 1)) is not None:
        end = start + duration
    speaker = _first(record, *_SPEAKERS)
    speaker = None if speaker is None else without_surrogates(str(speaker))
    return Cue(without_surrogates(text), start, end, speaker)


def _time(value: Any, units: int) -> float | None:
    if value is None:
        return None
    time = (seconds(value) if isinstance(value, str) else float(value)) / units
    if not 0 <= time < _MAX_SECONDS:
        raise ValueError(f"{time} is no time in a recording")
    return time


def _completed(words: list[Cue], results: Mapping[str, Any]) -> list[Cue]:
    """Amazon lists speakers apart from their words, and its whole text may go on past them."""
    turns, starts = _first(results, "speaker_labels.segments"), {}
    for turn in turns if isinstance(turns, list) else ():
        if re.fullmatch(r"\d+(?:\.\d+)?", start := str(_first(turn, "start_time"))):
            starts[float(start)] = str(_first(turn, "speaker_label"))
    speaker = None
    for i, word in enumerate(words):
        speaker = word.speaker or starts.get(word.start, speaker)
        words[i] = word._replace(speaker=speaker)
    timed = "".join("".join(word.text.split()) for word in words)
    whole = str(_first(results, "transcripts.0.transcript") or "")
    if "".join(whole.split()).startswith(timed):
        rest = re.sub(r"\s*\S", "", whole, count=len(timed))
        words[-1] = words[-1]._replace(text=words[-1].text + rest)
    return words
