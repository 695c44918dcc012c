import pytest
from spacy.tokens import DocBin

from spacy_cats import read
from spacy_cats.text.layout import layout_of


@pytest.fixture
def opened(write, blank):
    """Reads a file, and passes the Doc through a DocBin."""

    def opened(name, content):
        saved = DocBin(docs=[read(write(name, content), blank)]).to_bytes()
        return next(DocBin().from_bytes(saved).get_docs(blank.vocab))

    return opened


@pytest.fixture
def headings():
    return lambda doc: [(each.depth, each.title) for each in layout_of(doc).stated_headings]


@pytest.fixture
def labels():
    return lambda doc: " ".join(span.label_ for span in doc.spans["cats_structure"])
