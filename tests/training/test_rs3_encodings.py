import pytest

from spacy_cats import groups
from spacy_cats.errors import CatsError
from spacy_cats.exports.rs3 import as_rs3
from spacy_cats.training.corpora.corpus_file import CorpusFile
from spacy_cats.training.corpora.discourse.rs3 import read_rs3

RS3 = "<rst><body><segment>{}</segment></body></rst>"


def edus(path, nlp):
    (doc,) = read_rs3(CorpusFile(path), nlp)
    return [span.text for span in doc.spans["edus"]]


@pytest.mark.parametrize(("text", "encoding"), [("żółć", "iso-8859-2"), ("да", "koi8-r")])
def test_the_declared_encoding_counts(write, blank, text, encoding):
    xml = f'<?xml version="1.0" encoding="{encoding}"?>' + RS3.format(text)
    assert edus(write("a.rs3", xml.encode(encoding)), blank) == [text]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_no_declared_encoding(write, blank, encoding):
    text = "Die Äpfel sind schön."
    assert edus(write("a.rs3", RS3.format(text).encode(encoding)), blank) == [text]


def test_an_unknown_encoding(write, blank):
    with pytest.raises(CatsError, match="a.rs3.*declared encoding"):
        edus(write("a.rs3", '<?xml version="1.0" encoding="none"?><rst/>'), blank)


def test_written_edus_are_read_back(write, blank):
    doc = blank("If {x} <\n 2 & é\x01, stop now.")
    doc.spans["edus"] = groups.partition(doc, [0, len(doc) - 3], groups.EDU)
    assert edus(write("a.rs3", as_rs3(doc)), blank) == ["If {x} < 2 & é ,", "stop now."]
