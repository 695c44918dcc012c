import gc
import io
import pickle
import weakref

import pytest
from spacy.tokens import DocBin, Span

import spacy_cats
from spacy_cats.text import layout
from spacy_cats.text.layout import layout_of
from spacy_cats.text.words import Words

PAGE = "# Tea\n\nIt is *hot*, and it is\nsweet.\n\n- Boil it.\n- Pour it.\n\n## Cups\n\nUse two.\n"


@pytest.fixture
def doc(blank):
    return spacy_cats.read(io.StringIO(PAGE), blank, format="markdown")


def titles(doc):
    return [(each.depth, each.title) for each in layout_of(doc).headings()]


def test_every_result_reads_one_layout(doc, topics, monkeypatch):
    calls = []

    def counted(name):
        work = getattr(layout, name)
        return lambda *arguments: calls.append(name) or work(*arguments)

    names = ["Layout", "Units", "find_markup", "line_starts", "nested"]
    for name in names:
        monkeypatch.setattr(layout, name, counted(name))
    doc = topics(doc)
    for result in (spacy_cats.chunk, spacy_cats.outline, spacy_cats.render) * 2:
        assert result(doc)
    assert layout_of(doc).markup.hidden.sum() == len("# **## ")
    assert sorted(calls) == names


def test_it_follows_the_span_groups(doc):
    assert titles(doc) == [(1, "Tea"), (2, "Cups")]
    blocks = doc.spans["cats_structure"]
    blocks[1] = Span(doc, blocks[1].start, blocks[1].end, "H1")
    assert titles(doc) == [(1, "Tea"), (1, "Cups")]
    blocks.attrs["headings"] = ["Mate", "Cups"]
    assert titles(doc) == [(1, "Mate"), (1, "Cups")]
    del doc.spans["cats_structure"]
    assert titles(doc) == []


def test_it_follows_the_headings_that_a_model_finds(scored):
    doc = scored("Tea\n\nIt is hot.\n\nCups\n\nUse two.", headings=[0])
    assert [each.headings for each in spacy_cats.chunk(doc)] == [["Tea"]]
    doc.spans["segments_sentences"].attrs["headings"].append(2)
    assert [each.headings for each in spacy_cats.chunk(doc)] == [["Tea"], ["Cups"]]


def test_it_follows_the_tokens(blank):
    doc = blank("Ann: New York\nBob: Rome")
    assert layout_of(doc).line_starts(Words(doc)).nonzero()[0].tolist() == [4]
    with doc.retokenize() as tokens:
        tokens.merge(doc[2:4])
    assert layout_of(doc).line_starts(Words(doc)).nonzero()[0].tolist() == [3]


def test_it_is_not_stored_and_keeps_no_doc_alive(topics):
    doc = topics(spacy_cats.read(io.StringIO(PAGE), topics, format="markdown"))
    chunks = spacy_cats.chunk(doc, context=True)
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    for copy in (*DocBin().from_bytes(data).get_docs(doc.vocab), pickle.loads(pickle.dumps(doc))):
        assert spacy_cats.chunk(copy, context=True) == chunks
    assert doc.user_data == {}
    kept = weakref.ref(layout_of(doc))
    del doc
    gc.collect()
    assert kept() is None


def test_segments_without_scores_are_chunked_under_the_stated_headings(doc):
    doc._.segments = [doc[:]]
    assert [each.headings for each in spacy_cats.chunk(doc)] == [["Tea"], ["Tea", "Cups"]]
