import io
import json
import tarfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_cats.errors import CatsError
from spacy_cats.training.corpora.inputs import CorpusReader, read_corpus
from spacy_cats.trees.tree import Node, read_tree

# Three nuclei, with a satellite on each side.
RS3 = """<rst><header><relations>
<rel name="list" type="multinuc"/><rel name="if" type="rst"/><rel name="why" type="rst"/>
</relations></header><body>
<segment id="11" parent="9" relname="if">If it rains ,</segment>
<segment id="2" parent="9" relname="list">read</segment>
<segment id="3" parent="9" relname="list">cook ( slowly )</segment>
<segment id="4" parent="9" relname="list">or sleep .</segment>
<segment id="5" parent="9" relname="why">It helps .</segment>
<group id="9" type="multinuc" parent="8" relname="span"/><group id="8" type="span"/>
</body></rst>"""
DIS = """( Root (span 1 5)
  ( Satellite (leaf 1) (rel2par if) (text _!If it rains ,_!) )
  ( Nucleus (span 2 4) (rel2par span)
    ( Nucleus (leaf 2) (rel2par list) (text _!read_!) )
    ( Nucleus (leaf 3) (rel2par list) (text _!cook ( slowly )_!) )
    ( Nucleus (leaf 4) (rel2par list) (text _!or sleep ._!) ) )
  ( Satellite (leaf 5) (rel2par why) (text _!It helps ._!) ) )"""
RSD = """1|If it rains ,|2|_|_|sid=1|2|if_r|_|_
2|read|0|_|_|sid=1|0|ROOT|_|_
3|cook ( slowly )|0|_|_|sid=1|2|list_m|_|_
4|or sleep .|0|_|_|sid=1|2|list_m|_|_
5|It helps .|1|_|_|para=para|2|why_r|_|_""".replace("|", "\t")
FORMS = {"a.rs3": RS3, "a.dis": DIS, "a.rsd": RSD}
TREE = [
    Node(0, 1, 5, "SN", "if"),
    Node(1, 4, 5, "NS", "why"),
    Node(1, 2, 4, "NN", "list"),
    Node(2, 3, 4, "NN", "list"),
]


@pytest.mark.parametrize("name", FORMS)
def test_nodes_of_any_width(write, blank, name):
    (doc,) = read_corpus(write(name, FORMS[name]), blank)
    assert read_tree(doc) == TREE and doc._.edus[2].text == "cook ( slowly )"


def test_three_forms_are_one_document(write, blank, run, tmp_path):
    paths = [write(f"in/{name}", text) for name, text in FORMS.items()]
    for inputs in ([tmp_path / "in"], paths):
        log = run("convert", *inputs, "-o", tmp_path / "out.spacy").stderr
        assert "1 file(s) as rs3" in log and "5 edus, 4 relations" in log
    (doc,) = read_corpus(tmp_path / "out.spacy", blank)
    assert doc.text.endswith("or sleep .\n\nIt helps .") and read_tree(doc) == TREE


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("a.rs3", "sleep .", "sleep . ¶"),
        ("a.rs3", "sleep .", "sleep .\n"),
        ("a.dis", "p .", "p . <P>"),
    ],
)
def test_paragraph_breaks(write, blank, name, old, new):
    (doc,) = read_corpus(write(name, FORMS[name].replace(old, new)), blank)
    assert doc.text == "If it rains , read cook ( slowly ) or sleep .\n\nIt helps ."


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("a.rs3", ' parent="9" relname="why"', "", "not linked (units 1-4, unit 5)"),
        ("a.rs3", 'id="3" parent="9"', 'id="3"', "not linked (units 1-5, unit 3)"),
        ("a.rs3", '"9" relname="why"', '"7" relname="why"', "id 5 has the parent 7, which does"),
        ("a.rs3", '"9" relname="why"', '"2" relname="why"', "unit 2 and unit 5, which do not"),
        ("a.rs3", 'id="8"', 'id="8" parent="9"', "circle"),
        ("a.rs3", 'id="3"', 'id="2"', "id 2 is used twice"),
        ("a.rs3", '"9" relname="why"', '"8" relname="span"', "no relation is named"),
        ("a.dis", "Nucleus (span", "Satellite (span", "no nucleus in units 1-5"),
        ("a.rsd", "2\twhy_r", "0\tROOT", "2 units without a head"),
        ("a.rsd", "0\tROOT", "3\tif_r", "circle"),
    ],
)
def test_a_broken_tree_is_named_and_its_edus_are_kept(write, blank, name, old, new, cause):
    reader = CorpusReader(blank)
    (doc,) = reader.read([write(name, FORMS[name].replace(old, new))])
    assert list(doc.spans) == ["edus"] and len(doc._.edus) == 5
    assert name in reader.broken[0] and cause in reader.broken[0]


def test_every_command_names_a_broken_tree(write, blank, run, tmp_path, caplog):
    path = write("a.rs3", RS3.replace('id="3"', 'id="2"'))
    assert "a.rs3 gives its EDUs but no tree" in run("convert", path, "-o", tmp_path / "o").stderr
    list(read_corpus(path, blank))
    assert "used twice" in caplog.text


def test_an_unclosed_dis_file(write, blank):
    with pytest.raises(CatsError, match="a.dis, line 7: 1 bracket"):
        list(read_corpus(write("a.dis", DIS[:-1]), blank))


@given(
    st.sampled_from(list(FORMS)),
    st.integers(0, 560),
    st.integers(0, 40),
    st.text("()12_\t", max_size=2),
)
def test_a_mangled_tree_is_whole_or_named(tmp_path_factory, blank, name, at, cut, junk):
    path, text = tmp_path_factory.mktemp("mangled") / name, FORMS[name]
    path.write_text(text[:at] + junk + text[at + cut :])
    try:
        for doc in read_corpus(path, blank):
            assert "relations" not in doc.spans or len(doc._.relations) == len(doc._.edus) - 1
    except CatsError as error:
        assert name in str(error)


def test_a_tar_archive_stays_in_its_folder(tmp_path, blank):
    def read(name):
        with tarfile.open(tmp_path / "a.tar", "w") as tar:
            member = tarfile.TarInfo(name)
            member.size = len(DIS)
            tar.addfile(member, io.BytesIO(DIS.encode()))
        return list(read_corpus(tmp_path / "a.tar", blank))

    assert read_tree(read("trees/a.dis")[0]) == TREE
    with pytest.raises(CatsError, match="outside the archive"):
        read("../a.dis")


def test_evaluate_scores_a_parser_beside_right_branching(write, run, tmp_path):
    write("in/a.rs3", RS3)
    write("in/b.edus", "This has units\nbut no tree.")
    scores = json.loads(run("evaluate", "en", tmp_path / "in", "--json").stdout)
    rows = scores["discourse_parser"]
    assert scores["edu_segmenter"][0]["documents"] == 2
    assert [(row["system"], row["edus"], row["documents"]) for row in rows] == [
        ("discourse_parser", "gold", 1),
        ("discourse_parser", "own", 1),
        ("right-branching", "gold", 1),
    ]
    assert (rows[2]["span"], rows[2]["full"], rows[0]["full"]) == (0.5, 0.25, 0)
    assert rows[0]["span"] >= 0.25  # the root, at least
    assert "parser" not in run("calibrate", "en", tmp_path / "in", "-o", tmp_path / "out").stderr
