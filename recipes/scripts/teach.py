"""Labels text with the en_trf models' probabilities, from which the small English models learn."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Literal

import numpy as np
import spacy
import typer
from legalese import correct_numbering
from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from spacy_cats.cli.pipelines import add_missing
from spacy_cats.edus.blocks import Blocks
from spacy_cats.edus.losses import STATE_STEP
from spacy_cats.edus.pipe import EduSegmenter, Tagged
from spacy_cats.edus.plain_words import PlainWords
from spacy_cats.edus.schemes import BEGIN
from spacy_cats.files.docbins import read_docs, write_docs
from spacy_cats.text.words import Passages, Words
from spacy_cats.trees.charts import span_probabilities
from spacy_cats.trees.pipe import DiscourseParser

STATE_WIDTH = 64  # of the taggers' states, and again of the encoder's
N_SAMPLED = 20  # texts, which fix what those numbers mean


def corrected(words: Words, probabilities: np.ndarray) -> np.ndarray:
    """The teacher's EDU labels, with what the layout tells. No line of these texts is wrapped."""
    starts = np.where(words.line_ends > 0, 1, probabilities[:, BEGIN])
    correct_numbering(words, starts)
    return np.stack([1 - starts, starts], axis=1)


def tag(pipe: EduSegmenter, doc: Doc) -> None:
    ((passages, probabilities),) = pipe.predict([doc])
    if pipe.scheme.covers:
        probabilities = corrected(passages.words, probabilities)
    pipe.set_annotations([doc], [Tagged(passages, probabilities)])
    doc.spans[pipe.task].attrs["probabilities"] = probabilities.astype(np.float16)


def parse(pipe: DiscourseParser, doc: Doc) -> None:
    pipe.set_annotations([doc], found := pipe.predict([doc]))
    if len(found[0]) == 1:  # or the text was too long to be parsed as a whole
        nodes, probabilities, scores = found[0][0]
        doc.spans[pipe.task].attrs.update(
            labels=pipe.model.attrs["labels"].names,
            probabilities=probabilities.astype(np.float16),
            span_probabilities=span_probabilities(scores, len(nodes) + 1)[0].astype(np.float16),
        )


def inner_states(nlp: Language, doc: Doc) -> list[np.ndarray]:
    """Those of the two taggers, and those of their encoder."""
    texts = [Passages(words := Words(doc), [(0, len(words))])]
    (vectors, first), (_, second) = (Blocks(p.model, texts).states(0) for _, p in nlp.pipeline[:2])
    return [np.hstack([first, second]), vectors]


def reduction(sample: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """Maps states to their strongest directions in this sample, each with a variance of 1."""
    mean, deviation = sample.mean(0), sample.std(0) + 1e-3
    variances, directions = np.linalg.eigh(np.cov((sample - mean) / deviation, rowvar=False))
    matrix = (directions[:, -STATE_WIDTH:] / variances[-STATE_WIDTH:] ** 0.5).astype(np.float32)
    return lambda states: (states - mean) / deviation @ matrix


def main(
    text: Path,
    output: Path,
    tasks: list[str],
    states: bool = False,
    cache: Path | None = None,
    bf16: Literal["true", "false"] = "false",
) -> None:
    """TASKS are edus, connectives and relations, or some of them in that order.

    With --states, the EDUs also hold the first two teachers' inner states.
    """
    add_missing(nlp := spacy.blank("en"), "en_trf", tasks)
    for _, pipe in nlp.pipeline:
        pipe.speed_up(cache=cache, bf16=bf16 == "true")
    if states:
        sample = [inner_states(nlp, doc) for doc in islice(read_docs(text, nlp.vocab), N_SAMPLED)]
        reductions = [reduction(np.concatenate(each)) for each in zip(*sample, strict=True)]
    with write_docs(output) as add:
        for doc in tqdm(read_docs(text, nlp.vocab), unit=" texts"):
            if len(PlainWords(doc)) != len(Words(doc)):  # the teachers pass over markup
                continue
            for _, pipe in nlp.pipeline:
                (parse if isinstance(pipe, DiscourseParser) else tag)(pipe, doc)
            if states:
                pairs = zip(reductions, inner_states(nlp, doc), strict=True)
                steps = np.hstack([reduce(each) for reduce, each in pairs]) / STATE_STEP
                doc.spans["edus"].attrs["teacher_states"] = (
                    steps.round().clip(-127, 127).astype("i1")
                )
            add(doc)


if __name__ == "__main__":
    typer.run(main)
