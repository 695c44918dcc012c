"""Labels text with the teachers' probabilities and states, for the small EDU models."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

import numpy as np
import spacy
import torch
import typer
from legalese import correct_numbering
from spacy.tokens import Doc
from tqdm import tqdm

from spacy_cats.edus.frozen_encoder import Reading
from spacy_cats.edus.losses import HINT_STEP
from spacy_cats.edus.network import N_LABELS
from spacy_cats.edus.pipe import EduSegmenter, Tagged
from spacy_cats.edus.schemes import BEGIN
from spacy_cats.files.docbins import read_docs, write_docs
from spacy_cats.ml.torch_layer import shim_of
from spacy_cats.ml.windows import Windowing
from spacy_cats.pipeline.pipe import batches
from spacy_cats.text.words import Passages, Words

HINT_WIDTH = 64  # of the heads' states, and again of the encoder's
WINDOW = Windowing(190, 5)  # less overlap than in use, which saves a sixth of the time


def load_teacher(path: Path, bf16: bool) -> EduSegmenter:
    """The pipe, changed to put out its BiLSTM's states after the logits."""
    pipe = spacy.load(path).get_pipe("edu_segmenter")
    pipe.speed_up(cache=None, bf16=bf16)
    pipe.model.layers[0].attrs["reading"] = Reading(WINDOW, across_sentences=False)
    output = shim_of(pipe.model).module.output
    output.register_forward_hook(lambda _, inputs, logits: torch.cat([logits, *inputs], dim=-1))
    return pipe


def reduction(sample: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """Maps states to their strongest directions in this sample, each with a variance of 1."""
    mean, deviation = sample.mean(0), sample.std(0) + 1e-3
    variances, directions = np.linalg.eigh(np.cov((sample - mean) / deviation, rowvar=False))
    matrix = (directions[:, -HINT_WIDTH:] / variances[-HINT_WIDTH:] ** 0.5).astype(np.float32)
    return lambda states: (states - mean) / deviation @ matrix


def consult(pipes: list[EduSegmenter], docs: list[Doc]) -> tuple[list[Passages], list, list]:
    """What the teachers read, each one's output, and the heads' and the encoder's states."""
    texts = [Passages(words, [(0, len(words))]) for words in map(Words, docs)]
    outputs = [pipe.model.predict(texts) for pipe in pipes]
    heads = np.hstack([each[:, N_LABELS:] for each in outputs])
    return texts, outputs, [heads, pipes[0].model.layers[0].predict(texts)]


def rotation(hints: np.ndarray, student: Path, texts: list[Passages]) -> np.ndarray:
    """Turns these hints towards those that a trained student already predicts."""
    known = spacy.load(student).get_pipe("edu_segmenter").model.predict(texts)[:, N_LABELS:]
    left, _, right = np.linalg.svd(hints.T @ known)
    return left @ right


def corrected(words: Words, probabilities: np.ndarray) -> np.ndarray:
    """The teacher's EDU labels, with what the layout tells. No line of these texts is wrapped."""
    starts = np.where(words.line_ends > 0, 1, probabilities[:, BEGIN])
    correct_numbering(words, starts)
    return np.stack([1 - starts, starts], axis=1)


def main(
    text: Path,
    output: Path,
    teachers: list[Path],
    sample: Path | None = None,
    student: Path | None = None,
    bf16: Literal["true", "false"] = "false",
) -> None:
    """TEACHERS are trained pipelines on one frozen encoder, one for each task.

    The start of SAMPLE, by default TEXT, fixes what the hints mean. Two runs that a
    student learns from need the same one, and the same STUDENT, if it was taught before.
    """
    pipes = [load_teacher(path, bf16 == "true") for path in teachers]
    vocab = pipes[0].vocab  # a bare one would take line breaks for words
    texts, _, states = consult(pipes, next(batches(read_docs(sample or text, vocab), 128)))
    reductions = list(map(reduction, states))

    def reduced(states: list[np.ndarray]) -> np.ndarray:
        return np.hstack([reduce(x) for reduce, x in zip(reductions, states, strict=True)])

    turn = rotation(reduced(states), student, texts) if student else np.eye(2 * HINT_WIDTH)
    with write_docs(output) as add:
        for docs in batches(tqdm(read_docs(text, vocab), unit=" texts"), 128):
            texts, outputs, states = consult(pipes, docs)
            bounds = np.cumsum([len(passages.words) for passages in texts[:-1]], dtype=int)
            hints = reduced(states) @ turn
            hints = np.split((hints / HINT_STEP).round().clip(-127, 127).astype(np.int8), bounds)
            for pipe, each in zip(pipes, outputs, strict=True):
                logits = torch.from_numpy(each[:, : pipe.scheme.n_labels])
                parts = np.split(logits.softmax(1).half().numpy(), bounds)
                if pipe.scheme.covers:
                    parts = [corrected(t.words, part) for t, part in zip(texts, parts, strict=True)]
                pipe.set_annotations(docs, list(map(Tagged, texts, parts)))
                for doc, part, hint in zip(docs, parts, hints, strict=True):
                    doc.spans[pipe.task].attrs.update(probabilities=part, hints=hint)
            for doc in docs:
                add(doc)


if __name__ == "__main__":
    typer.run(main)
