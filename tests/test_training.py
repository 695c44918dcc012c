"""Every architecture learns and reloads, and training does what the config says."""

import zlib
from itertools import cycle
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.cli.init_config import init_config
from spacy.cli.train import train
from spacy.training import Example
from spacy.training.initialize import init_nlp
from thinc.api import Adam, fix_random_seed

from spacy_cats.errors import CatsError
from spacy_cats.ml.torch_layer import shim_of
from spacy_cats.training.corpora.reader import make_corpus

ROOT = Path(__file__).parent.parent
SMALL = {"depth": 1, "n_heads": 2, "hidden_width": 32, "dropout": 0.0, "pre_norm": True}
HASH_EMBED = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    **{"width": 16, "depth": 1, "embed_size": 500, "window_size": 1, "maxout_pieces": 2},
    **{"subword_features": False, "pretrained_vectors": None},
}


def ours(architecture, /, **settings):
    return {"@architectures": f"spacy_cats.{architecture}.v1", **settings}


def cats(encoder, **settings):
    return ours("CATS", encoder=encoder, width=32, snippet_size=8, **SMALL, **settings)


def tony(tok2vec, **settings):
    return ours("ToNy", tok2vec=tok2vec, hidden_width=32, char_filters=16, dropout=0.0, **settings)


def models(name, n_pieces):
    vectors = ours("SpacyVectors", width=24)
    windows = {
        "@span_getters": "spacy_cats.PieceWindows.v1",
        "name": name,
        "window": 50,
        "margin": 5,
    }
    transformer = {"name": name, "get_spans": windows, "tokenizer_config": {}}
    pooling = {"pooling": {"@layers": "reduce_mean.v1"}}
    tuned = {"@architectures": "spacy-transformers.Tok2VecTransformer.v3", **transformer, **pooling}
    static = ours("StaticSentences", name=name, n_pieces=n_pieces, width=16, form_width=8)
    frozen = ours("FrozenSentences", name=name, width=16, layers=[2], max_pieces=40)
    beyond = {"similarity_width": 8, "paragraphs": True}
    return {
        "paper": cats(ours("TokenTransformer", tok2vec=vectors, position_width=8, **SMALL)),
        "static": cats(static, **beyond),
        "frozen": cats(frozen, **beyond),
        "adapted": cats(ours("AdaptedSentences", frozen=frozen, topic_width=8), **beyond),
        "tuned": cats(ours("PooledSentences", tok2vec=tuned, width=16), coherence=False),
        "koshorek": ours(
            "HierarchicalBiLSTM",
            encoder=ours("TokenBiLSTM", tok2vec=vectors, hidden_width=8),
            hidden_width=16,
        ),
        "tony_random": tony(ours("RandomVectors", width=16)),
        "tony_vectors": tony(vectors),
        "tony_pieces": tony(ours("PieceVectors", name=name, n_pieces=n_pieces, width=8), depth=2),
        "tony_frozen": tony(
            ours("FrozenWords", name=name, width=16, layers=[1, 2], window=50, margin=5),
            projection_width=16,
        ),
        "tony_tuned": tony(tuned, width=16),
        "tony_tok2vec": tony(HASH_EMBED, width=16),
        "tony_listener": tony(
            {"@architectures": "spacy.Tok2VecListener.v1", "width": 16}, width=16
        ),
        "tony_transformer": tony(
            {"@architectures": "spacy-transformers.TransformerListener.v1", **pooling}, width=16
        ),
        "upstream": {"@architectures": "spacy-transformers.TransformerModel.v3", **transformer},
    }


def examples_for(nlp, kind, width=24):
    name = "topics.jsonl" if kind == "text_segmenter" else "discourse.conllu"
    examples = list(make_corpus(ROOT / "assets/train" / name, limit=2)(nlp))
    for word in {token.text for example in examples for token in example.reference}:
        rng = np.random.default_rng(zlib.crc32(word.encode()))
        nlp.vocab.set_vector(word, rng.normal(size=width).astype("f"))
    return examples


@pytest.mark.parametrize("name", [name for name in models("", 0) if name != "upstream"])
def test_overfit_and_reload(name, encoder, tokenizer, tmp_path):
    fix_random_seed(0)
    nlp, all_models = spacy.blank("en"), models(encoder, len(tokenizer))
    kind, key = ("edu_segmenter", "edus") if "tony" in name else ("text_segmenter", "segments")
    if name == "tony_listener":
        nlp.add_pipe("tok2vec", config={"model": HASH_EMBED})
    if name == "tony_transformer":
        nlp.add_pipe("transformer", config={"model": all_models["upstream"]})
    nlp.add_pipe(kind, config={"model": all_models[name]})
    examples = examples_for(nlp, kind)
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.01)
    for step in range(200):
        nlp.update(examples, sgd=optimizer)
        if step % 10 == 9 and nlp.evaluate(examples)[f"spans_{key}_f"] > 0.999:
            break
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert loaded.evaluate(examples_for(loaded, kind))[f"spans_{key}_f"] > 0.999
    assert [len(doc.spans[key]) for doc in loaded.pipe(["", " ", "Hi"])] == [0, 1, 1]


@pytest.mark.parametrize("coherence", [True, False])
def test_the_losses_take_turns(coherence):
    nlp = spacy.blank("en")
    encoder = ours("PooledSentences", tok2vec=ours("SpacyVectors", width=24), width=24)
    nlp.add_pipe("text_segmenter", config={"model": cats(encoder, coherence=coherence)})
    examples = examples_for(nlp, "text_segmenter")
    optimizer = nlp.initialize(lambda: examples)
    losses = nlp.update(examples, sgd=optimizer)
    steps = {name: count for (_, name), count in optimizer.nr_update.items()}
    assert (steps["boundary.weight"], steps["positions"]) == (1, 1 + coherence)
    assert steps.get("coherence.weight", 0) == coherence == ("text_segmenter_coherence" in losses)
    assert (nlp("One. Two.")._.coherence is not None) == coherence


@pytest.mark.parametrize("kind", ["text_segmenter", "edu_segmenter"])
@pytest.mark.parametrize("text", ["One. Two.", "x y z "])
def test_data_without_spans_is_refused(kind, text):
    nlp = spacy.blank("en")
    nlp.add_pipe(kind)
    with pytest.raises(CatsError, match="training data has no"):
        nlp.initialize(lambda: [Example.from_dict(nlp.make_doc(text), {})])


@pytest.mark.parametrize("name", ["cats", "tlt_ts", "koshorek", "tony_baseline_vectors"])
def test_the_papers_sizes_take_a_step(name, load_config):
    config = load_config(name)
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    examples = examples_for(nlp, nlp.pipe_names[0], width=300)
    optimizer = nlp.initialize(lambda: examples)
    assert 0 < nlp.update(examples, sgd=optimizer)[nlp.pipe_names[0]] < 5


def test_the_top_level_config_trains_the_same_model_twice(tmp_path, monkeypatch, capsys, sample):
    monkeypatch.chdir(ROOT)
    assert Path("config.cfg").read_text() == Path("configs/finetune.cfg").read_text()
    for run in "ab":
        steps = {"training.max_steps": 3, "training.eval_frequency": 3}
        train("config.cfg", tmp_path / run, overrides=steps)
    for pipe in ("text_segmenter", "edu_segmenter", "connectives"):
        a, b = (tmp_path / run / "model-last" / pipe / "weights.safetensors" for run in "ab")
        assert a.read_bytes() == b.read_bytes()
    log = capsys.readouterr().out
    assert all(column in log for column in ("loss coherence", "segments_pk", "segments_f"))
    config = spacy.util.load_config("config.cfg")
    config["components"]["text_segmenter"] = {"source": str(tmp_path / "a/model-last")}
    assert len(init_nlp(config)(sample)._.segments) == 3


@pytest.mark.parametrize(
    ("kind", "key"), [("text_segmenter", "segments"), ("edu_segmenter", "edus")]
)
def test_a_stock_config_does_no_harm(kind, key, run, full, sample, tmp_path):
    run("convert", ROOT / "assets/train", "-o", tmp_path / "data.spacy")
    init_config(lang="en", pipeline=[kind]).to_disk(tmp_path / "stock.cfg")
    settings = dict.fromkeys(["paths.train", "paths.dev"], str(tmp_path / "data.spacy"))
    train(tmp_path / "stock.cfg", tmp_path, overrides=settings | {"training.max_steps": 40})
    tuned = spacy.load(tmp_path / "model-last")
    assert tuned.get_pipe(kind).to_bytes() != full.get_pipe(kind).to_bytes()
    after, before = ([s.start for s in getattr(nlp(sample)._, key)] for nlp in (tuned, full))
    assert after == before


def test_a_corpus_for_one_pipe_leaves_the_others_alone(caplog):
    paths = dict.fromkeys(["paths.train", "paths.dev"], str(ROOT / "assets/dev/topics.jsonl"))
    nlp = init_nlp(spacy.util.load_config(ROOT / "config.cfg", overrides=paths))
    before = {name: pipe.to_bytes() for name, pipe in nlp.pipeline}
    nlp.update(examples_for(nlp, "text_segmenter"))
    assert "edu_segmenter stays as it is" in caplog.text
    same = [pipe.to_bytes() == before[name] for name, pipe in nlp.pipeline]
    assert same == [False, True, True, True]


def test_an_endless_reader_with_labels_for_one_pipe(caplog):
    nlp = spacy.blank("en")
    for kind in ("text_segmenter", "edu_segmenter"):
        nlp.add_pipe(kind)
    examples = examples_for(nlp, "text_segmenter")
    nlp.initialize(lambda: cycle(examples))
    assert "edu_segmenter stays as it is" in caplog.text


def test_a_student_learns_its_teachers_probabilities_and_states():
    fix_random_seed(0)
    nlp = spacy.blank("en")
    model = tony(ours("RandomVectors", width=8), hint_width=1)
    pipe = nlp.add_pipe("edu_segmenter", config={"model": model})
    taught, plain = (Example(nlp.make_doc(text), nlp.make_doc(text)) for text in ("a b", "c d"))
    for example in (taught, plain):
        example.reference.spans["edus"] = [example.reference[:]]
    probabilities, states = np.array([[0.1, 0.9], [0.7, 0.3]]), np.array([[32], [-16]], np.int8)
    taught.reference.spans["edus"].attrs.update(probabilities=probabilities, teacher_states=states)
    nlp.initialize(lambda: [taught])
    optimizer = Adam(0.01)
    for _ in range(200):
        nlp.update([taught, plain], sgd=optimizer)
    (tagged,) = pipe.predict([taught.predicted])
    assert tagged.probabilities == pytest.approx(probabilities, abs=0.02)
    assert pipe.model.predict([tagged.passages])[:, -1] == pytest.approx([1, -0.5], abs=0.05)


def test_start_from_takes_over_weights(tmp_path, sample):
    scores = []
    for task, start in (("edus", None), ("connectives", tmp_path)):
        nlp = spacy.blank("en")
        config = {"task": task, "model": tony(ours("RandomVectors", width=8))}
        pipe = nlp.add_pipe("edu_segmenter", config=config)
        pipe.initialize(lambda nlp=nlp: examples_for(nlp, "edu_segmenter"), start_from=start)
        pipe.to_disk(tmp_path)
        probabilities = pipe.predict([nlp.make_doc(sample)])[0].probabilities
        scores.append(probabilities[:, 0] / probabilities[:, 1])
    assert scores[0] == pytest.approx(scores[1], rel=1e-4)


def test_start_from_keeps_the_configs_model_block_and_rate(load_config, tmp_path):
    saved = spacy.blank("en").add_pipe("text_segmenter")
    saved.to_disk(tmp_path)
    block = load_config("topics_en")["components"]["text_segmenter"]["model"]
    found = []
    for config in ({"model": block | {"margin": 0.5}}, {}):
        nlp = spacy.blank("en")
        pipe = nlp.add_pipe("text_segmenter", config=config)
        nlp.config["initialize"]["components"]["text_segmenter"] = {"start_from": str(tmp_path)}
        nlp.initialize()
        ours, theirs = (shim_of(each.model) for each in (pipe, saved))
        assert ours.module.outputs.weight.equal(theirs.module.outputs.weight)
        found.append((pipe.model.settings.margin, ours.rate_scale))
    assert found == [(0.5, 1.0), (1.0, 0.05)]


def test_the_logs_score_leaves_out_tasks_that_the_corpus_lacks(tmp_path, capsys):
    (tmp_path / "a.edus").write_text("We stayed in\nbecause it rained.")
    settings = dict.fromkeys(["paths.train", "paths.dev"], str(tmp_path / "a.edus"))
    train(ROOT / "config.cfg", overrides=settings | {"training.max_steps": 1})
    log = capsys.readouterr().out
    assert log.splitlines()[-1].split()[-5:] == ["100.00", "-", "-", "-", "100.00"]
    assert "edu_segmenter is pretrained: it learns at 0.05" in log


@pytest.mark.parametrize(("threshold", "n_warnings"), [(1.0, 1), (None, 0)])
def test_finding_no_boundary_on_dev_data_is_reported(threshold, n_warnings, caplog):
    nlp = spacy.blank("en")
    nlp.add_pipe("text_segmenter", config={"threshold": threshold})
    examples = examples_for(nlp, "text_segmenter")
    for _ in range(3):
        nlp.update(examples)
        nlp.evaluate(examples)
    assert caplog.text.count("finds no boundary at all") == n_warnings
