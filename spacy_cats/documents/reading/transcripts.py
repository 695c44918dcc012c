"""Timed text: SRT, WebVTT, Whisper's JSON and plain records, as lists of cues."""

import html
import json
import math
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import srt
import webvtt

from ...core.errors import CatsError
from ...core.formats.files import LINE_END

_SRT_MARKUP = re.compile(r"</?(?:[biu]|font)\b[^<>]*>|\{\\[^{}]*\}", re.IGNORECASE)
_VOICE = re.compile(r"<v(?:\.[^\s<>]+)?\s+([^<>]*)>")
_VTT_TAG = re.compile(r"<[/\w][^<>]*>")
_FLASH = 0.05  # seconds: a cue this short only scrolls the lines of the one before


class Cue(NamedTuple):
    text: str
    start: float
    end: float
    speaker: str | None = None


def read_srt(text: str, name: str) -> list[Cue]:
    try:
        subtitles = list(srt.parse(LINE_END.sub("\n", text)))
    except (srt.SRTParseError, srt.TimestampParseError, OverflowError) as error:
        near = getattr(error, "unmatched_content", str(error)).strip()[:60]
        raise CatsError(
            f"{name} is not valid SRT near {near!r}. Mend it, or name its format."
        ) from None
    return _unroll(
        Cue(
            _SRT_MARKUP.sub("", s.content),
            s.start.total_seconds(),
            s.end.total_seconds(),
        )
        for s in subtitles
    )


def read_vtt(text: str, name: str) -> list[Cue]:
    # Auto-captions open a cue with a line of one space, where the parser would end it.
    text = re.sub(r"(-->.*\n)[ \t]+\n(?=\S)(?!(?:.*\n)?.*-->)", r"\1", LINE_END.sub("\n", text))
    try:
        captions = webvtt.from_string(text.lstrip()).captions
    except (
        webvtt.errors.MalformedFileError,
        webvtt.errors.MalformedCaptionError,
    ) as error:
        raise CatsError(
            f"{name} is not valid WebVTT ({error}). It must start with WEBVTT, and its "
            "times read 00:01:02.500."
        ) from None
    timings = re.findall(r"(?m)^[ \t]*\d[\d:.,]*[ \t]*-->.*", text)
    if len(timings) > len(captions):  # the parser passes over what it cannot read
        odd = next((line for line in timings if "," in line.partition(">")[0]), timings[-1])
        raise CatsError(
            f"{name}: only {len(captions)} of {len(timings)} cues are valid WebVTT. Each "
            f"needs a blank line before it and times like 00:01:02.500; see {odd[:40]!r}."
        )
    cues = []
    for caption in captions:
        start, end = (
            sum(float(part) * 60**i for i, part in enumerate(reversed(time.split(":"))))
            for time in (caption.start, caption.end)
        )
        parts: list[Any] = [None, *_VOICE.split(caption.raw_text)]
        for speaker, markup in zip(parts[::2], parts[1::2], strict=True):
            spoken = html.unescape(_VTT_TAG.sub("", markup))
            cues.append(Cue(spoken, start, end, speaker and html.unescape(speaker).strip()))
    return _unroll(cues)


def _unroll(cues: Iterable[Cue]) -> list[Cue]:
    """Drops the lines that rolling captions show again at the top of the next cue."""
    kept: list[Cue] = []
    shown: list[str] = []
    shown_until, speaker, rolling = -math.inf, None, False
    for cue in (cue for cue in cues if cue.text.strip()):
        lines = [" ".join(line.split()) for line in cue.text.split("\n") if line.strip()]
        repeated = max(
            n for n in range(min(len(lines), 9) + 1) if lines[:n] == shown[len(shown) - n :]
        )
        if cue.speaker != speaker or cue.start - shown_until > (5 if rolling else 0.25):
            repeated = 0
        # A cue that only repeats another is somebody saying it twice, unless the file rolls.
        rolling |= repeated > 0 and (repeated < len(lines) or cue.end - cue.start < _FLASH)
        if fresh := lines[repeated if rolling else 0 :]:
            kept.append(cue._replace(text=" ".join(fresh)))
        shown, shown_until, speaker = lines, cue.end, cue.speaker
    return kept


def read_whisper(text: str, name: str) -> list[Cue]:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise CatsError(f"{name}, line {error.lineno}: not valid JSON: {error.msg}.") from None
    records = data.get("segments") if isinstance(data, dict) else data
    if not isinstance(records, list):
        raise CatsError(
            f'{name} is not Whisper\'s JSON: it needs "segments", a list of objects with '
            '"text", "start" and "end". To read it as it is, name the format text.'
        )
    return read_records(records, name)


def read_records(records: Iterable[Mapping[str, Any]], name: str) -> list[Cue]:
    cues = []
    for number, record in enumerate(records, start=1):
        try:
            speaker = record.get("speaker")
            cue = Cue(
                " ".join(record["text"].split()),
                float(record["start"]),
                float(record["end"]),
                None if speaker is None else str(speaker),
            )
            if not (0 <= cue.start <= cue.end < math.inf):
                raise ValueError(f"it runs from {cue.start} to {cue.end}")
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise CatsError(
                f'{name}, record {number}: expected "text", with "start" and "end" in '
                f"seconds ({type(error).__name__}: {error})."
            ) from None
        if cue.text:
            cues.append(cue)
    return cues
