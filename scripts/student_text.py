"""Chooses the unlabelled text from which the small EDU models learn."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

import spacy
import typer
from spacy.vocab import Vocab

from spacy_cats.core.docbins import read_docs, write_docs

MAX_WORDS = 600  # of one text
NOISE = re.compile(r"\{\w+\}")  # QMSum's {vocalsound} and the like


def sample(path: Path, n_words: int, rng: random.Random) -> Iterator[str]:
    """Segments, or whole documents where there are none, up to `n_words` in all."""
    texts, size = [], 0
    for doc in read_docs(path, Vocab(), rng):
        for span in doc.spans.get("segments", [doc[:]]):
            texts.append(NOISE.sub("", span[: 3 * MAX_WORDS].text).split())
            size += len(texts[-1])
        if size > 3 * n_words:
            break
    rng.shuffle(texts)
    for words in texts:
        if n_words > 0 and len(words) > 30:
            n_words -= len(words)
            for first in range(0, len(words), MAX_WORDS):
                yield " ".join(words[first : first + MAX_WORDS])


def main(output: Path, sources: list[str]) -> None:
    """Each of SOURCES is CORPUS=WORDS."""
    rng, nlp = random.Random(0), spacy.blank("en")
    pairs = [source.rsplit("=", 1) for source in sources]
    texts = [text for path, n_words in pairs for text in sample(Path(path), int(n_words), rng)]
    rng.shuffle(texts)
    with write_docs(output) as add:
        for text in texts:
            chance = rng.random()
            if chance < 0.05:
                text = text.lower()
            if chance < 0.02:
                text = re.sub(r"[.,;:!?\"]+(?= |$)", "", text)
            add(nlp(" ".join(text.split())))


if __name__ == "__main__":
    typer.run(main)
