import io
import json
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import spacy_cats
from spacy_cats import groups
from spacy_cats.exports.rs3 import as_rs3
from spacy_cats.exports.trees import as_data, as_indented, as_rsd
from spacy_cats.training.corpora.inputs import read_corpus
from spacy_cats.trees.labels import LABELS
from spacy_cats.trees.tree import Node, read_tree, store_tree


def as_jsonl(doc):
    return json.dumps(
        {"edus": [{"text": e.text_with_ws} for e in doc._.edus], "relations": as_data(doc)}
    )


WRITERS = {"a.rs3": as_rs3, "b.rsd": as_rsd, "c.jsonl": as_jsonl}


def make(nlp, texts, nodes=None):
    doc, starts = nlp("".join(texts)), [len(nlp("".join(texts[:i]))) for i in range(len(texts))]
    doc.spans["edus"] = groups.partition(doc, starts, groups.EDU)
    if nodes is not None:
        store_tree(doc, nodes)
    return doc


def read_back(doc, name, folder, nlp):
    (folder / name).write_text(WRITERS[name](doc), "utf-8")
    (found,) = read_corpus(folder / name, nlp)
    return found


@st.composite
def trees(draw):
    nodes, waiting = [], [(0, draw(st.integers(2, 12)))]
    for start, end in waiting:
        split = draw(st.integers(start + 1, end - 1))
        kind = draw(st.sampled_from(["NS", "SN", "NN"])), draw(st.sampled_from(["a", 'b "<&']))
        nodes.append(Node(start, split, end, *kind))
        waiting += [(a, b) for a, b in ((start, split), (split, end)) if b - a > 1]
    return nodes


@given(trees(), st.sampled_from(list(WRITERS)))
def test_what_is_written_reads_back(tmp_path_factory, blank, nodes, name):
    texts = [f"unit {i} <&é" + (" " if i % 3 else "\n\n") for i in range(len(nodes))] + ["end"]
    doc = make(blank, texts, nodes)
    found = read_back(doc, name, tmp_path_factory.mktemp("trees"), blank)
    assert (read_tree(found), found.text) == (read_tree(doc), doc.text)


@pytest.mark.parametrize("name", WRITERS)
def test_a_deep_tree(tmp_path, blank, name):
    doc = blank("go " * 1500)
    doc.spans["edus"] = groups.partition(doc, range(1500), groups.EDU)
    store_tree(doc, nodes := [Node(i, i + 1, 1500, "NS", "a") for i in range(1499)])
    assert read_tree(read_back(doc, name, tmp_path, blank)) == nodes
    assert max(map(len, as_indented(doc).splitlines())) < 80


def test_the_indented_tree_and_the_dependencies(blank):
    nodes = [Node(0, 1, 3, "SN", "causal-cause"), Node(1, 2, 3, "NN", "joint-list")]
    doc = make(blank, ["It rained,\x1b ", "so we **left** ", "and ate."], nodes)
    assert as_indented(doc).splitlines() == [
        "1   It rained,  [causal-cause of 2]",
        "2 so we left  [ROOT]",
        "3 and ate.  [joint-list with 2]",
    ]
    assert [line.split("\t")[6:8] for line in as_rsd(doc).splitlines()] == [
        ["2", "causal-cause_r"],
        ["0", "ROOT"],
        ["2", "joint-list_m"],
    ]


def test_a_unit_without_text_is_left_out_of_the_tree(tmp_path, blank):
    nodes = [Node(0, 2, 3, "NS", "a"), Node(0, 1, 2, "NN", "b")]
    doc = make(blank, ["One\n\n", "---\n\n", "two"], nodes)
    assert read_tree(read_back(doc, "a.rs3", tmp_path, blank)) == [Node(0, 1, 2, "NS", "a")]


def test_an_annotator_gets_all_relations(blank):
    def declared(nodes):
        xml = ElementTree.fromstring(as_rs3(make(blank, ["We left ", "to eat."], nodes)))
        return {rel.get("name"): rel.get("type") for rel in xml.iter("rel")}

    assert tuple(declared(None)) == tuple(declared([Node(0, 1, 2, "NS", LABELS[0])])) == LABELS
    assert declared([Node(0, 1, 2, "NS", "aim")]) == {"aim": "rst", "joint": "multinuc"}


def test_speakers_stand_in_the_text_where_rstweb_keeps_them(full):
    cues = [("Ann", "Where were you"), ("Bo", "at the"), ("Bo", "market."), ("Ann", "I see.")]
    vtt = "WEBVTT\n\n" + "".join(
        f"00:0{i}.000 --> 00:0{i + 1}.000\n<v {name}>{text}\n\n"
        for i, (name, text) in enumerate(cues)
    )
    xml = ElementTree.fromstring(as_rs3(full(spacy_cats.read(io.StringIO(vtt), full))))
    assert [segment.text for segment in xml.iter("segment")] == [
        "Ann: Where were you ¶",
        "Bo: at the market. ¶",
        "Ann: I see.",
    ]
