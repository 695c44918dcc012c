import io
import pickle
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from spacy_cats import outline, read
from spacy_cats.outlines.section_formats import to_markdown, to_outline
from spacy_cats.outlines.sections import walk

LONG = " ".join(["and so it goes on"] * 25)


def first_word(text):
    return text.split()[0]


def shape(sections):
    return [(s.title, shape(s.children)) if s.children else s.title for s in sections]


@pytest.fixture
def markdown(blank):
    return lambda *blocks: read(io.StringIO("\n\n".join(blocks)), blank, format="markdown")


@pytest.fixture
def talk(scored, blank):
    turns = [("Ann", "Soil"), ("Ann", "Clay"), ("*Bo*", "Seeds"), ("*Bo*", "Water")]
    records = [
        {"text": f"{text} {LONG}.", "start": time, "end": time + 55, "speaker": speaker}
        for time, (speaker, text) in zip([5, 45, 3605, 5405], turns, strict=True)
    ]
    return scored(read(records, blank), main=[2, 3], minor=[1], min_duration=50)


def test_main_sections_hold_their_subsections(scored):
    sections = outline(scored("A.\n\nB.\n\nC.\n\nD.\n", main=[2], minor=[1]), titler=first_word)
    assert shape(sections) == [("A.", ["A.", "B."]), "C."]
    assert [(s.level, s.start_char, s.end_char) for s in walk(sections)] == [
        (1, 0, 8),
        (2, 0, 4),
        (2, 4, 8),
        (1, 8, 15),
    ]
    assert {(s.stated, s.start, s.end) for s in walk(sections)} == {(False, None, None)}
    assert pickle.loads(pickle.dumps(sections)) == sections


def test_the_pipes_settings_count(scored):
    text, cuts = "A.\n\nB.\n\nC.", {"main": [2], "minor": [1]}
    assert shape(outline(scored(text, **cuts, level=1), first_word)) == [("A.", ["A.", "B."]), "C."]
    assert shape(outline(scored(text, **cuts, n_segments=1), first_word)) == ["A."]


def test_a_doc_without_levels_has_only_main_sections(scored):
    doc = scored("A.\n\nB.\n\nC.", minor=[1, 2])
    del doc.spans["segments_sentences"].attrs["main_scores"]
    assert shape(outline(doc, first_word)) == ["A.", "B.", "C."]


def test_only_a_long_stretch_under_a_heading_gets_subsections(scored, markdown):
    blocks = ["# Top", "## Short", "a.", "b.", "## Long", f"c {LONG}", f"d {LONG}", f"e {LONG}"]
    doc = scored(markdown(*blocks), minor=[3, 4, 7])
    sections = outline(doc, titler=lambda text: text.removeprefix("## Long\n\n")[0])
    assert shape(sections) == [("Top", ["Short", ("Long", ["c", "e"])])]
    assert [s.stated for s in walk(sections)] == [True, True, True, False, False]
    blocks[5:5], blocks[8:8] = ["### c"], ["### e"]
    assert to_markdown(doc, sections) == "\n\n".join(blocks) + "\n"


def test_front_matter_is_no_section_and_stays_on_top(scored, markdown):
    front = "---\ntitle: Guide\n---"
    assert shape(outline(scored(markdown(front, "## Soil", "Clay.")))) == ["Soil"]
    doc = scored(markdown(front, "Welcome all.", "## Soil", "Clay."))
    assert to_markdown(doc, outline(doc, first_word)).startswith(f"{front}\n\n## ")


def test_a_transcript_has_times_and_speakers(talk):
    sections = outline(talk, first_word)
    assert [(s.start, s.end) for s in sections] == [(5, 3605), (3605, 5405), (5405, 5460)]
    assert to_outline(sections).startswith("- 0:05 Soil\n  - 0:05 Soil\n  - 0:45 Clay\n- 1:00:05")
    assert to_markdown(talk, sections).replace(f" {LONG}", "").split("\n\n")[:7] == [
        "# 0:05 Soil",
        "## 0:05 Soil",
        "**Ann:** Soil.",
        "## 0:45 Clay",
        "**Ann:** Clay.",
        "# 1:00:05 Seeds",
        "**\\*Bo\\*:** Seeds.",
    ]


def test_a_found_heading_becomes_a_markdown_one(scored):
    doc = scored("Soil\r\n====\r\n\r\n    Clay.\r\n\r\nSand\r\n----\r\n\r\n- Grit", headings=[0, 2])
    assert to_markdown(doc, outline(doc)) == "# Soil\n\nClay.\n\n## Sand\n\n- Grit\n"


def test_a_wall_of_text_gets_paragraphs(topics, sample):
    doc = topics(" ".join(sample.split()[:45] * 20))
    blocks = to_markdown(doc, outline(doc)).split("\n\n")
    assert max(map(len, blocks)) <= 1000
    assert " ".join(b for b in blocks if b[0] != "#").split() == doc.text.split()


def test_no_paragraph_starts_inside_a_sentence_unless_the_text_has_none(topics, sample):
    def paragraphs(text):
        return [block.strip() for block in to_markdown(topics(text), []).split("\n\n")]

    endless = ", ".join(["and so the tenant shall keep it in order"] * 30)
    assert f"Then {endless}." in paragraphs(f"{sample * 5}\n\nThen {endless}.\n\n{sample}")
    assert len(paragraphs(endless)) > 1


PIECES = st.sampled_from([*"*_`[]()<>#|~\\&!=:x ", "<b>", "&amp;", "a_b", "http://x", "1.", "---"])


@given(st.lists(PIECES, min_size=1, max_size=8).map("".join))
def test_text_and_titles_stay_text(scored, text):
    text = " ".join(text.split()) or "x"
    doc = scored(f"{text}\n\nend")
    sections = outline(doc, titler=lambda _: text)
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    tokens = parser.parse(to_outline(sections) + "\n" + to_markdown(doc, sections))
    inline = [[(c.type, c.content) for c in t.children] for t in tokens if t.type == "inline"]
    assert inline[:2] == [[("text", text)]] * 2
    assert inline[2] == [("text", text)] or text[:2] in ("* ", "1.")  # a list stays a list


@given(st.lists(st.sampled_from(["# A", "## B", "### C", "Text.", LONG * 3, " "]), max_size=8))
def test_sections_cover_any_text(topics, blocks):
    doc = topics(read(io.StringIO("\n\n".join(blocks)), topics, format="markdown"))
    sections = outline(doc)
    assert "".join(doc.text[s.start_char : s.end_char] for s in sections) == (
        doc.text if doc.text.strip() else ""
    )
    for section in walk(sections):
        assert section.title
        for child, after in pairwise([*section.children, None]):
            assert section.start_char <= child.start_char and child.level == section.level + 1
            assert child.end_char == (after.start_char if after else section.end_char)
