"""Prints how well the small EDU model agrees with the large one, on text that has no labels."""

from collections.abc import Iterator
from pathlib import Path

import spacy
import typer
from spacy.language import Language
from spacy.training import Example

from spacy_cats.text.words import Words
from spacy_cats.training.corpora.inputs import read_corpus

N_WORDS = 5000  # of each file, as spaces part them


def first_words(path: Path, nlp: Language) -> Iterator[str]:
    """The texts of the first documents, the last of them cut short."""
    left = N_WORDS
    for doc in read_corpus(path, nlp):
        words = Words(doc)
        starts = [0, *words.start_chars[words.spaced], None]
        yield doc.text[: starts[min(left, len(starts) - 1)]]
        if (left := left - len(starts) + 1) <= 0:
            return


def main(folder: Path) -> None:
    """FOLDER, if it exists, has a corpus file for each kind of text."""
    small, large = spacy.blank("en"), spacy.blank("en")
    small.add_pipe("edu_segmenter", config={"pretrained": "en"})
    large.add_pipe("edu_segmenter", config={"pretrained": "en_trf"})
    for path in sorted(folder.glob("*")):
        examples = [Example(small.make_doc(t), large(t)) for t in first_words(path, small)]
        score = small.evaluate(examples)["spans_edus_f"]
        print(f"EDUs, en against en_trf on {path.name.partition('.')[0]}: F1 {100 * score:.1f}")


if __name__ == "__main__":
    typer.run(main)
