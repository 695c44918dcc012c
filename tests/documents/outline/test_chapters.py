import json
import random
from itertools import combinations, pairwise

import numpy as np
import pytest
import webvtt

from spacy_cats import chapters, read
from spacy_cats.core.errors import CatsError
from spacy_cats.documents.chaptering import Chapter
from spacy_cats.documents.outline.chapter_formats import to_json, to_vtt, to_youtube
from spacy_cats.documents.outline.cohesion import agreement, best_paths, segment_cohesion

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
        assert set(chapter.title.lower().split(", ")) <= set(subject.split())


def test_an_hour_gets_a_sensible_number(topics):
    assert 5 <= len(chapters(talk(topics, [360]))) <= 15
    assert 5 <= len(chapters(talk(topics, [9] * 40))) <= 15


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


def test_paths_against_brute_force():
    scores = np.where(np.tri(7) == 0, np.random.default_rng(0).normal(size=(7, 7)), -np.inf)
    found = best_paths(scores, 9)
    assert len(found) == 6
    for n, (_, path) in enumerate(found):
        options = ([0, *cuts] for cuts in combinations(range(1, 6), n))
        assert path == max(options, key=lambda p: sum(scores[a, b] for a, b in pairwise([*p, 6])))


def test_agreement_follows_a_sure_cut():
    places = np.arange(13)
    scores = np.where(np.tri(13) == 0, 0.0, -np.inf)
    scores[0, 4] = 50
    gains = agreement(scores, places, 2)
    # Pairs are 3 apart: one lies in 0:4 and five in 4:12, while three cross the cut.
    assert [gains[0, 4], gains[4, 12], gains[0, 12]] == pytest.approx([1 / 3, 5 / 3, 1])


def test_formats():
    found = [
        Chapter(4.2, 75.5, "A <b> --> c", "x"),
        Chapter(75.5, 3700, "B", "y"),
        Chapter(3700, 3800, "C", "z"),
    ]
    assert to_youtube(found) == "0:00 A <b> --> c\n1:15 B\n1:01:40 C\n"
    captions = webvtt.from_string(to_vtt(found)).captions
    assert (captions[0].end, captions[0].raw_text) == ("00:01:15.500", "A &lt;b&gt; --&gt; c")
    assert json.loads(to_json(found))[1] == {"start": 75.5, "end": 3700, "title": "B", "text": "y"}
