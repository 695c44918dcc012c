"""Transcripts as speech recognisers give them, and as plain lines with times."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from ...errors import CatsError
from ...files.reading import LINE_END, parse_json, without_surrogates
from .cues import Cue, is_name, seconds
from .subtitles import TIMING, read_subtitles

# Whisper and Podcasting 2.0, whisper.cpp, and transformers.
_LISTS = ("segments", "transcription", "chunks")
_MAX_SECONDS = 1e10
_CLOCK = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,9})?"
_TIMES = rf"(?P<start>{_CLOCK})(?: ?(?:-->|[-–]) ?(?P<end>{_CLOCK}))?"
_NAME = r"(?P<name>[^\W\d][^:\[\]]{0,49}?)"
_TIMED_LINES = [
    re.compile(rf"[\[(]{_TIMES}[\])](?::| [-–] )?"),  # [00:01:02] Ann: text
    re.compile(rf"{_NAME}:? ?[\[(]{_TIMES}[\])]:?"),  # Ann (00:01:02): text
    re.compile(rf"{_TIMES}(?: [-–] |:?\s|$)"),  # 1:02 text
    re.compile(rf"{_NAME}\s{{1,9}}{_TIMES}$"),  # Ann  1:02, with the text below
]


def read_transcript(text: str, name: str) -> list[Cue]:
    """Timed text of any kind."""
    if re.match(r'\s*(?:\{\s*"|\[\s*[{\]])', text):
        return read_json(text, name)
    lines = [line.strip() for line in LINE_END.split(text) if line.strip()]
    if text.lstrip().startswith("WEBVTT") or any(map(TIMING.fullmatch, lines[:2])):
        return read_subtitles(text, name)
    return _read_lines(lines, name)


def _read_lines(lines: list[str], name: str) -> list[Cue]:
    """Only the file's commonest way of writing times counts. Other lines continue a cue."""
    by_pattern = ([_timed(pattern, line) for line in lines] for pattern in _TIMED_LINES)
    found = max(by_pattern, key=lambda cues: sum(cue is not None for cue in cues))
    if lines and not any(found):
        raise CatsError(
            f"{name} has no times. A transcript is SRT, WebVTT, JSON, or lines such as "
            "'[00:01:02] Name: text'."
        )
    blocks: list[tuple[Cue, list[str]]] = [(Cue("", 0.0, 0.0), [])]
    for line, cue in zip(lines, found, strict=True):
        if cue:
            blocks.append((cue, []))
        blocks[-1][1].append(cue.text if cue else line)
    return [cue._replace(text="\n".join(said)) for cue, said in blocks if said]


def _timed(pattern: re.Pattern[str], line: str) -> Cue | None:
    if not (match := pattern.match(line)):
        return None
    speaker = match.groupdict().get("name")
    if speaker and not is_name(speaker):
        return None
    end = seconds(match["end"]) if match["end"] else None
    return Cue(line[match.end() :], seconds(match["start"]), end, speaker and speaker.strip())


def read_json(text: str, name: str) -> list[Cue]:
    return read_records(parse_json(text, name), name)


def read_records(records: Any, name: str) -> list[Cue]:
    """Takes a recogniser's whole result, or its list of dicts or objects."""
    if isinstance(records, Mapping):
        records = next((records[key] for key in _LISTS if key in records), None)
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
    return cues


def _cue(record: Any, previous_end: float) -> Cue:
    if not isinstance(record, Mapping):
        keys = ("text", "start", "end", "duration", "speaker")
        record = {key: getattr(record, key) for key in keys if hasattr(record, key)}
    if "offsets" in record:
        start, end = (record["offsets"][key] / 1000 for key in ("from", "to"))
    elif "startTime" in record:
        start, end = record["startTime"], record.get("endTime")
    elif "timestamp" in record and "start" not in record:
        start, end = record["timestamp"]
    else:
        start, end = record["start"], record.get("end")
    start = previous_end if start is None else _time(start)
    if end is None and record.get("duration") is not None:
        end = start + _time(record["duration"])
    text = record["body" if "body" in record and "text" not in record else "text"]
    speaker = record.get("speaker")
    return Cue(
        without_surrogates(text),
        start,
        None if end is None else _time(end),
        None if speaker is None else without_surrogates(str(speaker)),
    )


def _time(value: Any) -> float:
    time = seconds(value) if isinstance(value, str) else float(value)
    if not 0 <= time < _MAX_SECONDS:
        raise ValueError(f"{time} is no time in a recording")
    return time
