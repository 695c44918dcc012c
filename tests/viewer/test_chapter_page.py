"""A transcript's chapters, from the page to where they are published."""

import json

import pytest

from spacy_cats import chapters, groups, read, render, resegment
from spacy_cats.outlines.chapter_formats import WRITERS, youtube_chapters
from spacy_cats.readers.downloads import read_download

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def test_turns_show_speaker_and_time(show, talk):
    page = show(talk)
    turns = ["0:00 Host", "0:12 Gardener", "0:58 Host", "1:10 Astronomer"]
    assert page.locator(".turn:visible").all_inner_texts() == turns
    assert page.locator("nav time").all_inner_texts() == ["0:00", "0:58"]
    page.click("#correct")
    page.click("text=Plant them deep")
    assert page.locator(".turn:visible").nth(2).inner_text() == "0:27 Gardener"
    sections = page.download()["sections"]
    assert [each["start"] for each in sections] == [0, 27, 58]
    assert sections[0]["text"].startswith("Welcome back. We start")
    assert "tomatoes.\n\nTomatoes want" in sections[0]["text"]


@pytest.fixture
def captions(blank, score):
    """Eighty minutes with no punctuation, in cues of ten words."""

    def captions(**settings):
        words = [f"so the {name} is what 🙂 we look at now" for name in ("oven", "moon", "goal")]
        cues = [{"text": words[i // 40], "start": 4.25 + 40 * i, "duration": 9} for i in range(120)]
        return score(read(cues, blank), {7: 0.9, 20: 0.9}, main={20: 0.9}, **settings)

    return captions


def copied(page):
    page.click("#copy")
    page.wait_for_selector("#note:not(:empty)")
    return page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize("settings", [{}, {"n_segments": 5}, {"min_duration": 1500}], ids=str)
def test_the_page_shows_and_copies_the_chapters(show, captions, settings):
    doc = captions(**settings)
    page = show(doc, **CLIPBOARD)
    assert page.titles() == [chapter.title for chapter in chapters(doc)]
    assert copied(page) == WRITERS["youtube"](youtube_chapters(chapters(doc))[0])
    for _ in range(2):
        spans = eval(
            page.text_content("#setting").split(".", 1)[1],
            globals(),
            {"doc": doc, "resegment": resegment},
        )
        assert page.locator(".text").count() == len(spans)
        assert all(
            f"{k}={v}" in page.text_content("#setting") for k, v in settings.items() if "dur" in k
        )
        page.fill("#threshold", "0.01")


def test_every_format_has_the_corrections_as_python_writes_them(show, captions, topics):
    page = show(captions(n_segments=4))
    page.click("#correct")
    page.fill("#s1 input", " a=b;  #1 <c> & --> \\")
    page.select_option("#s1 select", "2")
    page.select_option("section:last-child select", "2")
    page.click(".sentence[role=button] >> nth=1")
    doc = topics(read_download(page.download(), topics))
    found = chapters(doc)
    assert len(found) == 4 and found[0].title == "a=b; #1 <c> & --> \\"
    for name, write in WRITERS.items():
        page.click("#more")
        same = json.loads if name in ("json", "podcast") else str
        assert same(page.saved(f"[data-format={name}]")) == same(write(found))


def test_copying_keeps_youtubes_rules_and_says_how(show, score, blank):
    times = [3, 20, 24, 50, 55]
    cues = [
        {"text": f"At {a}.", "start": a, "end": b} for a, b in zip(times, times[1:], strict=False)
    ]
    doc = score(read(cues, blank))
    doc._.segments = doc.spans[groups.CUES]
    page = show(render(doc, titler=str), **CLIPBOARD)
    assert copied(page) == "0:00 At 3.\n0:20 At 24.\n"
    assert (
        page.inner_text("#note")
        == f"Copied 2 chapters. {youtube_chapters(chapters(doc, titler=str))[1]}"
    )


def test_a_page_that_may_not_copy_shows_the_list(show, talk, report):
    page = show(talk, script="delete Navigator.prototype.clipboard")
    page.click("#copy")
    assert page.input_value("#manual textarea:visible") == WRITERS["youtube"](chapters(talk))
    assert show(report()).is_hidden("#copy")
