"""Scores `chapters` on transcripts: one cue a line or turn, at 150 words a minute."""

from pathlib import Path

import numpy as np
import typer
from spacy.language import Language
from spacy.tokens import Doc

import spacy_cats
from spacy_cats.cli.pipelines import add_missing, load_pipeline
from spacy_cats.corpora.inputs import CorpusReader
from spacy_cats.topics.scoring import metrics

WORDS_PER_SECOND = 150 / 60


def transcript(gold: Doc, nlp: Language) -> tuple[Doc, np.ndarray]:
    """The segmented transcript, and which of its cues start a gold segment."""
    lines = list(gold.sents)
    times = np.cumsum([0, *(len(line.text.split()) for line in lines)]) / WORDS_PER_SECOND
    records = [
        {"text": s.text, "start": times[i], "end": times[i + 1]} for i, s in enumerate(lines)
    ]
    marks = np.isin([line.start for line in lines], [span.start for span in gold._.segments])
    return nlp(spacy_cats.read(records, nlp)), marks


def cuts(doc: Doc, n: int | None) -> np.ndarray:
    starts = [chapter.start for chapter in spacy_cats.chapters(doc, n=n)]
    return np.isin(doc.spans["cats_cues"].attrs["starts"], starts)


def main(corpus: list[Path], model: str = "en") -> None:
    nlp = load_pipeline(model)
    add_missing(nlp, model, ["segments"])
    docs, golds = zip(*(transcript(d, nlp) for d in CorpusReader(nlp).read(corpus)), strict=True)
    systems = {
        "chapters, number given": [cuts(d, int(g.sum())) for d, g in zip(docs, golds, strict=True)],
        "evenly spaced": list(map(metrics.evenly_spaced, golds)),
        "chapters, no number": [cuts(doc, None) for doc in docs],
        "no boundaries": list(map(metrics.no_boundaries, golds)),
    }
    for name, founds in systems.items():
        scores, count = metrics.score(golds, founds), np.mean([found.sum() for found in founds])
        print(f"{name:24} k={scores.k} Pk {scores.pk:.1%} F1 {scores.f1:.1%} segments {count:.1f}")


if __name__ == "__main__":
    typer.run(main)
