"""Adds the Wikipedias in other languages to the mixture, and makes a dev set of them."""

import random
from itertools import islice
from pathlib import Path

import spacy
import typer
from gather_sections import dev_documents

from spacy_cats.files.docbins import write_docs
from spacy_cats.training.corpora.inputs import read_corpus
from spacy_cats.training.rebuild import take_apart
from spacy_cats.training.stitcher import Stitcher

N_STITCHED = 2500  # articles of a language, at most, whose passages are stitched


def stitch(articles: Path, output: Path) -> None:
    """Texts of unrelated passages in one language. Those stitched in training mix languages."""
    stitcher, rng = Stitcher(2.0, 1.0, 0.0, 1.0), random.Random(0)
    with write_docs(output) as add:
        for doc in islice(read_corpus(articles, spacy.blank("xx")), N_STITCHED):
            for text in stitcher.after(doc, take_apart(doc, list(doc.spans["segments"])), rng):
                add(text)


def main(sections: Path, corpus: Path) -> None:
    """SECTIONS has train-languages and dev-languages, with a file for each language."""
    if not (paths := sorted(sections.glob("train-languages/*"))):
        raise SystemExit(f"{sections} has no folder named train-languages. Set vars.sections.")
    stitch(corpus / "mixture/wikipedia", corpus / "mixture/stitched-en")
    with write_docs(corpus / "languages-dev.spacy") as add_dev:
        for path in paths:
            nlp = spacy.blank(path.name.partition(".")[0])
            with write_docs(articles := corpus / "mixture" / f"wikipedia-{nlp.lang}") as add:
                for doc in read_corpus(path, nlp):
                    add(doc)
            stitch(articles, corpus / "mixture" / f"stitched-{nlp.lang}")
            for doc in dev_documents([sections / "dev-languages" / path.name], nlp):
                add_dev(doc)


if __name__ == "__main__":
    typer.run(main)
