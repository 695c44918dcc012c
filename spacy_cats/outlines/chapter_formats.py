"""Chapters as a YouTube description, WebVTT or JSON."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from html import escape

from spacy.tokens import Doc

from ..text.times import clock
from .chapters import Chapter, chapters

YOUTUBE_MIN_DURATION = 10  # seconds; YouTube ignores a list with a shorter chapter
_YOUTUBE_FEWEST = 3


def youtube_chapters(
    doc: Doc, n: int | None = None, min_duration: float | None = None
) -> tuple[list[Chapter], str | None]:
    """Chapters that YouTube will show, or else the best that there are and why it will not."""
    shortest = max(min_duration or 0, YOUTUBE_MIN_DURATION)
    found = chapters(doc, n, shortest)
    if n is None and len(found) < _YOUTUBE_FEWEST:
        found = max(found, chapters(doc, _YOUTUBE_FEWEST, shortest), key=len)
    if len(found) >= _YOUTUBE_FEWEST:
        return found, None
    if n is not None and n < _YOUTUBE_FEWEST:
        cause = f"--n-segments is {n}"
    else:
        cause = f"this transcript's cues leave no room for three of {shortest:g} seconds or more"
    return found, f"YouTube ignores a list of fewer than three chapters, and {cause}."


def to_youtube(chapters: Sequence[Chapter]) -> str:
    return "".join(
        f"{clock(chapter.start if i else 0)} {chapter.title}\n"
        for i, chapter in enumerate(chapters)
    )


def _timestamp(time: float) -> str:
    seconds, milliseconds = divmod(round(time * 1000), 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.{milliseconds:03}"


def to_vtt(chapters: Sequence[Chapter]) -> str:
    return "WEBVTT\n" + "".join(
        f"\n{number}\n{_timestamp(chapter.start)} --> {_timestamp(chapter.end)}\n"
        f"{escape(chapter.title, quote=False)}\n"
        for number, chapter in enumerate(chapters, start=1)
    )


def to_json(chapters: Sequence[Chapter]) -> str:
    return json.dumps([asdict(chapter) for chapter in chapters], ensure_ascii=False) + "\n"


WRITERS = {"youtube": to_youtube, "vtt": to_vtt, "json": to_json}
