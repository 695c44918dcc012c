"""Chapters as a YouTube description, WebVTT or JSON."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from html import escape

from ..chaptering import Chapter

YOUTUBE_MIN_DURATION = 10  # seconds; YouTube ignores a list with a shorter chapter


def to_youtube(chapters: Sequence[Chapter]) -> str:
    lines = []
    for i, chapter in enumerate(chapters):
        minutes, seconds = divmod(int(chapter.start) if i else 0, 60)
        clock = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else str(minutes)
        lines.append(f"{clock}:{seconds:02} {chapter.title}\n")
    return "".join(lines)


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
