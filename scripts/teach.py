"""Labels text with a teacher's probabilities, from which the small EDU models learn."""

from pathlib import Path
from typing import Literal

import numpy as np
import spacy
import typer
from spacy.vocab import Vocab

from spacy_cats.core.docbins import read_docs, write_docs
from spacy_cats.core.pipe import batches


def main(
    text: Path,
    output: Path,
    teachers: list[Path],
    cache: Path | None = None,
    bf16: Literal["true", "false"] = "false",
) -> None:
    """TEACHERS are trained pipelines. Those of one task are averaged."""
    pipes = [spacy.load(path).get_pipe("edu_segmenter") for path in teachers]
    for pipe in pipes:
        pipe.speed_up(cache=cache, bf16=bf16 == "true")
    with write_docs(output) as add:
        for docs in batches(read_docs(text, Vocab()), 128):
            for task, last in {pipe.task: pipe for pipe in pipes}.items():
                opinions = [pipe.predict(docs) for pipe in pipes if pipe.task == task]
                for doc, each in zip(docs, zip(*opinions, strict=True), strict=True):
                    mean = np.mean([tagged.probabilities for tagged in each], axis=0)
                    last.set_annotations([doc], [each[0]._replace(probabilities=mean)])
                    doc.spans[task].attrs["probabilities"] = mean.astype(np.float16)
            for doc in docs:
                add(doc)


if __name__ == "__main__":
    typer.run(main)
