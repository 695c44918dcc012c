"""Trains topic models for cats_tables.py, and keeps their checkpoints.

It is spaCy's training loop, but all runs share one Vocab, and a checkpoint is the pipe alone.
So the word vectors are read once, and never written.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from spacy.language import Language
from spacy.training.loop import create_train_batches, train_while_improving
from spacy.vocab import Vocab
from thinc.api import fix_random_seed

from spacy_cats.cli.init_config import init_config
from spacy_cats.files.docbins import read_docs, write_docs
from spacy_cats.files.writing import whole_or_nothing
from spacy_cats.groups import SEGMENTS
from spacy_cats.training.scoring.evaluation import Protocol, references

PIPE = "text_segmenter"
ONE_PASS, CHECKPOINT_EVERY = 3000, 1000  # steps
NO_COHERENCE = {f"components.{PIPE}.model.coherence": False}
AS_CATS_CPU = {"training.batcher.size": 12800, "training.optimizer.use_averages": False}
SYSTEMS: dict[str, tuple[str, dict[str, Any]]] = {
    "koshorek": ("koshorek_small", AS_CATS_CPU),
    "tlt_ts": ("cats_cpu", NO_COHERENCE),
    "cats": ("cats_cpu", {}),
    "cats_wide_margin": ("cats_cpu", {f"components.{PIPE}.model.margin": 1.0}),
    "cats_absolute": ("cats_cpu", {f"components.{PIPE}.model.relative_positions": False}),
}


class Checkpoint(NamedTuple):
    n_documents: int  # read so far, with repeats
    folder: Path

    def load(self, vocab: Vocab) -> Language:
        nlp = _pipeline(self.folder.parent / "config.cfg", vocab, {"nlp.lang": vocab.lang})
        nlp.get_pipe(PIPE).from_disk(self.folder / PIPE)
        return nlp


def _pipeline(path: Path, vocab: Vocab, overrides: dict[str, Any]) -> Language:
    config = spacy.util.load_config(path)
    for key, value in overrides.items():
        spacy.util.set_dot_to_object(config, key, value)
    fix_random_seed(config["system"]["seed"])
    return spacy.util.load_model_from_config(config, vocab=vocab, auto_fill=True)


@dataclass
class Runs:
    corpora: Path
    output: Path
    vocab: Vocab
    bf16: bool = False

    def checkpoints(self, name: str, *, steps: int = 0, seed: int = 0) -> list[Checkpoint]:
        """Trains one of the SYSTEMS, unless that run is finished.

        Without `steps`, the transformers make three passes, and the BiLSTM one.
        """
        steps = steps or ONE_PASS * (1 if name == "koshorek" else 3)
        folder = self.output / f"{name}-{steps}-{seed}"
        if not folder.exists():
            config, overrides = SYSTEMS[name]
            overrides = overrides | {
                "paths.train": str(self._main_sections()),
                "system.seed": seed,
                "training.max_steps": steps,
                "training.eval_frequency": min(steps, CHECKPOINT_EVERY),
                "training.optimizer.learn_rate.total_steps": steps,
                f"initialize.components.{PIPE}.bf16": self.bf16,
            }
            with whole_or_nothing(folder) as scratch:
                init_config(config, path := scratch / "config.cfg")
                nlp = _pipeline(path, self.vocab, overrides)
                nlp.config.to_disk(path)
                print(f"\nTraining {folder.name}")
                _train(nlp, scratch)
        return sorted(Checkpoint(int(path.name), path) for path in folder.glob("[0-9]*"))

    def _main_sections(self) -> Path:
        """The Wikipedia articles that have levels, as Koshorek's convention shows them."""
        if not (path := self.corpora / "main-sections").exists():
            docs = read_docs(self.corpora / "mixture/wikipedia-levels", self.vocab)
            with write_docs(path) as add:
                for doc in references(docs, Protocol(convention="koshorek"), SEGMENTS, SEGMENTS):
                    add(doc)
        return path


def _train(nlp: Language, folder: Path) -> None:
    config = nlp.config.interpolate()
    training = spacy.registry.resolve(config["training"])
    corpus = spacy.registry.resolve(config["corpora"])["train"]
    optimizer, n_documents = training["optimizer"], 0
    nlp.initialize(lambda: corpus(nlp), sgd=optimizer)
    log, _ = training["logger"](nlp)
    as_set = "dropout eval_frequency accumulate_gradient patience max_steps before_update"
    for batch, info, is_best in train_while_improving(
        nlp,
        optimizer,
        create_train_batches(nlp, corpus, training["batcher"], training["max_epochs"]),
        lambda: (0.0, {}),  # checkpoints are scored later
        exclude=[],
        annotating_components=[],
        **{key: training[key] for key in as_set.split()},
    ):
        n_documents += len(batch)
        if is_best is not None and info["step"]:
            log(info)
            (folder / str(n_documents)).mkdir()
            nlp.get_pipe(PIPE).to_disk(folder / str(n_documents) / PIPE)
