"""Lets a trained tagger label running text that has a sentence a line."""

from pathlib import Path

import spacy
import typer
from spacy.util import minibatch

from spacy_cats.files.docbins import write_docs

N_LINES = 12  # of each document


def main(pipeline: Path, text: Path, output: Path) -> None:
    lines = filter(str.strip, text.read_text("utf-8").splitlines())
    texts = (" ".join(" ".join(batch).split()) for batch in minibatch(lines, N_LINES))
    with write_docs(output) as add:
        for doc in spacy.load(pipeline).pipe(texts):
            add(doc)


if __name__ == "__main__":
    typer.run(main)
