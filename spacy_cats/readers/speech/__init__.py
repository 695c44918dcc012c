"""Subtitles and transcripts."""

from typing import Any

from ...errors import CatsError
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


def find_transcript(text: str, name: str) -> list[Cue] | None:
    """The cues of a text that is plainly a transcript, though nothing says so. Or else None."""
    try:
        cues = speech(read_transcript(text, name))
    except CatsError:
        return None
    words = sum(len(cue.text.split()) for cue in cues)
    plain = len(cues) >= 3 and cues[0].end and cues[-1].start < 4 * words < 20 * cues[-1].start
    return cues if plain else None
