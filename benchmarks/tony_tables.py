"""The ToNy paper's experiments, and our best config on the same corpora.

Each table is written as Markdown into OUTPUT. Corpora that are missing or masked are skipped.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import numpy as np
import spacy
import torch
import typer
from spacy.vectors import Vectors
from tony_runs import PIPE, Runs, Scores, Setting, System

from spacy_cats.core.pieces import principal_components

# F1 in the paper's Table 4: plain, treebank.
PAPER = {
    "deu.rst.pcc": (94.68, 94.99),
    "eng.rst.gum": (87.33, 93.21),
    "eng.rst.rstdt": (93.43, 96.04),
    "eng.sdrt.stac": (83.99, 95.27),
    "eus.rst.ert": (84.06, 86.18),
    "fra.sdrt.annodis": (91.65, 91.16),
    "nld.rst.nldt": (92.32, 93.56),
    "por.rst.cstn": (91.86, 92.92),
    "rus.rst.rrt": (80.83, 82.91),
    "spa.rst.rststb": (89.6, 90.74),
    "spa.rst.sctb": (81.65, 83.12),
    "zho.rst.sctb": (65.26, 81.27),
}
CONNECTIVES = ["eng.pdtb.gum", "ita.pdtb.luna", "eng.pdtb.pdtb", "tur.pdtb.tdb", "zho.pdtb.cdtb"]
SETTINGS: tuple[Setting, Setting] = ("plain", "treebank")
ENCODER = f"{PIPE}.model.tok2vec"
TONY, BEST = System("tony", "tony"), System("best", "tony_best")
RANDOM = System("random", "tony_baseline")

Rows = Iterator[list[object]]  # the first is the header


class Experiments:
    """Each public method makes one table."""

    def __init__(self, runs: Runs, only: list[str], seeds: int, vectors: dict[str, str]) -> None:
        self.runs, self.only, self.seeds, self.vectors = runs, only, range(seeds), vectors

    def _corpora(self, names: list[str]) -> list[str]:
        return [name for name in self.only or names if self.runs.has(name)]

    def baselines(self) -> Rows:
        """Table 2."""
        systems = ("Rule", "Random", "Vectors")
        yield ["Corpus", *(f"{system}, {setting}" for setting in SETTINGS for system in systems)]
        for corpus in self._corpora(list(PAPER)):
            vectors, row = self.vectors.get(corpus[:3]), []
            overrides = {"paths.vectors": vectors, "nlp.lang": corpus[:2]}
            pretrained = System("vectors", "tony_baseline_vectors", overrides)
            for setting in SETTINGS:
                row += [
                    self.runs.sentence_starts(corpus, "split" if setting == "plain" else setting),
                    self.runs.run(RANDOM, corpus, setting),
                    vectors and self.runs.run(pretrained, corpus, setting),
                ]
            yield [corpus, *(scores and scores[2] for scores in row)]

    def _in_detail(self, system: Callable[[int], System], corpora: list[str]) -> Rows:
        titles = ("P", "R", "F1", "paper")
        yield ["Corpus", *(f"{title}, {setting}" for setting in SETTINGS for title in titles)]

        def row(name: str, scores: np.ndarray, paper: np.ndarray) -> list[object]:
            """scores: (settings, seeds, 3)."""
            cells: list[object] = [name]
            for runs, published in zip(scores, paper, strict=True):
                p, r, f = runs.mean(0)
                spread = f" ± {100 * runs[:, 2].std(ddof=1):.1f}" if len(runs) > 1 else ""
                cells += [p, r, f"{100 * f:.1f}{spread}", published / 100]
            return cells

        def scores_of(corpus: str, setting: Setting) -> list[Scores]:
            return [self.runs.run(system(seed), corpus, setting, seed) for seed in self.seeds]

        scores = np.array([[scores_of(corpus, each) for each in SETTINGS] for corpus in corpora])
        paper = np.array([PAPER.get(corpus, (np.nan, np.nan)) for corpus in corpora])
        yield from map(row, corpora, scores, paper)
        yield row("mean", scores.mean(0), paper.mean(0))

    def tony(self) -> Rows:
        """Table 4."""
        return self._in_detail(lambda seed: TONY, self._corpora(list(PAPER)))

    def best(self) -> Rows:
        """Trains on all corpora, and goes on from there on each."""
        pool = self.runs.pool([name for name in PAPER if self.runs.has(name)])

        def tuned(seed: int) -> System:
            start = self.runs.train(BEST, pool, "plain", seed) / "edu_segmenter"
            rate = "training.optimizer.learn_rate.initial_rate"
            overrides = {"paths.start": str(start), "training.max_steps": 120, rate: 0.0007}
            return System(f"tuned-{pool}", BEST.config, overrides)

        return self._in_detail(tuned, self._corpora(list(PAPER)))

    def connectives(self) -> Rows:
        """Table 3, with our best config."""
        return self._in_detail(lambda seed: BEST, self._corpora(CONNECTIVES))

    def english(self) -> Rows:
        """Table 5. Its last question is whether splitting a document first does harm."""
        narrow = {f"{ENCODER}.width": 50}
        vectors = {"paths.vectors": str(self._narrow_vectors(50)), "nlp.lang": "en"}
        english = {f"{ENCODER}.name": "google-bert/bert-base-cased"}
        apart = {f"{ENCODER}.across_sentences": False}
        columns: dict[str, tuple[System, Setting]] = {
            "Random 50": (replace(RANDOM, name="random-50", overrides=narrow), "plain"),
            "Vectors 50": (
                System("vectors-50", "tony_baseline_vectors", narrow | vectors),
                "plain",
            ),
            "BERT-E": (replace(TONY, name="bert-e", overrides=english), "plain"),
            "BERT-M": (TONY, "plain"),
            "BERT-M, split first": (replace(TONY, name="apart", overrides=apart), "split"),
        }
        yield ["Corpus", *columns]
        for corpus in self._corpora([name for name in PAPER if name.startswith("eng")]):
            yield [corpus, *(self.runs.run(s, corpus, how)[2] for s, how in columns.values())]

    def _narrow_vectors(self, width: int) -> Path:
        path = self.runs.output / f"vectors-{width}"
        if not path.exists():
            nlp, source = spacy.blank("en"), spacy.load(self.vectors["eng"]).vocab.vectors
            table = principal_components(torch.from_numpy(source.data), width) * width**0.5 / 2
            nlp.vocab.vectors = Vectors(data=table.numpy())
            nlp.vocab.vectors.key2row = source.key2row
            nlp.to_disk(path)
        return path

    def transfer(self) -> Rows:
        """Each corpus's ToNy on the other corpora of its language."""
        yield ["Trained on", "Tested on", *SETTINGS]
        corpora = self._corpora(list(PAPER))
        for source in corpora:
            peers = [corpus for corpus in corpora if corpus[:3] == source[:3]]
            models = [(self.runs.train(TONY, source, each, 0), each) for each in SETTINGS]
            for target in peers if len(peers) > 1 else ():
                yield [source, target, *(self.runs.score(m, target, how)[2] for m, how in models)]


Table = StrEnum("Table", "baselines tony english transfer best connectives")


def markdown(rows: Rows) -> str:
    def cell(value: object) -> str:
        if isinstance(value, float):
            return "" if np.isnan(value) else f"{100 * value:.1f}"
        return str(value or "")

    header, *body = ("| " + " | ".join(map(cell, row)) + " |\n" for row in rows)
    return "".join([header, "|---" * (header.count("|") - 1) + "|\n", *body])


def main(
    output: Path,
    folders: Annotated[list[Path], typer.Argument(exists=True, help="With the corpora's files.")],
    tables: Annotated[list[Table] | None, typer.Option("--table", help="Default: all.")] = None,
    only: Annotated[list[str] | None, typer.Option("--corpus", help="Such as deu.rst.pcc.")] = None,
    seeds: Annotated[int, typer.Option(min=1)] = 3,
    english_vectors: str = "en_core_web_md",
    german_vectors: str = "de_core_news_md",
) -> None:
    output.mkdir(parents=True, exist_ok=True)
    vectors = {"eng": english_vectors, "deu": german_vectors}
    experiments = Experiments(Runs(tuple(folders), output), only or [], seeds, vectors)
    for table in tables or Table:
        text = markdown(getattr(experiments, table)())
        (output / f"{table}.md").write_text(text, "utf-8")
        print(f"\n{table}\n\n{text}", flush=True)


if __name__ == "__main__":
    typer.run(main)
