import random

import pytest
import spacy

from spacy_cats import chapters, groups, outline, read, resegment
from spacy_cats.errors import CatsError
from spacy_cats.outlines.chapter_formats import youtube_chapters
from spacy_cats.outlines.chapters import Chapter
from spacy_cats.outlines.sections import walk

SUBJECTS = [
    "dough oven flour yeast loaf crust",
    "planet orbit telescope comet moon galaxy",
    "goal referee striker penalty league stadium",
]


def talk(nlp, lengths, **fields):
    """Unpunctuated cues of ten seconds, on one subject after another."""
    rng = random.Random(0)
    subjects = [SUBJECTS[i % 3].split() for i, n in enumerate(lengths) for _ in range(n)]
    lines = [
        "so the {} and then the {} is what we have with the {} here in this part of it all".format(
            *rng.sample(s, 3)
        )
        for s in subjects
    ]
    records = [
        {"text": line, "start": 5 + 10 * i, "end": 15 + 10 * i}
        | {k: f(i) for k, f in fields.items()}
        for i, line in enumerate(lines)
    ]
    return nlp(read(records, nlp))


def test_long_topics_are_found_and_titled(topics):
    doc = talk(topics, [20, 60, 35])
    found = chapters(doc, n=3)
    assert [(c.start, c.end) for c in found] == [(5, 205), (205, 805), (805, 1155)]
    assert " ".join(c.text for c in found) == doc.text
    for chapter, subject in zip(found, SUBJECTS, strict=True):
        assert set(chapter.title.lower().split()) & set(subject.split())


def test_an_hour_gets_a_sensible_number(topics):
    assert 5 <= len(chapters(talk(topics, [40] * 9))) <= 15


def test_a_short_video_gets_a_chapter_for_each_sure_section(scored, blank):
    records = [{"text": "And so on.", "start": 5 * i, "end": 5 * i + 5} for i in range(120)]
    found = chapters(scored(read(records, blank), main=range(0, 120, 15)))
    assert [chapter.start for chapter in found] == list(range(0, 600, 75))


def test_a_doc_without_levels_is_cut_by_its_words(scored, blank):
    doc = talk(blank, [20, 60, 35])
    del scored(doc, minor=range(0, 115, 5)).spans["segments_sentences"].attrs["main_scores"]
    assert [chapter.start for chapter in chapters(doc, n=3)] == [5, 205, 805]


def test_a_titler_gets_each_chapters_text(topics):
    found = chapters(talk(topics, [3, 3]), n=2, titler=str.upper)
    assert [chapter.title for chapter in found] == [chapter.text.upper() for chapter in found]


def test_min_duration_outranks_n(topics):
    doc = talk(topics, [5, 30, 30])
    found = chapters(doc, n=9, min_duration=200)
    assert len(found) == 3 and all(c.end - c.start >= 200 for c in found)
    assert len(chapters(doc, min_duration=9999)) == 1
    assert len(chapters(doc, n=9999)) == 65


def test_no_times_no_cues_one_cue(topics):
    with pytest.raises(CatsError, match="need times"):
        chapters(topics("Hello."))
    assert chapters(topics(read([], topics))) == []
    doc = topics(read([{"text": "So.", "start": 0, "end": 0}], topics))
    assert chapters(doc, n=2) == [Chapter(0, 0, "Chapter 1", "So.")]


def cut_with(**settings):
    nlp = spacy.blank("en")
    nlp.add_pipe("text_segmenter", config=settings)
    return nlp


@pytest.mark.parametrize("settings", [{}, {"level": 1}, {"n_segments": 5}, {"threshold": 0.05}])
def test_every_way_to_ask_gives_the_same_chapters(settings):
    doc = talk(cut_with(**settings), [23, 41, 30, 17, 52])
    found, sections = chapters(doc), outline(doc)
    assert [(c.start, c.end, c.title) for c in found] == [
        (s.start, s.end, s.title) for s in sections
    ]
    assert [c.text for c in found] == [span.text for span in resegment(doc, level=1)]
    assert [c.title for c in youtube_chapters(chapters(doc))[0]] == [c.title for c in found]
    assert {s.start_char for s in walk(sections)} <= {c.start_char for c in doc.spans[groups.CUES]}
    if "level" in settings:
        assert [span.text for span in doc._.segments] == [c.text for c in found]
    if "n_segments" in settings:
        assert found == chapters(talk(cut_with(), [23, 41, 30, 17, 52]), n=5)


def test_a_lower_threshold_gives_more(topics):
    doc = talk(topics, [40] * 4)
    few, some, many = (len(resegment(doc, level=1, threshold=t)) for t in (1, 0.4, 0.001))
    assert 1 == few < some < many


def test_segments_set_by_hand_are_the_chapters(topics):
    doc = talk(topics, [20, 20])
    doc._.segments = groups.partition(doc, [0, doc.spans[groups.CUES][7].start], groups.SEGMENT)
    assert [c.start for c in chapters(doc)] == [s.start for s in outline(doc)] == [5, 75]


def test_a_long_stretch_with_no_sure_cut_is_divided(scored, blank):
    found = chapters(scored(talk(blank, [720]), main=[9, 18, 27, 36]))
    assert {95, 185, 275, 365} & {c.start for c in found}
    assert len([c for c in found if c.start > 600]) >= 2


def test_max_duration_outranks_n(topics):
    doc = talk(topics, [5, 30, 30])
    for n in (None, 2):
        assert max(c.end - c.start for c in chapters(doc, n, 40, max_duration=100)) <= 100
    assert len(chapters(doc, 2, max_duration=100)) == 7
    assert len(chapters(doc, max_duration=3)) == 65  # a cue is never cut
    for limits in ({"max_duration": 0}, {"min_duration": 9, "max_duration": 8}):
        with pytest.raises(CatsError, match="max_duration is"):
            chapters(doc, **limits)


def test_text_without_paragraphs_is_cut_as_a_transcript_is(topics):
    spoken = talk(topics, [20, 60, 35])
    doc = topics(spoken.text)
    found = resegment(doc, level=1, n_segments=3)
    for span, chapter in zip(found, chapters(spoken, 3), strict=True):
        assert len(span) == pytest.approx(len(chapter.text.split()), abs=30)
    assert [s.start_char for s in outline(doc)] == [s.start_char for s in resegment(doc, level=1)]


def test_no_edu_crosses_a_chapter(blank):
    doc = talk(blank, [20, 20, 20])
    doc._.edus = groups.partition(doc, range(0, len(doc), 7), groups.EDU)
    starts = [span.start for span in cut_with(level=1)(doc)._.segments]
    assert len(starts) > 2 and not any(start % 7 for start in starts)


def test_a_clip_of_two_minutes_gets_three(topics, root):
    assert len(chapters(topics(read(root / "assets/talk.vtt", topics)))) == 3
