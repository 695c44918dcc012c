"""The parser learns any set of relations, from a corpus or from a teacher."""

import numpy as np
import pytest
import spacy
from spacy.cli.train import train
from spacy.tokens import Doc
from spacy.training import Example
from spacy.training.initialize import init_nlp
from thinc.api import Adam, fix_random_seed

from spacy_cats.errors import CatsError
from spacy_cats.training.scoring.trees import score_trees
from spacy_cats.trees.charts import span_probabilities, spans_of
from spacy_cats.trees.lessons import gold_runs
from spacy_cats.trees.tree import Node, read_tree, store_tree

UNITS = ["Wir blieben ,", "weil es regnete .", "Anna las", "und Ben schlief ."]
TREE = [Node(0, 2, 4, "NS", "Folge"), Node(0, 1, 2, "NS", "Grund"), Node(2, 3, 4, "NN", "Folge")]
RANDOM = {"@architectures": "spacy_cats.RandomVectors.v1", "width": 16}


def with_edus(nlp, units=UNITS, nodes=None):
    doc = Doc(nlp.vocab, " ".join(units).split())
    ends = np.cumsum([len(unit.split()) for unit in units]).tolist()
    doc._.edus = [doc[start:end] for start, end in zip([0, *ends], ends, strict=False)]
    if nodes is not None:
        store_tree(doc, nodes)
    return doc


def example(nlp, nodes=TREE, units=UNITS):
    return Example(with_edus(nlp, units), with_edus(nlp, units, nodes))


def new_parser(tok2vec=RANDOM, **settings):
    fix_random_seed(0)
    nlp = spacy.blank("de")
    model = {"@architectures": "spacy_cats.ChartParser.v1", "tok2vec": tok2vec, "dropout": 0.0}
    model |= {"projection_width": 16, "hidden_width": 16, "span_width": 16}
    nlp.add_pipe("discourse_parser", config={"model": model | settings})
    return nlp


def learn(nlp, examples, n_steps=40, rate=0.01):
    optimizer = Adam(rate)
    for _ in range(n_steps):
        nlp.update(examples, sgd=optimizer)


@pytest.mark.parametrize("tok2vec", [RANDOM, spacy.pipeline.tok2vec.DEFAULT_TOK2VEC_MODEL])
def test_overfit_and_reload(tok2vec, tmp_path):
    nlp = new_parser(tok2vec, width=96)
    short = example(nlp, [Node(0, 1, 2, "SN", "Frage")], ["Wer ?", "Ich ."])
    nlp.initialize(lambda: [short])  # the other labels come later
    learn(nlp, [short, example(nlp), example(nlp, [], ["Ja"]), example(nlp, None)])
    nlp.to_disk(tmp_path)
    again = spacy.load(tmp_path)
    assert again.get_pipe("discourse_parser").labels == ("Folge", "Frage", "Grund")
    assert read_tree(again(with_edus(again))) == TREE


def test_a_deep_tree_trains_in_runs():
    nlp, n = new_parser(max_units=8), 30
    deep = example(nlp, [Node(i, i + 1, n, "NN", "list") for i in range(n - 1)], ["a"] * n)
    nlp.initialize(lambda: [deep])
    assert np.isfinite(nlp.update([deep])["discourse_parser"])
    assert len(read_tree(nlp(deep.predicted))) == n - 1
    assert len(gold_runs([Node(i, i + 1, 5000, "NN", "list") for i in range(4999)], 8)) == 4993


def test_a_student_learns_its_teachers_doubts():
    nlp = new_parser()
    taught = example(nlp, [Node(0, 1, 3, "NS", "a"), Node(1, 2, 3, "NS", "a")], UNITS[:3])
    right, left = np.array([(0, 1, 3), (1, 2, 3)]), np.array([(0, 2, 3), (0, 1, 2)])
    spans, labels = 0.7 * spans_of(right, 3) + 0.3 * spans_of(left, 3), np.array([[0.2, 0.8]] * 2)
    attrs = {"labels": ["SN:b", "NS:a"], "probabilities": labels, "span_probabilities": spans}
    taught.reference.spans["relations"].attrs.update(attrs)
    nlp.initialize(lambda: [taught])
    learn(nlp, [taught], 80)
    ((parsed,),) = nlp.get_pipe("discourse_parser").predict([taught.predicted])
    assert parsed.probabilities == pytest.approx(labels[:, ::-1], abs=0.05)
    assert span_probabilities(parsed.scores, 3)[0] == pytest.approx(spans, abs=0.05)


def test_the_shipped_parser_takes_on_another_set_of_relations():
    nlp = spacy.blank("en")
    parser = nlp.add_pipe("discourse_parser")
    nlp.initialize(lambda: [example(nlp)])
    learn(nlp, [example(nlp)], rate=0.001)
    assert parser.labels == ("Folge", "Grund")
    assert read_tree(nlp(with_edus(nlp))) == TREE


def test_faults_in_the_data_are_named():
    nlp = new_parser(max_labels=2)
    with pytest.raises(CatsError, match="no trees"):
        nlp.initialize(lambda: [example(nlp, None)])
    with pytest.raises(CatsError, match="max_labels"):
        nlp.initialize(lambda: [example(nlp)])


def test_the_config_trains_on_a_frozen_encoder(load_config, encoder, root, tmp_path):
    frozen = {"name": encoder, "width": 16, "layers": [2], "window": 60}
    settings = {f"components.discourse_parser.model.tok2vec.{k}": v for k, v in frozen.items()}
    settings |= {
        f"paths.{split}": str(root / "assets" / split / "trees") for split in ("train", "dev")
    }
    settings |= {"nlp.lang": "de", "paths.cache": str(tmp_path), "training.max_steps": 2}
    settings |= {"training.optimizer.learn_rate.warmup_steps": 1}
    train(root / "configs/trees.cfg", tmp_path, overrides=settings)
    nlp = spacy.load(tmp_path / "model-last")
    assert nlp.meta["performance"]["relations_span_f"] > 0
    assert len(nlp(with_edus(nlp))._.relations) == 3


def test_fine_tuning_in_another_language_leaves_the_parser_out(load_config, root, caplog):
    paths = dict.fromkeys(["paths.train", "paths.dev"], str(root / "assets/dev/topics.jsonl"))
    nlp = init_nlp(load_config("finetune", **paths, **{"nlp.lang": "de"}))
    assert "discourse_parser" not in nlp.config["components"]
    assert "init-config trees" in caplog.text


def test_scores_hold_between_different_edus(blank):
    units = ["If it rains ,", "we stay .", "So there ."]
    gold = [Node(0, 2, 3, "NS", "causal-result"), Node(0, 1, 2, "SN", "contingency-condition")]
    found = [Node(0, 2, 4, "NS", "causal-cause"), Node(0, 1, 2, "NS", "contingency-condition")]
    found.append(Node(2, 3, 4, "NN", "joint-list"))
    predicted = with_edus(blank, [*units[:2], "So", "there ."], found)
    scores = score_trees([Example(predicted, with_edus(blank, units, gold))])
    expected = {"span_f": 0.8, "nuclearity_f": 0.4, "class_f": 0.8, "full_f": 0.4}
    expected |= {"inside_f": 0, "across_f": 1, "label_acc": 0.5}
    assert scores == pytest.approx({f"relations_{key}": x for key, x in expected.items()})
    assert set(score_trees([Example(predicted, blank("No tree"))]).values()) == {None}
