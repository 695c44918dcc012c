"""Trains and scores taggers on DISRPT corpora. Whatever is finished is not done again."""

import re
import shutil
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
import spacy
import srsly
import torch
from spacy.cli.train import train
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vectors import Vectors

from spacy_cats import groups
from spacy_cats.cli.init_config import init_config
from spacy_cats.errors import CatsError
from spacy_cats.files.docbins import write_docs
from spacy_cats.files.writing import whole_or_nothing
from spacy_cats.ml.encoders.pieces import principal_components
from spacy_cats.training.corpora.inputs import read_corpus
from spacy_cats.training.scoring.edus import score_spans
from spacy_cats.training.scoring.evaluation import Protocol, Trial

# "split" is the plain text with the sentences of spaCy's sentencizer.
Setting = Literal["plain", "treebank", "split"]
Scores = tuple[float, float, float]  # P, R and F1 on the test set

PIPE = "components.edu_segmenter"
SPLITS = ("train", "dev", "test")
# These training documents of spa.rst.sctb are in the dev set of spa.rst.rststb.
OVERLAPS = re.compile("TERM3[248]_ESP-GS")
EPOCHS, MIN_STEPS, BATCH_WORDS = 5, 150, 1000


@dataclass(frozen=True)
class System:
    name: str
    config: str
    overrides: dict[str, Any] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Runs:
    folders: tuple[Path, ...]  # hold the shared task's files, at any depth
    output: Path

    @cache  # noqa: B019
    def has(self, corpus: str) -> bool:
        try:
            for split in SPLITS:
                self.data(corpus, split, "plain")
                self.data(corpus, split, "treebank")
        except CatsError as error:
            print(f"Skipped {corpus}: {error}")
            return False
        return True

    def data(self, corpus: str, split: str, setting: Setting) -> Path:
        path = self.output / "data" / f"{corpus}-{split}-{setting}.spacy"
        if not path.exists():
            name = f"{corpus}_{split}.{'conll*' if setting == 'treebank' else 'tok'}"
            # Later shared tasks reuse the names, and sort after the paper's.
            if not (found := [path for each in self.folders for path in sorted(each.rglob(name))]):
                raise CatsError(f"there is no {name}.")
            with write_docs(path) as add:
                for doc in read_corpus(found[0], spacy.blank("xx")):
                    add(Sentencizer(overwrite=True)(doc) if setting == "split" else doc)
        return path

    def docs(self, corpus: str, split: str, setting: Setting) -> list[Doc]:
        return list(read_corpus(self.data(corpus, split, setting), spacy.blank("xx")))

    def vectors(self, source: str, corpus: str, width: int) -> Path:
        """A pipeline with `source`'s vectors for the corpus's words, so that runs stay small."""
        path = self.output / f"{Path(source).name}-{width}" / corpus
        if not path.exists():
            nlp, whole = spacy.blank("xx"), spacy.load(source).vocab.vectors
            table = whole.data
            if width < table.shape[1]:
                reduced = principal_components(torch.from_numpy(table), width)
                table = reduced.numpy() * np.linalg.norm(table, axis=1).mean()
            docs = [doc for split in SPLITS for doc in self.docs(corpus, split, "plain")]
            words = {form for doc in docs for token in doc for form in (token.text, token.lower_)}
            keys = [key for key in map(nlp.vocab.strings.add, sorted(words)) if key in whole]
            nlp.vocab.vectors = Vectors(data=table[whole.find(keys=keys)], keys=keys)
            with whole_or_nothing(path) as scratch:
                nlp.to_disk(scratch)
        return path

    def sentence_starts(self, corpus: str, setting: Setting) -> Scores:
        """The rule baseline."""
        examples = [Example(doc.copy(), doc) for doc in self.docs(corpus, "test", setting)]
        for example in examples:
            example.predicted.spans[groups.EDUS] = list(example.predicted.sents)
        p, r, f, _ = score_spans(examples, spans_key=groups.EDUS, task=groups.EDUS).values()
        return p, r, f

    def train(self, system: System, corpus: str, setting: Setting, seed: int) -> Path:
        folder = self.output / system.name / f"{corpus}-{setting}-{seed}"
        if not (folder / "model").exists():
            docs = self.docs(corpus, "train", setting)
            steps = max(MIN_STEPS, EPOCHS * sum(map(len, docs)) // BATCH_WORDS)
            overrides = {
                "paths.train": str(self.data(corpus, "train", setting)),
                "paths.dev": str(self.data(corpus, "dev", setting)),
                "nlp.lang": "xx",
                "system.seed": seed,
                "training.max_steps": steps,
                f"{PIPE}.task": groups.EDUS if groups.EDUS in docs[0].spans else groups.CONNECTIVES,
                f"{PIPE}.use_sentences": setting != "plain",
            } | system.overrides
            overrides["training.eval_frequency"] = overrides["training.max_steps"] // 3
            init_config(system.config, config := folder / "config.cfg", force=True)
            train(config, folder, overrides={"paths.cache": str(self.output / "cache")} | overrides)
            shutil.rmtree(folder / "model-last")
            (folder / "model-best").rename(folder / "model")
        return folder / "model"

    def score(self, model: Path, corpus: str, setting: Setting) -> Scores:
        path = model.parent / f"{corpus}-{setting}.json"
        if not path.exists():
            nlp = spacy.load(model)
            nlp.get_pipe("edu_segmenter").speed_up(cache=self.output / "cache", bf16=False)
            docs = read_corpus(self.data(corpus, "test", setting), nlp)
            srsly.write_json(path, Trial(nlp, "edu_segmenter", docs, Protocol()).report()[0])
        row = srsly.read_json(path)
        return row["precision"], row["recall"], row["f1"]

    def run(self, system: System, corpus: str, setting: Setting, seed: int = 0) -> Scores:
        return self.score(self.train(system, corpus, setting, seed), corpus, setting)

    @cache  # noqa: B019
    def pool(self, corpora: tuple[str, ...]) -> str:
        """Joins the corpora's plain train and dev sets under a name of their own."""
        name = f"all-{len(corpora)}"
        for split in ("train", "dev"):
            with write_docs(self.output / "data" / f"{name}-{split}-plain.spacy") as add:
                for doc in (doc for corpus in corpora for doc in self.docs(corpus, split, "plain")):
                    if split == "dev" or not OVERLAPS.search(doc.user_data["id"]):
                        add(doc)
        return name
