"""Makes the pipe that xx_sm's training starts from: `en`'s network over multilingual tables."""

import json
from pathlib import Path
from typing import Literal

import numpy as np
import spacy
import torch
import typer
from choose_pieces import SHARES, choose_pieces, script_of
from thinc.api import Model, fix_random_seed
from torch import Tensor
from translation import Article, Pairs, Translator, fit

from spacy_cats.ml.encoders.pieces import Pieces
from spacy_cats.ml.encoders.run_pieces import WORD_START
from spacy_cats.ml.parts import get_part
from spacy_cats.ml.torch_layer import shim_of
from spacy_cats.pipeline import folders, storage
from spacy_cats.text.words import Passages
from spacy_cats.topics.encoders.networks import StaticSentences
from spacy_cats.topics.gold import read_gold
from spacy_cats.training.corpora.inputs import read_corpus

CONFIG = Path(__file__).parents[1] / "configs/topics_xx_sm.cfg"
COMMON = 2e-3  # a piece with this share of some language's text gets half the weight
TRAINED_SCRIPTS = ("LATIN", "CYRILLIC", "SIGNS")


def spellings(own: Pieces) -> list[str]:
    return [piece for piece, _ in json.loads(own.to_json())["model"]["vocab"]]


def find_twins(own: Pieces, english: Pieces) -> Tensor:
    """Each piece's number in `en`'s vocabulary, or -1."""
    known = json.loads(english.to_json())["model"]["vocab"]
    twins = []
    for piece in spellings(own):
        inner = piece[0] != WORD_START and piece.isalnum()
        twins.append(known.get("##" + piece if inner else piece.lstrip(WORD_START), -1))
    return torch.tensor(twins)


def strongest(rows: Tensor, weights: Tensor, width: int) -> Tensor:
    """(columns, width): the directions that keep most of these rows."""
    return torch.linalg.eigh(rows.T @ (rows * weights[:, None])).eigenvectors[:, -width:]


def read_articles(path: Path, pieces: Pieces) -> list[Article]:
    articles = []
    for doc in read_corpus(path, spacy.blank("xx")):
        gold = read_gold(doc, doc.spans["segments"])
        ids, counts = pieces([Passages.from_starts(gold.words, gold.sentences)])
        sentences = np.split(ids, counts.cumsum()[gold.sentences[1:] - 1])
        articles.append(Article(sentences, gold.boundaries.cumsum()))
    return articles


def centred(topics: Tensor, frequencies: Tensor, own: Pieces) -> Tensor:
    """Takes each language's mean out of the scripts that training never sees.

    The map leaves a large one there, which makes all sentences alike and so the cuts too few.
    """
    unseen = torch.tensor([script_of(piece) not in TRAINED_SCRIPTS for piece in spellings(own)])
    norms = topics.norm(dim=1, keepdim=True)
    means = frequencies @ topics / (frequencies @ norms)
    shares = frequencies / frequencies.sum(0).clamp(min=1e-12)
    return topics - unseen[:, None] * norms * (shares.T @ means)


def take_network(model: Model, english: Model, to_topic: Tensor, to_form: Tensor) -> None:
    """The layers that read a sentence's vector are narrowed as the tables were."""
    state = shim_of(english).module.state_dict()
    scale = (len(to_topic) / to_topic.shape[1]) ** 0.5  # a topic's mean square is 1 in any width
    forms = [to_form] * (StaticSentences.N_OPENING + 2)
    narrowing = torch.block_diag(to_topic * scale, *forms, torch.ones(1, 1))
    for name in ("from_vectors.weight", "from_document.weight"):
        state[name] = state[name] @ narrowing
    shim_of(model).module.load_state_dict(state)


def main(
    mixture: Path,
    english: Path,
    output: Path,
    bf16: Literal["true", "false"] = "false",
) -> None:
    """MIXTURE is the folder of corpora, and ENGLISH that of the `en` model."""
    fix_random_seed(0)
    block = spacy.util.load_config(CONFIG)["components"]["text_segmenter"]["model"]
    model, teacher = storage.build(block), storage.load(english)
    width, form_width = block["encoder"]["width"], block["encoder"]["form_width"]
    own = get_part(model.layers[0], Pieces)
    tokenizer, vectors, frequencies = choose_pieces(own.n_pieces, bf16=bf16 == "true")
    own.set_json(tokenizer.to_str())
    twins = find_twins(own, get_part(teacher.layers[0], Pieces))

    # A piece takes `en`'s own rows as far as it is English, or a sign that all languages use.
    sources, highest = list(SHARES), frequencies.amax(0).clamp(min=1e-12)
    shared = frequencies[sources.index("en")] + frequencies[sources.index("SIGNS")]
    trust = (4 * shared / highest).clamp(max=1) * (twins >= 0)
    chances = trust * shared.clamp(max=3e-3) ** 0.3
    tables = shim_of(teacher.layers[0]).module.state_dict()
    to_topic = strongest(tables["topics"][twins], chances, width)
    to_form = strongest(tables["forms"][twins], trust * shared**0.7, form_width)
    rows = torch.cat([tables["topics"] @ to_topic, tables["forms"] @ to_form], dim=1)[twins]

    pairs = Pairs(rows, trust, chances)
    translator = Translator(vectors, COMMON / (COMMON + highest), pairs, width)
    languages = [read_articles(path, own) for path in sorted(mixture.glob("wikipedia-??"))]
    fit(translator, [], n_steps=500, bf16=bf16 == "true")
    fit(translator, languages, n_steps=700, bf16=bf16 == "true")
    with torch.no_grad():
        rows = translator(torch.arange(len(twins)))

    state = {"topics": centred(rows[:, :width], frequencies, own), "forms": rows[:, width:]}
    shim_of(model.layers[0]).module.load_state_dict(state)
    take_network(model, teacher, to_topic, to_form)
    manifest = {"task": "segments", "architecture": block, "threshold": 0.5, "trained": True}
    folders.write_folder(output, storage.dump(model, manifest))


if __name__ == "__main__":
    typer.run(main)
