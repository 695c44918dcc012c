import copy

import pytest
from spacy.tokens import DocBin

from spacy_cats import chapters, chunk, outline, read, resegment
from spacy_cats.errors import CatsError
from spacy_cats.outlines.sections import walk
from spacy_cats.readers.downloads import is_download, read_download, source_of

# As the first release's viewer wrote it.
RELEASED = {
    "id": "talk.vtt",
    "title": "talk.vtt",
    "sections": [
        {"title": "Garden", "level": 1, "start": 2, "text": ""},
        {"title": "Soil", "level": 3, "start": 2, "text": "Clay drains badly.\n\nSo add sand."},
        {"title": "Seeds", "level": 2, "start": 40.5, "text": "Sow them in March."},
        {"title": "", "level": 1, "start": 90, "text": "The moon rises at nine."},
    ],
}


def test_a_released_download_keeps_cuts_levels_titles_and_times(topics):
    saved = DocBin(docs=[topics(read_download(RELEASED, topics))])
    (doc,) = saved.get_docs(topics.vocab)
    assert [span[0].text for span in doc._.segments] == ["Clay", "Sow", "The"]
    assert [(s.level, s.title, s.start) for s in walk(outline(doc, lambda text: "Made"))] == [
        (1, "Garden", 2),
        (2, "Soil", 2),
        (2, "Seeds", 40.5),
        (1, "Made", 90),
    ]
    assert [(c.start, c.end) for c in chapters(doc)] == [(2, 90), (90, 92)]
    assert len(resegment(doc, level=1)) == 2 and len(chapters(doc, n=1)) == 1


@pytest.fixture
def download(blank):
    cues = [
        {"text": "Hello all.", "start": 1, "end": 4, "speaker": "Ann"},
        {"text": "We grow tomatos.", "start": 30, "end": 34, "speaker": "Bo"},
    ]
    sections = [
        {"title": "Hello", "level": 1, "start": 1, "start_char": 0, "text": cues[0]["text"]},
        {"title": "Crops", "level": 1, "start": 30, "start_char": 11, "text": cues[1]["text"]},
    ]
    return {"sections": sections, "source": source_of(read(cues, blank))}


def test_a_transcript_keeps_its_speakers(download, topics):
    doc = topics(read_download(download, topics))
    assert [(c.start, c.end, c.speakers) for c in chunk(doc)] == [(1, 4, ["Ann"]), (30, 34, ["Bo"])]


def test_prose_that_was_edited_in_the_file_counts(download, topics):
    download["sections"][1]["text"] = "We grow tomatoes."
    last = chapters(topics(read_download(download, topics)))[-1]
    assert (last.start, last.title, last.text) == (30, "Crops", "We grow tomatoes.")


@pytest.mark.parametrize("damage", [{"text": 5}, {"level": 1e999}, {"start": None}, {"title": [1]}])
def test_a_damaged_download_is_named(blank, damage):
    record = copy.deepcopy(RELEASED)
    record["sections"][1] |= damage
    with pytest.raises(CatsError, match="mine.jsonl is not as the viewer wrote it"):
        read_download(record, blank, "mine.jsonl")


def test_other_records_are_no_downloads():
    others = [
        {"text": "a", "sections": []},
        {"segments": [{"text": "a"}]},
        ["a"],
        {"sections": ["a"]},
    ]
    assert is_download(RELEASED) and not any(map(is_download, others))


def test_of_two_titles_in_one_place_the_first_is_above(topics):
    record = copy.deepcopy(RELEASED)
    record["sections"][1]["level"] = 1
    garden = outline(topics(read_download(record, topics)))[0]
    assert (garden.title, garden.children[0].title) == ("Garden", "Soil")
