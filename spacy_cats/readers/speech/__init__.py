"""Subtitles and transcripts."""

from typing import Any

from ..source import Source
from .cues import Cue, speech
from .subtitles import read_subtitles
from .transcripts import read_json, read_records, read_transcript

_READERS = {
    "srt": read_subtitles,
    "vtt": read_subtitles,
    "whisper": read_json,
    "transcript": read_transcript,
}


def read(source: Source) -> list[Cue]:
    return speech(_READERS[source.format](source.text, source.name))


def from_records(records: Any) -> list[Cue]:
    """A recogniser's result as Python data."""
    return speech(read_records(records, "The transcript"))
