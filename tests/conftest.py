import string
from pathlib import Path

import pytest
import spacy
import torch
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from spacy_cats.cli import app

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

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


@pytest.fixture(scope="session")
def make_encoder(tmp_path_factory):
    """Saves a random two-layer BERT that spells words out and takes 64 pieces."""
    from transformers import BertConfig, BertModel, BertTokenizer

    def make(seed):
        folder = tmp_path_factory.mktemp("encoders") / "tiny-bert"
        letters = string.ascii_lowercase + string.digits
        pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *string.punctuation, *letters]
        pieces += [f"##{letter}" for letter in letters] + ["the", "and", "of", "to", "is", "in"]
        BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)}).save_pretrained(folder)
        torch.manual_seed(seed)
        sizes = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 32}
        config = BertConfig(
            vocab_size=len(pieces), num_hidden_layers=2, max_position_embeddings=64, **sizes
        )
        BertModel(config).save_pretrained(folder)
        return str(folder)

    return make


@pytest.fixture(scope="session")
def encoder(make_encoder):
    return make_encoder(0)


@pytest.fixture(scope="session")
def tokenizer(encoder):
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(encoder)
