import io

import pytest

import spacy_cats


@pytest.mark.parametrize("opening", ["# Weather\n\n", ""])
def test_front_matter_is_no_segment_of_its_own(topics, sample, opening):
    text = f"---\ntitle: Notes\n---\n\n{opening}{sample}"
    doc = topics(spacy_cats.read(io.StringIO(text), topics, format="markdown"))
    for segments in (doc._.segments, spacy_cats.resegment(doc, threshold=0)):
        assert sample.split(".")[0] in segments[0].text
