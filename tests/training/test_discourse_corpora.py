import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_cats.errors import CatsError
from spacy_cats.training.corpora.corpus_file import CorpusFile
from spacy_cats.training.corpora.discourse import disrpt, disrpt_writer
from spacy_cats.training.corpora.inputs import read_corpus


def table(text):
    """Rows of "number word label" as ten columns."""
    rows = (line.split(" ") if line[:1].isdigit() else None for line in text.split("\n"))
    return "\n".join(
        "\t".join([*row[:2], *"_" * 7, row[2]]) if row else line
        for row, line in zip(rows, text.split("\n"), strict=True)
    )


def spans(path, nlp, key="edus"):
    return [[span.text for span in doc.spans[key]] for doc in read_corpus(path, nlp)]


@pytest.mark.parametrize(
    ("header", "begin", "outside"),
    [
        ("newdoc id", "BeginSeg=Yes", "_"),
        ("newdoc_id", "BeginSeg=Yes", "_"),
        ("newdoc id", "Seg=B-seg", "Seg=O"),
    ],
)
def test_spellings(write, blank, header, begin, outside):
    rows = (
        f"1 Go {begin}\n2 # MSeg=B-seg|{outside}\n\n1-2 don't _\n1 do {begin}\n2 n't _\n2.1 x _\n"
    )
    path = write("a.conllu", table(f"# {header} = empty\n\n# {header} = d1\n{rows}"))
    (doc,) = read_corpus(path, blank)
    assert doc.user_data["id"] == "d1"
    assert [s.text for s in doc.spans["edus"]] == [s.text for s in doc.sents] == ["Go #", "don't"]


def test_labelled_ranges_are_tokens(write, blank):
    path = write("a.conll", table("1 Vi BeginSeg=Yes\n2-3 do BeginSeg=Yes\n2 de _\n3 o _\n"))
    assert spans(path, blank) == [["Vi", "do de o"]]


@pytest.mark.parametrize("labels", [("Seg=B-Conn", "Seg=I-Conn"), ("Conn=B-conn", "Conn=I-conn")])
def test_connectives(write, blank, labels):
    path = write("a.tok", table("1 But {0}\n2 even {0}\n3 if {1}\n4 so _\n".format(*labels)))
    assert spans(path, blank, "connectives") == [["But", "even if"]]
    assert not next(read_corpus(path, blank)).has_annotation("SENT_START")


def test_masked_text(write, blank, run, tmp_path):
    masked = table("# newdoc id = m\n1 ___ BeginSeg=Yes\n2 _ _\n3 & _\n")
    with pytest.raises(CatsError, match="masked.*underscores"):
        spans(write("a.tok", masked), blank)
    path = write("b.tok", masked + table("\n# newdoc id = d\n1 Hi BeginSeg=Yes\n"))
    assert (
        "Skipped 1 document(s): masked" in run("convert", path, "-o", tmp_path / "b.spacy").stderr
    )
    assert spans(tmp_path / "b.spacy", blank) == [["Hi"]]


def test_a_short_row(write, blank):
    with pytest.raises(CatsError, match="a.tok, line 2: expected 10"):
        spans(write("a.tok", "# newdoc id = d\n1\tHi\n"), blank)


WHOLE = {
    "a.conllu": table("# newdoc id = d\n1 Go Seg=B-seg\n2-3 don't _\n2 do Seg=O\n3 n't Seg=O\n\n"),
    "a.rs3": '<rst><body><segment id="1">We &amp; I</segment><segment>ran</segment></body></rst>',
    "a.edus": "We left\nto eat.\n",
}


@given(
    st.sampled_from(list(WHOLE)), st.integers(0, 120), st.integers(0, 120), st.binary(max_size=3)
)
def test_a_mangled_file_gives_a_result_or_our_error(tmp_path_factory, blank, name, at, cut, junk):
    path, data = tmp_path_factory.mktemp("mangled") / name, WHOLE[name].encode()
    path.write_bytes(data[:at] + junk + data[at + cut :])
    try:
        assert all(doc.spans for doc in read_corpus(path, blank))
    except CatsError as error:
        assert name in str(error)


def test_rst_files(write, blank):
    body = (
        '<segment id="1">Tom &amp; I left</segment><group id="3"/><segment id="2">to eat.</segment>'
    )
    assert spans(write("a.rs3", f"<rst><body>{body}</body></rst>"), blank) == [
        ["Tom & I left", "to eat."]
    ]
    assert spans(write("a.edus", "We left\r\n\r\n to eat.\r\n"), blank) == [["We left", "to eat."]]
    with pytest.raises(CatsError, match="entities"):
        spans(write("b.rs3", '<!DOCTYPE r [<!ENTITY a "x">]><rst>&a;</rst>'), blank)
    with pytest.raises(CatsError, match="c.rs3, line 2"):
        spans(write("c.rs3", "<rst>\n<body></rst>"), blank)


@given(
    st.lists(st.tuples(st.integers(0, 2), st.sampled_from(["_", "A=b", "MSeg=x|Z=1"])), min_size=1),
    st.sampled_from([2019, 2025]),
    st.sampled_from(["\n", "\r\n"]),
)
def test_writer_and_reader_round_trip(tmp_path_factory, rows, year, end):
    lines = [f"{i} w {misc}" for i, (_, misc) in enumerate(rows, start=1)]
    text = table("\n".join(["# newdoc id = d", *lines, ""])).replace("\n", end)
    labels = {number: label for number, (label, _) in enumerate(rows, start=2)}
    written = disrpt_writer.relabel(text, labels, "connectives", year)
    path = tmp_path_factory.mktemp("disrpt") / "a.tok"
    path.write_bytes(written.encode())
    (document,) = disrpt.parse(CorpusFile(path)).documents
    assert document.labels("connectives") == list(labels.values())
    assert disrpt_writer.relabel(written, dict.fromkeys(labels, 0), "connectives", 2019) == text
