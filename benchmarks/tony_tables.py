"""The ToNy paper's experiments, and our best config on the same corpora.

Each table is written as Markdown into OUTPUT. Corpora that are missing or masked are skipped.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from tony_paper import CONNECTIVE_CORPORA, EDU_CORPORA, PUBLISHED, TABLE_5
from tony_runs import PIPE, Runs, Scores, Setting, System

SETTINGS: tuple[Setting, ...] = ("plain", "treebank")
ENCODER = f"{PIPE}.model.tok2vec"
TONY, BEST = System("tony", "tony"), System("best", "tony_best")
RANDOM = System("random", "tony_baseline")
# Public corpora of later shared tasks, which stand in for the paper's licensed ones.
LATER_CONNECTIVES, LATER_ENGLISH = ["eng.pdtb.gum", "ita.pdtb.luna"], ["eng.dep.scidtb"]

Rows = Iterator[list[str]]  # the first is the header


def figures(values: Sequence[float] | np.ndarray) -> str:
    return " / ".join(f"{value:.1f}" for value in values)


def summary(runs: Sequence[Scores] | np.ndarray, *, f1_only: bool = False) -> str:
    """The seeds' mean scores, and the standard deviation of their F1."""
    scores = 100 * np.array(runs)[:, 2 if f1_only else 0 :]
    spread = f" ± {scores[:, -1].std(ddof=1):.1f}" if len(scores) > 1 else ""
    return figures(scores.mean(0)) + spread


class Experiments:
    """Each public method makes one table."""

    def __init__(self, runs: Runs, only: list[str], seeds: int, vectors: dict[str, str]) -> None:
        self.runs, self.only, self.seeds, self.sources = runs, only, range(seeds), vectors

    def _corpora(self, names: list[str]) -> list[str]:
        wanted = [name for name in names if not self.only or name in self.only]
        return [name for name in wanted if self.runs.has(name)]

    def _seeded(self, system: System, corpus: str, setting: Setting) -> list[Scores]:
        return [self.runs.run(system, corpus, setting, seed) for seed in self.seeds]

    def _beside_paper(
        self,
        theirs: str,
        ours: Callable[[str, Setting], list[Scores]],
        corpora: list[str],
        settings: Sequence[Setting] = SETTINGS,
    ) -> Rows:
        columns = [["Corpus", *corpora, "mean"]]
        for setting in settings if corpora else ():
            scores = [ours(corpus, setting) for corpus in corpora]
            columns.append([setting, *map(summary, [*scores, np.mean(scores, 0)])])
            published = [PUBLISHED.get((theirs, setting, corpus), ()) for corpus in corpora]
            if any(published):
                mean = np.mean(published, 0) if all(published) else ()
                columns.append(["paper", *map(figures, [*published, mean])])
        return map(list, zip(*columns, strict=True))

    def _pretrained(self, corpus: str, width: int) -> System:
        vectors = self.runs.vectors(self.sources[corpus[:3]], corpus, width)
        overrides = {"paths.vectors": str(vectors), f"{ENCODER}.width": width}
        return System(vectors.parent.name, "tony_baseline_vectors", overrides)

    def rule(self) -> Rows:
        """Table 2: each sentence starts a unit."""
        return self._beside_paper(
            "rule",
            lambda corpus, setting: [self.runs.sentence_starts(corpus, setting)],
            self._corpora(EDU_CORPORA),
            ("split", "treebank"),
        )

    def random(self) -> Rows:
        """Table 2: the BiLSTM on random vectors."""
        return self._beside_paper(
            "random", lambda *run: self._seeded(RANDOM, *run), self._corpora(EDU_CORPORA)
        )

    def vectors(self) -> Rows:
        """Table 2: the BiLSTM on pretrained vectors."""
        return self._beside_paper(
            "vectors",
            lambda corpus, setting: self._seeded(self._pretrained(corpus, 300), corpus, setting),
            self._corpora([corpus for corpus in EDU_CORPORA if corpus[:3] in self.sources]),
            ("plain", "split", "treebank"),
        )

    def _tony(self, corpora: list[str]) -> Rows:
        return self._beside_paper(
            "tony", lambda *run: self._seeded(TONY, *run), self._corpora(corpora)
        )

    def tony(self) -> Rows:
        """Table 4."""
        return self._tony(EDU_CORPORA)

    def connectives(self) -> Rows:
        """Table 3."""
        return self._tony(LATER_CONNECTIVES + CONNECTIVE_CORPORA)

    def best(self) -> Rows:
        """Trains on all corpora, and goes on from there on each."""
        pooled = tuple(filter(self.runs.has, EDU_CORPORA))

        def tuned(corpus: str, setting: Setting, seed: int) -> Scores:
            pool = self.runs.pool(pooled)
            start = self.runs.train(BEST, pool, "plain", seed) / "edu_segmenter"
            rate = "training.optimizer.learn_rate.initial_rate"
            overrides = {"paths.start": str(start), "training.max_steps": 120, rate: 0.0007}
            system = System(f"tuned-{pool}", BEST.config, overrides)
            return self.runs.run(system, corpus, setting, seed)

        return self._beside_paper(
            "tony",
            lambda *run: [tuned(*run, seed) for seed in self.seeds],
            self._corpora(EDU_CORPORA),
        )

    def english(self) -> Rows:
        """Table 5. The paper's BERT read predicted sentences, and its ELMo whole documents."""
        narrow = replace(RANDOM, name="random-50", overrides={f"{ENCODER}.width": 50})
        english = {f"{ENCODER}.name": "google-bert/bert-base-cased"}
        apart = {f"{ENCODER}.across_sentences": False}
        yield ["Corpus", "System", "F1", "paper"]
        for corpus in self._corpora(list(TABLE_5)):
            systems: dict[str, tuple[System, Setting]] = {
                "50 random": (narrow, "plain"),
                "50 pretrained": (self._pretrained(corpus, 50), "plain"),
                "BERT-E, split": (replace(TONY, name="bert-e", overrides=english | apart), "split"),
                "BERT-M, split": (replace(TONY, name="apart", overrides=apart), "split"),
                "BERT-M, windows": (TONY, "plain"),
            }
            for (name, (system, setting)), f1 in zip(systems.items(), TABLE_5[corpus], strict=True):
                ours = summary(self._seeded(system, corpus, setting), f1_only=True)
                yield [corpus, name, ours, figures([f1]) + " (ELMo)" * (system is TONY)]

    def transfer(self) -> Rows:
        """Each corpus's ToNy on all corpora of its language."""

        def across(source: str, target: str, setting: Setting) -> str:
            models = [self.runs.train(TONY, source, setting, seed) for seed in self.seeds]
            return summary([self.runs.score(m, target, setting) for m in models], f1_only=True)

        yield ["Trained on", "Tested on", *SETTINGS]
        corpora = self._corpora(sorted(EDU_CORPORA + LATER_ENGLISH))
        for source in corpora:
            peers = [corpus for corpus in corpora if corpus[:3] == source[:3]]
            for target in peers if len(peers) > 1 else ():
                yield [source, target, *(across(source, target, each) for each in SETTINGS)]


Table = StrEnum("Table", "rule random vectors tony connectives english transfer best")


def markdown(rows: Rows) -> str:
    header, *body = rows
    lines = ["| " + " | ".join(row) + " |\n" for row in (header, *body)]
    return "".join([lines[0], "|---" * len(header) + "|\n", *lines[1:]])


def main(
    output: Path,
    folders: Annotated[list[Path], typer.Argument(exists=True, help="With the corpora's files.")],
    tables: Annotated[list[Table] | None, typer.Option("--table", help="Default: all.")] = None,
    only: Annotated[list[str] | None, typer.Option("--corpus", help="Such as deu.rst.pcc.")] = None,
    seeds: Annotated[int, typer.Option(min=1)] = 3,
    english_vectors: str = "en_core_web_lg",
    german_vectors: str = "de_core_news_lg",
) -> None:
    known = EDU_CORPORA + CONNECTIVE_CORPORA + LATER_CONNECTIVES + LATER_ENGLISH
    if unknown := set(only or ()) - set(known):
        raise typer.BadParameter(f"No table has {min(unknown)}. Choose from {', '.join(known)}.")
    output.mkdir(parents=True, exist_ok=True)
    vectors = {"eng": english_vectors, "deu": german_vectors}
    experiments = Experiments(Runs(tuple(folders), output), only or [], seeds, vectors)
    for table in tables or Table:
        text = markdown(getattr(experiments, table)())
        (output / f"{table}.md").write_text(text, "utf-8")
        print(f"\n{table}\n\n{text}", flush=True)


if __name__ == "__main__":
    typer.run(main)
