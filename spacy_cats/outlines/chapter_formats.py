"""Chapters for YouTube, web players, podcast feeds and ffmpeg.

The viewer's formats.js writes the same, and a test holds the two together.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from html import escape

from ..text.times import clock
from ..topics.chapters import FEWEST, SHORTEST
from .chapters import Chapter


def youtube_chapters(chapters: Sequence[Chapter]) -> tuple[list[Chapter], str | None]:
    """The chapters by YouTube's rules, and what had to change for that, or cannot be helped."""
    kept: list[Chapter] = []
    short = []
    for chapter in chapters:
        if kept and int(kept[-1].end) - int(kept[-1].start) < SHORTEST:
            short.append(kept[-1].title)
            kept[-1] = replace(chapter, start=kept[-1].start)
        else:
            kept.append(chapter if kept else replace(chapter, start=0))
    if len(kept) > 1 and int(kept[-1].end) - int(kept[-1].start) < SHORTEST:
        short.append(kept.pop().title)
    notes = []
    if short:
        names = ", ".join(f"“{title}”" for title in short)
        notes.append(f"YouTube takes no chapter under 10 seconds, so the list leaves out {names}.")
    if len(kept) < FEWEST:
        notes.append(
            f"YouTube ignores a list of fewer than three chapters, and this has {len(kept)}."
        )
    return kept, " ".join(notes) or None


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


def to_podcast(chapters: Sequence[Chapter]) -> str:
    """Podcasting 2.0's JSON chapters."""
    entries = [
        {"startTime": round(each.start, 3), "endTime": round(each.end, 3), "title": each.title}
        for each in chapters
    ]
    record = {"version": "1.2.0", "chapters": entries}
    return json.dumps(record, ensure_ascii=False, indent=2) + "\n"


def to_ffmetadata(chapters: Sequence[Chapter]) -> str:
    return ";FFMETADATA1\n" + "".join(
        f"\n[CHAPTER]\nTIMEBASE=1/1000\nSTART={round(each.start * 1000)}\n"
        f"END={round(each.end * 1000)}\ntitle={_ffmpeg_value(each.title)}\n"
        for each in chapters
    )


def _ffmpeg_value(text: str) -> str:
    # ffmpeg joins the next line to one that ends in a backslash, even an escaped one.
    return re.sub(r"[=;#\\\n]", r"\\\g<0>", text) + " " * text.endswith("\\")


WRITERS = {
    "youtube": to_youtube,
    "vtt": to_vtt,
    "json": to_json,
    "podcast": to_podcast,
    "ffmetadata": to_ffmetadata,
}
