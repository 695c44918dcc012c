import pickle

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_cats import groups
from spacy_cats.errors import CatsError
from spacy_cats.trees import views
from spacy_cats.trees.labels import LABELS, MULTINUCLEAR, relation_class
from spacy_cats.trees.tree import Node, read_tree, store_tree

NODES = [
    Node(0, 1, 5, "SN", "context-background"),
    Node(1, 2, 5, "NN", "joint-list"),
    Node(2, 4, 5, "NN", "joint-list"),
    Node(2, 3, 4, "NS", "my: own"),
]


def with_tree(nlp, nodes):
    doc = Doc(nlp.vocab, ["word", "."] * (len(nodes) + 1))
    doc.spans["edus"] = groups.partition(doc, range(0, len(doc), 2), groups.EDU)
    store_tree(doc, nodes)
    return doc


def links(doc):
    return [
        (None if (head := edu._.discourse_head) is None else head.start // 2, edu._.relation)
        for edu in doc._.edus
    ]


def test_the_two_views(blank):
    doc = with_tree(blank, NODES[::-1])
    assert doc._.relations[0] == (doc[:2], doc[2:], "SN", "context-background")
    assert [relation.label for relation in doc._.relations] == [node.label for node in NODES]
    assert links(doc) == [
        (1, "context-background"),
        (None, "ROOT"),
        (1, "joint-list"),
        (2, "my: own"),
        (1, "joint-list"),
    ]


@pytest.mark.parametrize("nodes", [NODES, []])
def test_a_tree_survives_saving(blank, nodes):
    doc, vocab = with_tree(blank, nodes), spacy.vocab.Vocab
    links(doc)
    for copy in (
        pickle.loads(pickle.dumps(doc)),
        Doc(vocab()).from_bytes(doc.to_bytes()),
        Doc(vocab()).from_json(doc.to_json()),
        *DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(vocab()),
    ):
        assert read_tree(copy) == nodes


def test_relations_can_be_set(blank):
    doc = with_tree(blank, NODES)
    links(doc)
    first, *rest = doc._.relations
    doc._.relations = [first._replace(nuclearity="NS", label="causal-cause"), *rest]
    assert links(doc)[:2] == [(None, "ROOT"), (0, "causal-cause")]
    with pytest.raises(CatsError, match="whole EDUs"):
        doc._.relations = [first._replace(left=doc[:1]), *rest]


@pytest.mark.parametrize(
    "nodes", [NODES[1:], NODES[:-1], NODES * 2, [NODES[0]._replace(nuclearity="SS"), *NODES[1:]]]
)
def test_only_a_whole_tree_is_stored(blank, nodes):
    with pytest.raises(CatsError):
        store_tree(with_tree(blank, NODES), nodes)


def test_a_tree_that_no_longer_fits(blank):
    doc = with_tree(blank, NODES)
    links(doc)
    with pytest.raises(CatsError, match="not one EDU"):
        _ = doc[:4]._.relation
    doc._.edus = [doc[:1], doc[1:4], doc[4:6], doc[6:8], doc[8:]]
    for view in (links, read_tree):
        with pytest.raises(CatsError, match="does not fit the EDUs"):
            view(doc)
    with pytest.raises(CatsError, match="discourse_parser"):
        _ = blank("No tree.")._.relations


def test_all_heads_of_a_deep_tree_take_one_reading(blank, monkeypatch):
    doc = with_tree(blank, [Node(i, i + 1, 3000, "NS", "a") for i in range(2999)])
    readings = []
    monkeypatch.setattr(views, "read_tree", lambda doc: readings.append(1) or read_tree(doc))
    assert links(doc)[-1] == (2998, "a") and len(readings) == 1


def test_labels():
    assert (len(LABELS), len(MULTINUCLEAR), len(set(map(relation_class, LABELS)))) == (32, 7, 15)
    assert relation_class("non-volitional-cause") == "non-volitional-cause"
