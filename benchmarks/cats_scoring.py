"""Scores the checkpoints of cats_runs.py. Their boundary scores are kept beside them."""

from itertools import islice
from pathlib import Path

import numpy as np
from cats_runs import PIPE, Checkpoint
from compare_topics import gold_docs
from spacy.language import Language

from spacy_cats.pipeline.pipe import batches
from spacy_cats.text.words import Passages
from spacy_cats.topics.gold import read_gold
from spacy_cats.topics.snippets.model import Batch
from spacy_cats.topics.snippets.windows import corrupt, slide
from spacy_cats.training.corpora.inputs import read_corpus
from spacy_cats.training.scoring import metrics
from spacy_cats.training.scoring.evaluation import Protocol

THRESHOLDS = np.arange(5, 75, 5) / 100


class ScoredSet:
    """A corpus by one convention. `nlp` has the word vectors that the models will read."""

    def __init__(
        self,
        path: Path,
        nlp: Language,
        convention: metrics.Convention,
        *,
        part: slice = slice(None),
        name: str = "",
    ) -> None:
        self.name, self.vocab, self.convention = name or path.stem, nlp.vocab, convention
        docs = islice(read_corpus(path, nlp), part.start, part.stop)
        self.docs, self.golds = gold_docs(lambda _: docs, Protocol(convention=convention), nlp)

    def cuts(self, checkpoint: Checkpoint, threshold: float) -> list[np.ndarray]:
        kept = checkpoint.folder / f"{self.name}-{self.convention}.npy"
        if not kept.exists():
            pipe = checkpoint.load(self.vocab).get_pipe(PIPE)
            pipe.sentences = "doc"
            found = [each for docs in batches(self.docs, 128) for each in pipe.predict(docs)]
            np.save(kept, np.concatenate([each.scores.starts for each in found]))
        ends = np.cumsum([len(gold) for gold in self.golds])
        return np.split(np.load(kept) > threshold, ends[:-1])

    def pk(self, cuts: list[np.ndarray]) -> float:
        return 100 * metrics.score(self.golds, cuts, convention=self.convention).pk

    def f1(self, cuts: list[np.ndarray]) -> float:
        return 100 * metrics.score(self.golds, cuts, convention=self.convention).f1

    def best_threshold(self, checkpoint: Checkpoint) -> float:
        return min(THRESHOLDS, key=lambda each: self.pk(self.cuts(checkpoint, each)))

    def tuned_pk(self, checkpoint: Checkpoint, dev: "ScoredSet") -> float:
        return self.pk(self.cuts(checkpoint, dev.best_threshold(checkpoint)))

    def true_wins(self, checkpoint: Checkpoint) -> float:
        """The share of snippets that score above a copy which is corrupted as in training."""
        model = checkpoint.load(self.vocab).get_pipe(PIPE).model
        settings, wins = model.settings, []
        np.random.seed(0)
        for docs in batches(self.docs, 128):
            golds = [read_gold(doc, ()) for doc in docs]
            lengths = [len(gold.sentences) for gold in golds]
            snippets, owners = slide(lengths, settings.snippet_size, settings.snippet_size // 2)
            corrupted = corrupt(snippets, owners, lengths, p1=settings.p1, p2=settings.p2)
            pairs = np.concatenate([snippets, corrupted])
            texts = [Passages.from_starts(gold.words, gold.sentences) for gold in golds]
            scores = model.predict(Batch(texts, pairs, np.zeros_like(pairs))).coherence
            wins += np.greater(*scores.reshape(2, -1))[(corrupted != snippets).any(1)].tolist()
        return float(np.mean(wins))
