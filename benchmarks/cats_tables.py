"""The CATS paper's experiments, at sizes that finish on a CPU. Finished runs are kept.

CORPORA is the folder that the recipes `gather` and `gather-sections` wrote, and SECTIONS the
folder that the second read. A test set that is missing is skipped.
"""

from pathlib import Path
from typing import Literal

import compare_topics
import graphseg
import numpy as np
import spacy
import typer
from cats_curve import draw_curve
from cats_runs import Runs
from cats_scoring import ScoredSet
from significance import seeds_p_value
from spacy.language import Language

from spacy_cats.cli.align_vectors import align_vectors
from spacy_cats.training.scoring import metrics

TEST_SETS = ("wiki727k-dev", "wiki50", "choi", "cities", "elements")
SEED_SETS = ("wiki727k-dev", "choi")
# Whether coherence is learnt as early if one of our changes is undone.
ABLATIONS, ABLATION_STEPS = ("cats", "cats_wide_margin", "cats_absolute"), 300
N_GERMAN_DOCS = 100
SECTIONS = Path("assets/sections")

app = typer.Typer(help=__doc__)


def read_sets(
    corpora: Path, names: tuple[str, ...], nlp: Language, convention: metrics.Convention
) -> list[ScoredSet]:
    paths = [corpora / "test" / f"{name}.spacy" for name in names]
    for path in (path for path in paths if not path.exists()):
        print(f"Skipped {path.stem}: there is no {path}.")
    return [ScoredSet(path, nlp, convention) for path in paths if path.exists()]


def print_row(name: str, pks: list[float]) -> None:
    print(name, *(f"{pk:.1f}" for pk in pks), sep=" | ", flush=True)


def print_baselines(dev: ScoredSet, sets: list[ScoredSet], nlp: Language) -> None:
    print("\nPk", *(each.name for each in sets), sep=" | ")
    print_row("no boundaries", [s.pk(list(map(metrics.no_boundaries, s.golds))) for s in sets])
    print_row("RANDOM", [s.pk(compare_topics.random_cuts(s.golds)) for s in sets])
    matrices = graphseg.relatedness(dev.docs, nlp)
    best = graphseg.tune(matrices, dev.golds, graphseg.MIN_SIZES, dev.convention)
    cuts = ([graphseg.segment(m, *best) for m in graphseg.relatedness(s.docs, nlp)] for s in sets)
    print_row(f"GraphSeg {best}", [s.pk(each) for s, each in zip(sets, cuts, strict=True)])


def print_main_table(runs: Runs, dev: ScoredSet, sets: list[ScoredSet]) -> None:
    """Table 1, and the curve on the first of the sets."""
    curves = {}
    for name in ("koshorek", "tlt_ts", "cats"):
        checkpoints = runs.checkpoints(name)
        last, threshold = checkpoints[-1], dev.best_threshold(checkpoints[-1])
        title = f"{name}, {last.n_documents} articles, threshold {threshold}"
        print_row(title, [each.pk(each.cuts(last, threshold)) for each in sets])
        if name != "koshorek":
            curves[name] = {c.n_documents: sets[0].tuned_pk(c, dev) for c in checkpoints}
    print(f"A true snippet wins {dev.true_wins(last):.1%} of the dev pairs.\nThe curves: {curves}")
    no_boundaries = sets[0].pk(list(map(metrics.no_boundaries, sets[0].golds)))
    draw_curve(curves, no_boundaries, runs.output / "curve.png")


def print_seeds(
    runs: Runs, names: tuple[str, str], steps: int, seeds: int, dev: ScoredSet, test: ScoredSet
) -> None:
    print(f"\n{test.name}, {test.convention}, {steps} steps")
    found = []
    for name in names:
        lasts = [runs.checkpoints(name, steps=steps, seed=seed)[-1] for seed in range(seeds)]
        found.append([test.tuned_pk(last, dev) for last in lasts])
        print_row(f"{name}, {np.mean([last.n_documents for last in lasts]):.0f} texts", found[-1])
    if seeds > 1:
        print(f"p over seeds {seeds_p_value(*found):.2f}")


@app.command()
def english(
    corpora: Path,
    output: Path,
    vectors: str = "en_core_web_lg",
    seeds: int = 3,
    sections: Path = SECTIONS,
    bf16: Literal["true", "false"] = "false",
) -> None:
    """Table 1, the learning curves, and coherence on and off under several seeds."""
    nlp = spacy.load(vectors)
    runs, dev_path = Runs(corpora, output, nlp.vocab, bf16 == "true"), sections / "dev-wikipedia"
    dev = ScoredSet(dev_path, nlp, "koshorek")
    if sets := read_sets(corpora, TEST_SETS, nlp, "koshorek"):
        print_baselines(dev, sets, nlp)
        print_main_table(runs, dev, sets)
    for name in ABLATIONS:
        last = runs.checkpoints(name, steps=ABLATION_STEPS)[-1]
        print(f"{name}, {ABLATION_STEPS} steps: a true snippet wins {dev.true_wins(last):.1%}")
    for test in read_sets(corpora, SEED_SETS, nlp, "koshorek"):
        print_seeds(runs, ("tlt_ts", "cats"), ABLATION_STEPS, seeds, dev, test)


@app.command()
def german(
    corpora: Path,
    output: Path,
    vectors: str = "en_core_web_lg",
    german_vectors: str = "de_core_news_lg",
    sections: Path = SECTIONS,
    bf16: Literal["true", "false"] = "false",
) -> None:
    """Zero-shot transfer, as in Table 2. The thresholds are the English ones."""
    articles, pairs = corpora / "other/wikipedia-de.spacy", corpora / "en-de-train.tsv"
    if missing := [path for path in (articles, pairs) if not path.exists()]:
        print(f"Skipped German: there is no {missing[0]}.")
        return
    nlp, foreign = spacy.load(vectors), spacy.load(german_vectors)
    runs = Runs(corpora, output, nlp.vocab, bf16 == "true")
    dev = ScoredSet(sections / "dev-wikipedia", nlp, "koshorek")
    models = {name: runs.checkpoints(name)[-1] for name in ("tlt_ts", "cats")}
    models["cats"].load(nlp.vocab).to_disk(whole := output / "english")
    align_vectors(str(whole), german_vectors, pairs, output / "german", corpora / "en-de-test.tsv")
    first, later = slice(N_GERMAN_DOCS), slice(N_GERMAN_DOCS, N_GERMAN_DOCS + 30)
    sets = [
        ScoredSet(articles, each, "koshorek", part=first, name=name)
        for name, each in (("unaligned", foreign), ("aligned", spacy.load(output / "german")))
    ]
    # GraphSeg's threshold depends on the vectors, so it is tuned on other German articles.
    if (tuning := ScoredSet(articles, foreign, "koshorek", part=later)).docs:
        print_baselines(tuning, sets[:1], foreign)
    else:
        print(f"Skipped the baselines: {articles} must have over {N_GERMAN_DOCS} articles.")
    print("\nPk", *(each.name for each in sets), sep=" | ")
    for name, model in models.items():
        print_row(name, [each.tuned_pk(model, dev) for each in sets])
    print("\nF1", *(each.name for each in sets), sep=" | ")
    for name, model in models.items():
        print_row(name, [each.f1(each.cuts(model, dev.best_threshold(model))) for each in sets])


if __name__ == "__main__":
    app()
