"""Scores `chapters` on transcripts: one cue a line or turn, at 150 words a minute."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer
from spacy.language import Language
from spacy.tokens import Doc

import spacy_cats
from spacy_cats.cli.pipelines import add_missing, load_pipeline
from spacy_cats.training.corpora.inputs import CorpusReader
from spacy_cats.training.scoring import metrics

WORDS_PER_SECOND = 150 / 60


class Transcript(NamedTuple):
    doc: Doc
    starts: np.ndarray  # of each line, in seconds. A line with no speech gives no cue
    gold: np.ndarray  # which lines start a true segment

    def cuts(self, n: int | None) -> np.ndarray:
        found = spacy_cats.chapters(self.doc, n=n)
        return np.isin(self.starts, [0, *(chapter.start for chapter in found[1:])])


def transcript(gold: Doc, nlp: Language) -> Transcript:
    lines = list(gold.sents)
    times = np.cumsum([0, *(len(line.text.split()) for line in lines)]) / WORDS_PER_SECOND
    records = [
        {"text": s.text, "start": times[i], "end": times[i + 1]} for i, s in enumerate(lines)
    ]
    marks = np.isin([line.start for line in lines], [span.start for span in gold._.segments])
    return Transcript(nlp(spacy_cats.read(records, nlp)), times[:-1], marks)


def main(corpus: list[Path], model: str = "en") -> None:
    nlp = load_pipeline(model)
    add_missing(nlp, model, ["segments"])
    talks = [transcript(doc, nlp) for doc in CorpusReader(nlp).read(corpus)]
    golds = [talk.gold for talk in talks]
    systems = {
        "chapters, number given": [talk.cuts(int(talk.gold.sum())) for talk in talks],
        "evenly spaced": list(map(metrics.evenly_spaced, golds)),
        "chapters, no number": [talk.cuts(None) for talk in talks],
        "no boundaries": list(map(metrics.no_boundaries, golds)),
    }
    for name, founds in systems.items():
        scores, count = metrics.score(golds, founds), np.mean([found.sum() for found in founds])
        print(f"{name:24} k={scores.k} Pk {scores.pk:.1%} F1 {scores.f1:.1%} segments {count:.1f}")


if __name__ == "__main__":
    typer.run(main)
