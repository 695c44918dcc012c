"""Prints how well the small English models agree with the large ones, on unlabelled text."""

from collections.abc import Iterator
from pathlib import Path

import spacy
import typer
from spacy.language import Language
from spacy.training import Example

from spacy_cats.cli.pipelines import add_missing
from spacy_cats.text.words import Words
from spacy_cats.training.corpora.inputs import read_corpus

SCORES = {"edus": "spans_edus_f", "relations": "relations_full_f"}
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
    add_missing(small, "en", SCORES)
    add_missing(large, "en_trf", SCORES)
    for path in sorted(folder.glob("*")):
        examples = [Example(small.make_doc(t), large(t)) for t in first_words(path, small)]
        scores, name = small.evaluate(examples), path.name.partition(".")[0]
        for task, key in SCORES.items():
            print(f"{task}, en against en_trf on {name}: F1 {100 * scores[key]:.1f}")


if __name__ == "__main__":
    typer.run(main)
