"""The xx topic model's share of the data: as much as there is time to encode."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import spacy
from spacy.tokens import Doc

from spacy_cats.core.formats.docbins import read_docs, write_docs
from spacy_cats.topics.training.rebuild import put_together, take_apart

MAX_TOKENS = 1500  # short articles hold the most boundaries for the time that they take
N_ARTICLES, N_DEV_ARTICLES, N_PASSAGES, N_SENTENCES = 1500, 150, 2, 7


def write_excerpts(folder: Path) -> None:
    vocab = spacy.blank("en").vocab

    def write(name: str, docs: Iterable[Doc]) -> None:
        with write_docs(folder / name) as add:
            for doc in docs:
                add(doc)

    def openings(doc: Doc) -> Doc:
        segments = take_apart(doc, list(doc.spans["segments"]))
        middle = segments[len(segments) // 2 :][:N_PASSAGES]
        excerpt = put_together(vocab, [each[:N_SENTENCES] for each in middle], paragraphs=True)
        excerpt.user_data = doc.user_data
        return excerpt

    articles = read_docs(folder / "wikipedia-train", vocab)
    write("articles-xx", islice((a for a in articles if len(a) <= MAX_TOKENS), N_ARTICLES))
    dev = read_docs(folder / "wikipedia-dev.spacy", vocab)
    write("articles-dev.spacy", islice(dev, N_DEV_ARTICLES))
    write("passages.spacy", map(openings, read_docs(folder / "varied", vocab)))
