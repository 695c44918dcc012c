"""GraphSeg on Choi's corpus as its authors ran it: each subset apart, with its true minimum size.

A subset's threshold is chosen on every tenth of its documents, and those are not scored.
FOLDERS are searched for the corpus's own files, since their folders name the subsets.
"""

from collections import defaultdict
from pathlib import Path

import graphseg
import numpy as np
import spacy
import typer
from compare_topics import gold_docs
from spacy.language import Language

from spacy_cats.training.corpora.inputs import CorpusReader
from spacy_cats.training.scoring import metrics
from spacy_cats.training.scoring.evaluation import Protocol

TUNE_EVERY = 10


def find_subsets(folders: list[Path]) -> dict[str, list[Path]]:
    """The files of each range of segment sizes, such as 3-11. Copies count once."""
    found = (path for folder in folders for path in sorted(folder.rglob("choi/*/*-*/*.ref")))
    subsets = defaultdict(list)
    for path in {path.parts[-3:]: path for path in found}.values():
        subsets[path.parent.name].append(path)
    return subsets


def run_subset(
    name: str, paths: list[Path], nlp: Language, measure: graphseg.Measure
) -> tuple[list, list]:
    """The gold and the found boundaries of the documents that were not tuned on."""
    docs, golds = gold_docs(lambda nlp: CorpusReader(nlp).read(paths), Protocol(), nlp)
    matrices, min_size = graphseg.relatedness(docs, nlp, measure), int(name.partition("-")[0])
    best = graphseg.tune(matrices[::TUNE_EVERY], golds[::TUNE_EVERY], [min_size], "koshorek")
    del matrices[::TUNE_EVERY], golds[::TUNE_EVERY]
    return golds, [graphseg.segment(matrix, *best) for matrix in matrices]


def report(name: str, golds: list[np.ndarray], cuts: list[np.ndarray]) -> None:
    pk = metrics.score(golds, cuts, convention="koshorek").pk
    print(f"{name}: {len(golds)} documents, Pk {100 * pk:.1f}", flush=True)


def main(folders: list[Path], vectors: str = "en_core_web_lg") -> None:
    if not (subsets := find_subsets(folders)):
        print("Skipped GraphSeg on Choi: these folders hold none named choi.")
        return
    nlp = spacy.load(vectors)
    for measure in (graphseg.SHARPENED, graphseg.PLAIN):
        print(f"\n{measure}")
        all_golds, all_cuts = [], []
        for name, paths in subsets.items():
            golds, cuts = run_subset(name, paths, nlp, measure)
            report(name, golds, cuts)
            all_golds += golds
            all_cuts += cuts
        report("all", all_golds, all_cuts)


if __name__ == "__main__":
    typer.run(main)
