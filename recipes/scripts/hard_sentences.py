"""Picks the sentences whose connectives a rough small model is least sure of.

Most connectives are plain to see, and the teacher is slow, so its time goes to the others.
"""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import spacy
import typer

from spacy_cats.edus.pipe import Tagged
from spacy_cats.files.docbins import read_docs, write_docs
from spacy_cats.pipeline.pipe import batches
from spacy_cats.text.sentences import find_sentences

TEXT_WORDS = 700  # the sentences are joined into texts of this length


def doubted(tagged: Tagged) -> Iterator[tuple[float, int, str]]:
    """Each sentence's entropy for each word that it costs, its length and its text."""
    (words, _), chances = tagged
    doubts = -(chances * np.log(chances + 1e-9)).sum(1)
    for start, end in pairwise([*find_sentences(words), len(words)]):
        yield doubts[start:end].sum() / (end - start + 5), end - start, words.join(start, end)


def main(text: Path, scout: Path, output: Path, share: float = 0.07) -> None:
    """SCOUT is a pipeline for connectives. --share is that of TEXT's words which is kept."""
    nlp, found = spacy.load(scout), {}
    for docs in batches(read_docs(text, nlp.vocab), 128):
        for tagged in nlp.pipeline[0][1].predict(docs):
            found |= {sentence: (doubt, size) for doubt, size, sentence in doubted(tagged)}
    sentences, (doubts, sizes) = list(found), np.array(list(found.values())).T
    order = np.argsort(-doubts)
    kept = np.sort(order[sizes[order].cumsum() <= share * sizes.sum()])
    texts = sizes[kept].cumsum() // TEXT_WORDS
    with write_docs(output) as add:
        for part in np.split(kept, np.flatnonzero(np.diff(texts)) + 1):
            add(nlp.make_doc(" ".join(sentences[i] for i in part)))


if __name__ == "__main__":
    typer.run(main)
