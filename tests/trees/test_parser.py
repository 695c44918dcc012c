"""The shipped parser, as its users meet it."""

import pickle

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

import spacy_cats
from spacy_cats.edus import blocks
from spacy_cats.errors import CatsError
from spacy_cats.trees.labels import LABELS, MULTINUCLEAR
from spacy_cats.trees.tree import read_tree


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("edu_segmenter")
    nlp.add_pipe("discourse_parser", config=config)
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


@pytest.fixture(scope="module")
def parser(nlp):
    return nlp.get_pipe("discourse_parser")


def check(doc):
    nodes = read_tree(doc)  # which refuses a tree that is not whole
    assert len(nodes) == max(len(doc._.edus) - 1, 0)
    for node in nodes:
        assert node.label in LABELS and (node.nuclearity == "NN") == (node.label in MULTINUCLEAR)
    return nodes


@pytest.mark.parametrize(
    ("text", "nuclearity", "label"),
    [
        ("If it rains tomorrow, we will stay at home.", "SN", "contingency-condition"),
        ("The minister said that prices would fall.", "SN", "attribution-positive"),
        ("She met a man who had lost his keys.", "NS", "elaboration-attribute"),
        ("The game was cancelled because the pitch was flooded.", "NS", "causal-cause"),
    ],
)
def test_plain_relations(nlp, text, nuclearity, label):
    assert [relation[2:] for relation in nlp(text)._.relations] == [(nuclearity, label)]


@pytest.mark.parametrize("text", ["", " \n", "Hello.", "---"])
def test_no_relations_without_two_edus(nlp, text):
    assert nlp(text)._.relations == []


def test_a_batch_gives_each_doc_its_own_tree(nlp, parser, sample):
    texts = [sample, "", "Hi", sample[:200]]
    assert list(map(check, nlp.pipe(texts))) == [read_tree(nlp(text)) for text in texts]
    assert set(parser.labels) == set(LABELS)


def test_the_errors_say_what_to_do(parser, blank):
    with pytest.raises(CatsError, match='add_pipe\\("edu_segmenter"\\)'):
        parser(blank("No units here."))
    with pytest.raises(CatsError, match="init-config trees"):
        spacy.blank("de").add_pipe("discourse_parser")
    doc = blank("one two three")
    doc.spans["edus"] = [doc[:2], doc[1:]]
    with pytest.raises(CatsError, match="not overlap"):
        parser(doc)


@settings(max_examples=40)
@given(
    st.lists(
        st.lists(st.sampled_from(["Yes", "if", ".", "\n\n", " ", "#", "**", "1"]), min_size=1),
        max_size=6,
    ),
    st.booleans(),
)
def test_any_edus_of_the_user_get_a_tree(parser, blank, units, apart):
    doc, edus, at = Doc(blank.vocab, [w for unit in units for w in [*unit, *["so"] * apart]]), [], 0
    for unit in units:
        edus.append(doc[at : at + len(unit)])
        at += len(unit) + apart
    doc._.edus = edus
    if len(edus) > 1 and doc.text.isspace():
        with pytest.raises(CatsError, match="no words"):
            parser(doc)
    else:
        check(parser(doc))


def test_other_keys(blank, nlp, sample):
    other = spacy.blank("en")
    other.add_pipe("edu_segmenter", config={"spans_key": "clauses"})
    other.add_pipe("discourse_parser", config={"spans_key": "tree", "edus_key": "clauses"})
    doc = other(sample)
    assert set(doc.spans) == {"clauses", "tree"}
    assert read_tree(doc, "tree", "clauses") == read_tree(nlp(sample))


def test_trees_and_pipes_survive_storing(nlp, sample, tmp_path):
    doc, nodes = nlp(sample), read_tree(nlp(sample))
    nlp.to_disk(tmp_path)
    copies = [pickle.loads(pickle.dumps(doc)), pickle.loads(pickle.dumps(nlp))(sample)]
    copies += DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    copies += [spacy.load(tmp_path)(sample), *nlp.pipe([sample] * 2, n_process=2)]
    assert list(map(read_tree, copies)) == [nodes] * 6


def test_a_long_text_is_split_at_its_highest_headings(nlp, parser, sample, write, monkeypatch):
    parts = [f"# Part\n\n{sample}\n\n## Detail\n\n{sample}\n\n"] * 3
    doc = nlp(spacy_cats.read(write("book.md", "".join(parts)), nlp))
    monkeypatch.setitem(parser.model.attrs, "max_units", len(doc._.edus) // 4)
    nodes = check(parser(doc))
    seconds = [
        r.right.text.split("\n")[0]
        for r in doc._.relations
        if len(r.left) + len(r.right) > len(doc) / 4
    ]
    assert sorted(seconds) == ["# Part"] * 2 + ["## Detail"] * 3
    monkeypatch.setattr(blocks, "BLOCK_WORDS", 150)
    assert read_tree(parser(doc)) == nodes


def test_the_large_parser_opens_without_its_encoder():
    parser = pipeline(pretrained="en_trf").get_pipe("discourse_parser")
    assert parser.from_bytes(parser.to_bytes()).labels == LABELS


@pytest.mark.hub
def test_the_large_parser(sample):
    assert len(check(pipeline(pretrained="en_trf")(sample))) > 10
