import os
import runpy
import string
import sys
from pathlib import Path

import numpy as np
import pytest
import spacy
import torch
from hypothesis import HealthCheck, settings
from spacy.training.initialize import init_nlp
from typer.testing import CliRunner

from spacy_cats.cli import app
from spacy_cats.text.words import Words
from spacy_cats.topics.cuts import CutSettings
from spacy_cats.topics.segments import store_scores

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Binds Ray to 127.0.0.1 alone. It reads this on import, which any test may be the first to do.
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def sample():
    """Three topics: a storm, bread and Jupiter."""
    return (ROOT / "assets/sample.txt").read_text("utf-8")


@pytest.fixture(scope="session")
def blank():
    return spacy.blank("en")


@pytest.fixture(scope="session")
def topics():
    nlp = spacy.blank("en")
    nlp.add_pipe("text_segmenter")
    return nlp


@pytest.fixture(scope="session")
def full():
    nlp = spacy.blank("en")
    nlp.add_pipe("text_segmenter")
    nlp.add_pipe("edu_segmenter")
    nlp.add_pipe("edu_segmenter", name="connectives", config={"task": "connectives"})
    return nlp


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(scope="session")
def run():
    """Runs a command in this process. Our own errors are raised."""

    def run(*args, input=None):
        return CliRunner().invoke(app, list(map(str, args)), input=input, catch_exceptions=False)

    return run


@pytest.fixture
def run_project(monkeypatch):
    """Runs a workflow with its Python commands in this process, and each training cut short."""
    from weasel.cli import run as weasel

    def run_here(command, **_):
        module = command[1] == "-m"
        with monkeypatch.context() as patch:
            patch.setattr(sys, "argv", command[1 + module :])
            patch.syspath_prepend(Path.cwd() if module else Path(command[1]).resolve().parent)
            try:
                (runpy.run_module if module else runpy.run_path)(sys.argv[0], run_name="__main__")
            except SystemExit as exit:
                assert not exit.code, command

    def init_briefly(config, **options):
        config["training"].update(max_steps=2, eval_frequency=2)
        config["training"]["batcher"]["size"] = 300
        return init_nlp(config, **options)

    monkeypatch.setattr(weasel, "run_command", run_here)
    monkeypatch.setattr(sys.modules["spacy.cli.train"], "init_nlp", init_briefly)

    def run(folder, workflow, **variables):
        overrides = {f"vars.{name}": str(value) for name, value in variables.items()}
        weasel.project_run(folder, workflow, overrides=overrides)

    return run


@pytest.fixture(scope="session")
def load_config():
    """A config for users or of the recipes, in full."""
    from recipe_configs import recipe_config

    def load(name, **overrides):
        return spacy.util.load_config_from_str(recipe_config(name), overrides)

    return load


@pytest.fixture(scope="session")
def make_encoder(tmp_path_factory):
    """Saves a random BERT that spells words out. By default it is tiny, and takes 64 pieces."""
    from transformers import AutoTokenizer, BertConfig, BertModel

    def make(seed, *, width=16, depth=2, n_positions=64, n_pieces=0):
        folder = tmp_path_factory.mktemp("encoders") / "tiny-bert"
        letters = string.ascii_lowercase + string.digits
        pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *string.punctuation, *letters]
        pieces += [f"##{letter}" for letter in letters] + ["the", "and", "of", "to", "is", "in"]
        pieces += [f"[unused{i}]" for i in range(len(pieces), n_pieces)]
        torch.manual_seed(seed)
        sizes = {"hidden_size": width, "num_attention_heads": 2, "intermediate_size": 32}
        sizes |= {"num_hidden_layers": depth, "max_position_embeddings": n_positions}
        BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
        (folder / "vocab.txt").write_text("\n".join(pieces))
        AutoTokenizer.from_pretrained(folder).save_pretrained(folder)
        return str(folder)

    return make


@pytest.fixture(scope="session")
def encoder(make_encoder):
    return make_encoder(0)


@pytest.fixture(scope="session")
def tokenizer(encoder):
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(encoder)


@pytest.fixture(scope="session")
def scored(blank):
    """Scores a text as a model would that finds just what it is told.

    Each paragraph, or each cue, is a sentence. `main`, `minor` and `headings` are indices of those.
    """

    def scored(doc, main=(), minor=(), headings=(), nlp=None, **settings):
        doc = (nlp or blank)(doc)
        words = Words(doc)
        cues = [cue.start for cue in doc.spans.get("cats_cues", ())]
        starts = cues or words.start_tokens(np.flatnonzero(words.line_ends > 1))
        scores, main_scores = np.full((2, len(starts)), 0.01)
        scores[[*main, *minor, *headings]] = main_scores[list(main)] = 0.9
        scores[:1] = main_scores[:1] = 1
        store_scores(
            doc,
            starts,
            scores.tolist(),
            settings=CutSettings(**settings),
            main_scores=main_scores.tolist(),
            headings=headings,
        )
        return doc

    return scored
