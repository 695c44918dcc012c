"""Scores topic systems side by side, and tests each against the one before it.

A SYSTEM is `random`, `graphseg`, a shipped model or a trained pipeline. Pipelines joined
by commas are seeds of one system: a document's Pk is then their mean. `p` asks whether other
documents would part these runs too, and `p over seeds` whether other seeds would.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Annotated

import graphseg
import numpy as np
import spacy
import typer
from significance import document_pks, p_value, seeds_p_value
from spacy.language import Language
from spacy.tokens import Doc

from spacy_cats.cli.pipelines import add_missing, load_pipeline, own_pipes
from spacy_cats.topics.gold import read_gold
from spacy_cats.training.corpora.inputs import read_corpus
from spacy_cats.training.scoring import metrics
from spacy_cats.training.scoring.evaluation import Protocol, Trial, references
from spacy_cats.training.scoring.topics import segmentations

Corpus = Callable[[Language], Iterable[Doc]]
System = Callable[[Corpus, Protocol], tuple[list[np.ndarray], list[np.ndarray]]]
N_TUNING_DOCS = 100


def first_docs(path: Path, limit: int | None) -> Corpus:
    return lambda nlp: islice(read_corpus(path, nlp), limit)


def gold_docs(
    corpus: Corpus, protocol: Protocol, nlp: Language
) -> tuple[list[Doc], list[np.ndarray]]:
    docs = list(references(corpus(nlp), protocol, "segments", "segments"))
    return docs, [read_gold(doc, doc.spans["segments"]).boundaries for doc in docs]


def random_cuts(golds: list[np.ndarray]) -> list[np.ndarray]:
    """Each sentence starts a segment with the chance that any does in the gold data."""
    rng, share = np.random.default_rng(0), np.concatenate(golds).mean()
    return [rng.random(len(gold)) < share for gold in golds]


def at_random(lang: str, corpus: Corpus, protocol: Protocol) -> tuple[list, list]:
    _, golds = gold_docs(corpus, protocol, spacy.blank(lang))
    return golds, random_cuts(golds)


def tuned_graphseg(vectors: str, dev: Path, protocol: Protocol) -> System:
    nlp = spacy.load(vectors)
    docs, golds = gold_docs(first_docs(dev, N_TUNING_DOCS), protocol, nlp)
    matrices = graphseg.relatedness(docs, nlp)
    best = graphseg.tune(matrices, golds, graphseg.MIN_SIZES, protocol.convention)
    typer.echo(f"GraphSeg: threshold {best[0]:.2f}, at least {best[1]} sentences", err=True)

    def run(corpus: Corpus, protocol: Protocol) -> tuple[list, list]:
        docs, golds = gold_docs(corpus, protocol, nlp)
        return golds, [graphseg.segment(each, *best) for each in graphseg.relatedness(docs, nlp)]

    return run


def trained(model: str, lang: str) -> System:
    nlp = load_pipeline(model, lang)
    add_missing(nlp, model, ["segments"])
    name, pipe = next(iter(own_pipes(nlp, "segments").items()))

    def run(corpus: Corpus, protocol: Protocol) -> tuple[list, list]:
        trial = Trial(nlp, name, corpus(nlp), protocol)
        return segmentations(trial.examples, pipe.spans_key)

    return run


def main(
    systems: list[str],
    corpora: Annotated[list[Path], typer.Option("--corpus", help="May be given several times.")],
    vectors: Annotated[str, typer.Option(help="GraphSeg's pipeline.")] = "en_core_web_lg",
    dev: Annotated[Path | None, typer.Option(help="GraphSeg is tuned on this corpus.")] = None,
    koshorek: Annotated[bool, typer.Option(help="Score by Koshorek's convention.")] = False,
    lang: str = "en",
    limit: Annotated[int | None, typer.Option(help="Score the first documents only.")] = None,
) -> None:
    if "graphseg" in systems and not dev:
        raise typer.BadParameter("graphseg needs --dev, to choose its two settings.")

    @cache
    def load(name: str) -> System:
        if name == "random":
            return partial(at_random, lang)
        return tuned_graphseg(vectors, dev, protocol) if name == "graphseg" else trained(name, lang)

    protocol = Protocol(convention="koshorek" if koshorek else "ours")
    for corpus in corpora:
        if not corpus.exists():
            print(f"\nSkipped {corpus.stem}: there is no {corpus}.")
            continue
        print(f"\n{corpus.stem}, {protocol.convention}")
        docs, before, seeds_before = first_docs(corpus, limit), None, []
        for system in systems:
            runs = [load(name)(docs, protocol) for name in system.split(",")]
            scores = [metrics.score(*run, convention=protocol.convention) for run in runs]
            each = np.mean([document_pks(*run) for run in runs], axis=0)
            test = "" if before is None or koshorek else f"  p {p_value(before, each):.4f}"
            seeds = [score.pk for score in scores]
            if min(len(seeds), len(seeds_before)) > 1:
                test += f"  p over seeds {seeds_p_value(seeds_before, seeds):.2f}"
            pks = " ".join(f"{100 * pk:.1f}" for pk in seeds)
            f1 = 100 * np.mean([score.f1 for score in scores])
            print(f"k {scores[0].k}  Pk {pks}  F1 {f1:.1f}{test}  {system}", flush=True)
            before, seeds_before = each, seeds


if __name__ == "__main__":
    typer.run(main)
