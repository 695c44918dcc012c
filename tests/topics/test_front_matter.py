import io

import pytest

import spacy_cats
from spacy_cats.text.plain_headings import found_headings


@pytest.mark.parametrize(
    "opening", ["# Weather\n\n", "", "[![Logo](a.png)](b.html)\n\n# Weather\n\n"]
)
def test_front_matter_is_no_segment_of_its_own(topics, sample, opening):
    text = f"---\ntitle: Notes\n---\n\n{opening}{sample}"
    doc = topics(spacy_cats.read(io.StringIO(text), topics, format="markdown"))
    for segments in (doc._.segments, spacy_cats.resegment(doc, threshold=0)):
        assert sample.split(".")[0] in segments[0].text


def test_where_the_markup_states_every_heading_no_line_is_taken_for_one(topics, sample):
    doc = spacy_cats.read(
        io.StringIO(f"# Notes\n\n{sample}\n\n" + f"2. Methods\n\n{sample}\n\n"),
        topics,
        format="markdown",
    )
    assert found_headings(topics(doc))
    doc.spans["cats_structure"].attrs["complete"] = True
    assert not found_headings(topics(doc))
