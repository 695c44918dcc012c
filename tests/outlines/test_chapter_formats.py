import json
import os
import shutil
import subprocess

import pytest

from spacy_cats import chapters, groups, read
from spacy_cats.outlines.chapter_formats import WRITERS, youtube_chapters
from spacy_cats.outlines.chapters import Chapter

FOUND = [
    Chapter(4.2, 75.5, "A <b> --> c", "x"),
    Chapter(75.5, 3700, "B", "y"),
    Chapter(3700, 3800, "Ç", "z"),
]


def test_formats():
    written = {name: write(FOUND) for name, write in WRITERS.items()}
    assert written["youtube"] == "0:00 A <b> --> c\n1:15 B\n1:01:40 Ç\n"
    assert written["vtt"].startswith(
        "WEBVTT\n\n1\n00:00:04.200 --> 00:01:15.500\nA &lt;b&gt; --&gt; c\n\n2\n"
    )
    assert json.loads(written["json"])[1] == {"start": 75.5, "end": 3700, "title": "B", "text": "y"}
    feed = json.loads(written["podcast"])
    assert feed["version"] == "1.2.0"
    assert feed["chapters"][2] == {"startTime": 3700, "endTime": 3800, "title": "Ç"}


@pytest.mark.skipif(not shutil.which("ffmpeg") and not os.environ.get("CI"), reason="needs ffmpeg")
@pytest.mark.parametrize("suffix", ["mp3", "m4a"])
def test_ffmpeg_puts_the_chapters_into_a_recording(write, tmp_path, suffix):
    titles = ["a=b; #1 \\ c", "Ends in \\", "[CHAPTER]", "; 東京 “é”"]
    found = [Chapter(i * 1.25, i * 1.25 + 1.25, title, "") for i, title in enumerate(titles)]
    metadata, target = write("chapters.txt", WRITERS["ffmetadata"](found)), tmp_path / f"a.{suffix}"
    silence = "-f lavfi -t 5 -i anullsrc=r=16000:cl=mono".split()
    subprocess.run(["ffmpeg", *silence, "-i", metadata, "-map_chapters", "1", target], check=True)
    probe = subprocess.check_output(["ffprobe", "-show_chapters", "-of", "json", target])
    assert [
        Chapter(
            float(each["start_time"]), float(each["end_time"]), each["tags"]["title"].rstrip(), ""
        )
        for each in json.loads(probe)["chapters"]
    ] == found


@pytest.fixture
def clip(scored, blank):
    def clip(*times):
        cues = [
            {"text": f"W{a}.", "start": a, "end": b} for a, b in zip(times, times[1:], strict=False)
        ]
        return scored(read(cues, blank))

    return clip


def test_youtube_gets_three_or_is_told_why_not(clip):
    found, why = youtube_chapters(chapters(clip(0, 4, 10, 20, 30)))
    assert (len(found), why) == (3, None)
    found, why = youtube_chapters(chapters(clip(0, 10, 20, 25)))
    assert len(found) == 2 and "fewer than three chapters, and this has 2" in why


def test_youtube_leaves_out_what_is_too_short_and_says_so(clip):
    doc = clip(3, 20, 24, 50, 70, 75)
    doc._.segments = doc.spans[groups.CUES]
    found, why = youtube_chapters(chapters(doc, titler=str))
    assert WRITERS["youtube"](found) == "0:00 W3.\n0:20 W24.\n0:50 W50.\n"
    assert "leaves out “W20.”, “W70.”" in why
