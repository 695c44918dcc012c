"""Labels text with a teacher's probabilities, from which the small EDU models learn."""

from pathlib import Path

import spacy
import typer
from spacy.vocab import Vocab

from spacy_cats.core.docbins import read_docs, write_docs
from spacy_cats.core.pipe import batches


def main(
    text: Path, output: Path, teachers: list[Path], cache: Path | None = None, bf16: bool = False
) -> None:
    """TEACHERS are trained pipelines, one for each task."""
    pipes = [spacy.load(path).get_pipe("edu_segmenter") for path in teachers]
    for pipe in pipes:
        pipe.speed_up(cache=cache, bf16=bf16)
    with write_docs(output) as add:
        for docs in batches(read_docs(text, Vocab()), 128):
            for pipe in pipes:
                predictions = pipe.predict(docs)
                pipe.set_annotations(docs, predictions)
                for doc, (_, probabilities) in zip(docs, predictions, strict=True):
                    doc.spans[pipe.spans_key].attrs["probabilities"] = probabilities.astype("f2")
            for doc in docs:
                add(doc)


if __name__ == "__main__":
    typer.run(main)
