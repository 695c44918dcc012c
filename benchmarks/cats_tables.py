"""The CATS paper's experiments, at sizes that finish on a CPU. Finished runs are kept.

CORPORA is the folder that recipes/scripts/gather.py wrote. A set that it lacks is skipped.
"""

from pathlib import Path

import compare_topics
import spacy
import typer
from spacy.cli.train import train as spacy_train

from spacy_cats.cli.align_vectors import align_vectors
from spacy_cats.cli.calibrate import calibrate
from spacy_cats.cli.init_config import init_config

TEST_SETS = ("wiki727k-dev", "wiki50", "choi", "cities", "elements")
SHIPPED = ["en_v1", "xx"]
SYSTEMS = {
    "koshorek": ("koshorek_small", {}),
    "tlt_ts": ("cats_small", {"components.text_segmenter.model.coherence": False}),
    "cats": ("cats_small", {}),
}
N_GERMAN_DOCS = 100

app = typer.Typer(help=__doc__)


def trained(name: str, seed: int, corpora: Path, output: Path, vectors: str) -> str:
    """Each system gets the same articles and steps, and its threshold from dev data."""
    folder, dev = output / f"{name}-{seed}", corpora / "articles-dev.spacy"
    if not (folder / "model").exists():
        config, overrides = SYSTEMS[name]
        paths = {"train": corpora / "wikipedia-train", "dev": dev, "vectors": vectors}
        overrides = overrides | {f"paths.{key}": str(path) for key, path in paths.items()}
        init_config(config, folder / "config.cfg", force=True)
        spacy_train(folder / "config.cfg", folder, overrides=overrides | {"system.seed": seed})
        calibrate(str(folder / "model-last"), dev, output=folder / "model")
    return str(folder / "model")


@app.command()
def english(corpora: Path, output: Path, vectors: str = "en_core_web_lg", seeds: int = 3) -> None:
    """Table 1, with CATS tested against TLT-TS."""
    systems = [
        ",".join(trained(name, seed, corpora, output, vectors) for seed in range(count))
        for name, count in (("koshorek", 1), ("tlt_ts", seeds), ("cats", seeds))
    ]
    sets = [corpora / "test" / f"{name}.spacy" for name in TEST_SETS]
    dev = corpora / "wikipedia-dev.spacy"
    compare_topics.main(["random", "graphseg", *systems, *SHIPPED], sets, vectors, dev)
    compare_topics.main(SHIPPED, sets, koshorek=True)


@app.command()
def german(
    corpora: Path,
    output: Path,
    vectors: str = "en_core_web_lg",
    german_vectors: str = "de_core_news_lg",
) -> None:
    """Zero-shot transfer, as in Table 2."""
    articles, pairs = corpora / "other/wikipedia-de.spacy", corpora / "en-de-train.tsv"
    if missing := [path for path in (articles, pairs) if not path.exists()]:
        print(f"Skipped German: there is no {missing[0]}.")
        return
    systems = []
    for name in ("tlt_ts", "cats"):
        model = trained(name, 0, corpora, output, vectors)
        unaligned, aligned = (output / f"{name}-german-{how}" for how in ("unaligned", "aligned"))
        align_vectors(model, german_vectors, pairs, aligned, corpora / "en-de-test.tsv")
        nlp = spacy.load(aligned)
        nlp.vocab.vectors = spacy.load(german_vectors).vocab.vectors
        nlp.to_disk(unaligned)
        systems += [str(unaligned), str(aligned)]
    # GraphSeg has no English to learn from, so it is tuned on the articles that it is scored on.
    compare_topics.main(
        ["random", "graphseg", *systems, "xx"],
        [articles],
        german_vectors,
        articles,
        lang="de",
        limit=N_GERMAN_DOCS,
    )


if __name__ == "__main__":
    app()
