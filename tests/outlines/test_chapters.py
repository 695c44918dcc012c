import json
import random
from itertools import combinations, pairwise

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_cats import chapters, read
from spacy_cats.errors import CatsError
from spacy_cats.outlines.chapter_formats import to_json, to_vtt, to_youtube, youtube_chapters
from spacy_cats.outlines.chapters import Chapter
from spacy_cats.outlines.cohesion import cut_chances, segment_cohesion
from spacy_cats.outlines.placing import place_cuts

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
    found = chapters(scored(read(records, blank), main=range(0, 120, 10)))
    assert [chapter.start for chapter in found] == list(range(0, 600, 50))


def counted(scored, nlp, minutes, score=0.9, text="And so it goes on from there."):
    """The number of chapters, where ten of 120 cues have this score for a main section."""
    step = minutes / 2
    records = [{"text": text, "start": step * i, "duration": step} for i in range(120)]
    doc = scored(read(records, nlp), nlp=nlp, threshold=0.4)
    doc.spans["segments_sentences"].attrs["main_scores"][10:110:10] = [score] * 10
    return len(chapters(doc))


def test_a_doubtful_section_is_a_chapter_only_in_a_short_video(scored, blank):
    assert [counted(scored, blank, minutes, score=0.35) for minutes in (8, 30)] == [11, 5]


def test_no_more_chapters_than_the_scores_add_up_to(scored, blank):
    assert counted(scored, blank, 120, score=0.01) == 2


def test_unedited_english_talk_gets_fewer_chapters(scored, blank):
    text = "Um, so it goes on from there."
    assert counted(scored, blank, 30) == counted(scored, spacy.blank("pt"), 30, text=text) == 11
    assert counted(scored, blank, 30, text=text) == 7


def test_a_doc_without_levels_is_cut_by_its_words(scored, blank):
    doc = talk(blank, [20, 60, 35])
    del scored(doc, minor=[5, 50]).spans["segments_sentences"].attrs["main_scores"]
    assert [chapter.start for chapter in chapters(doc, n=3)] == [5, 205, 805]


def test_youtube_gets_three_or_is_told_why_not(scored, blank):
    found, why = youtube_chapters(scored(talk(blank, [4])))
    assert (len(found), why) == (3, None)
    found, why = youtube_chapters(scored(talk(blank, [2])))
    assert len(found) == 2 and "no room for three of 10 seconds" in why
    assert "--n-segments is 2" in youtube_chapters(scored(talk(blank, [9])), n=2)[1]


def test_a_titler_gets_each_chapters_text(topics):
    found = chapters(talk(topics, [3, 3]), n=2, titler=str.upper)
    assert [chapter.title for chapter in found] == [chapter.text.upper() for chapter in found]


def test_min_duration_outranks_n(topics):
    doc = talk(topics, [5, 30, 30])
    found = chapters(doc, n=9, min_duration=200)
    assert len(found) == 3 and all(c.end - c.start >= 200 for c in found)
    assert len(chapters(doc, min_duration=9999)) == 1
    assert len(chapters(doc, n=9999)) == 65


def test_a_pause_or_a_new_speaker_attracts_the_cut(topics):
    paused = talk(topics, [40], end=lambda i: 15 + 10 * i - 9 * (i == 16))
    handed_over = talk(topics, [40], speaker=lambda i: "AB"[i >= 22])
    assert [chapters(doc, n=2)[1].start for doc in (paused, handed_over)] == [175, 225]


def test_no_times_no_cues_one_cue(topics):
    with pytest.raises(CatsError, match="need times"):
        chapters(topics("Hello."))
    assert chapters(topics(read([], topics))) == []
    doc = topics(read([{"text": "So.", "start": 0, "end": 0}], topics))
    assert chapters(doc, n=2) == [Chapter(0, 0, "Chapter 1", "So.")]


def test_cohesion_worked_out_on_paper():
    scores = segment_cohesion(np.array([0, 0, 1]), np.array([0, 1, 3]), prior=1.0)
    assert np.exp([scores[0, 2], scores[1, 2]]) == pytest.approx(
        [1 / 2 * 2 / 3 * 1 / 4, 1 / 2 * 1 / 3]
    )


def test_cut_chances_against_brute_force():
    scores = np.where(np.tri(7) == 0, np.random.default_rng(0).normal(size=(7, 7)), -np.inf)
    totals = np.zeros(7)
    for cuts in combinations(range(1, 6), 2):
        totals[list(cuts)] += np.exp(sum(scores[a, b] for a, b in pairwise([0, *cuts, 6])))
    assert cut_chances(scores, 3) == pytest.approx(2 * totals / totals.sum())


@given(
    st.lists(st.tuples(st.integers(0, 9), st.floats(0, 1)), min_size=1, max_size=9),
    st.integers(1, 9),
    st.integers(0, 12),
)
def test_as_many_chapters_are_placed_as_can_fit(cues, n, shortest):
    lengths, chances = np.array(cues).T
    times = np.append(0, lengths.cumsum())

    def fits(cuts):
        return not cuts or np.diff(times[[0, *cuts, -1]]).min() >= max(shortest, 1)

    found = place_cuts(chances, times, n, shortest)
    ways = (cuts for size in range(n) for cuts in combinations(range(1, len(cues)), size))
    assert fits(found[1:]) and len(found) - 1 == max(map(len, filter(fits, ways)))


def test_a_cut_goes_where_a_boundary_is_likely_nearby():
    chances = np.zeros(100)
    chances[[20, 58, 60, 62]] = 0.3, 0.22, 0.25, 0.22
    assert place_cuts(chances, np.arange(101.0), 2, 0) == [0, 60]


def test_formats():
    found = [
        Chapter(4.2, 75.5, "A <b> --> c", "x"),
        Chapter(75.5, 3700, "B", "y"),
        Chapter(3700, 3800, "C", "z"),
    ]
    assert to_youtube(found) == "0:00 A <b> --> c\n1:15 B\n1:01:40 C\n"
    assert to_vtt(found).startswith(
        "WEBVTT\n\n1\n00:00:04.200 --> 00:01:15.500\nA &lt;b&gt; --&gt; c\n\n2\n"
    )
    assert json.loads(to_json(found))[1] == {"start": 75.5, "end": 3700, "title": "B", "text": "y"}
