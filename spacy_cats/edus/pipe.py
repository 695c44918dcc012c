"""The `edu_segmenter` pipe."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..errors import CatsError
from ..ml.parts import is_ours
from ..ml.threads import one_core
from ..ml.torch_layer import loss_gradient
from ..pipeline.pipe import SpanPipe
from ..text.words import Passages, Words
from .losses import STATE_STEP, tagging_loss
from .network import N_LABELS
from .plain_words import PlainWords
from .schemes import SCHEMES
from .shared_pass import expect_sharing, logits_in_blocks
from .units import find_spans


class Tagged(NamedTuple):
    passages: Passages
    probabilities: np.ndarray  # (words, labels)


class EduSegmenter(SpanPipe):
    def __init__(self, nlp: Language, name: str, *, use_sentences: bool, **settings: Any) -> None:
        super().__init__(nlp, name, **settings)
        self.use_sentences = use_sentences
        self.scheme = SCHEMES[self.task]
        if not self.scheme.covers:
            expect_sharing()

    def _passages(self, words: Words, sentences: np.ndarray | None) -> Passages:
        starts = np.arange(len(words)) == 0
        if self.use_sentences and len(words):
            if sentences is None:
                raise CatsError(
                    f"{self.name} has use_sentences=true, but the Doc has no sentences. Put "
                    "a parser, senter or sentencizer before it, or use .conllu files."
                )
            starts |= sentences
        return Passages.from_starts(words, np.flatnonzero(starts))

    def predict(self, docs: Iterable[Doc]) -> list[Tagged]:
        self._ready()
        read = PlainWords if self.model.attrs.get("plain") else Words
        texts = [self._passages(words, words.sentence_mask()) for words in map(read, docs)]
        blocks = [np.zeros((0, self.scheme.n_labels), dtype=np.float32)]
        if filled := [passages for passages in texts if passages.ranges]:
            for logits in logits_in_blocks(self.model, filled):
                with one_core():
                    blocks.append(logits[:, : self.scheme.n_labels].softmax(1).numpy())
        probabilities = np.concatenate(blocks)
        parts = np.split(probabilities, np.cumsum([len(p.words) for p in texts], dtype=int))
        return list(map(Tagged, texts, parts))

    def set_annotations(
        self,
        docs: Iterable[Doc],
        scores: Sequence[Tagged],
        threshold: float | None = None,
    ) -> None:
        threshold = self.threshold if threshold is None else threshold
        lines = bool(self.model.attrs.get("lines"))
        for doc, (passages, probabilities) in zip(docs, scores, strict=True):
            doc.spans[self.spans_key] = find_spans(
                passages, probabilities, self.scheme, threshold=threshold, lines=lines
            )

    def _sample(self, example: Example) -> Passages:
        words, gold_words = Words(example.predicted), Words(example.reference)
        sentences = words.sentence_mask()
        if self.use_sentences and (gold := gold_words.sentence_mask()) is not None:
            starts = words.containing(gold_words.offsets[:-1][gold])
            sentences = np.isin(np.arange(len(words)), starts)
        return self._passages(words, sentences)

    def _targets(self, example: Example, words: Words) -> np.ndarray:
        """A distribution over the labels for each word; zeros where none is known."""
        gold = self.gold(example)
        shape = (len(words), self.scheme.n_labels)
        if gold is None:
            return np.zeros(shape)
        taught = gold.attrs.get("probabilities")  # a teacher's, for distillation
        if taught is not None and taught.shape == shape:
            return taught
        gold_words = Words(example.reference)
        start_chars, end_chars = gold_words.offsets[gold_words.ranges(gold)].T
        ranges = zip(
            words.containing(start_chars),
            words.containing(end_chars - 1) + 1,
            strict=True,
        )
        return np.eye(shape[1])[self.scheme.encode(len(words), ranges)]

    def _teacher_states(self, example: Example, n_words: int, width: int) -> np.ndarray:
        """A teacher's states for each word; NaN where there are none."""
        states = getattr(self.gold(example), "attrs", {}).get("teacher_states")
        if states is None or len(states) != n_words or states.shape[1] < width:
            return np.full((n_words, width), np.nan, dtype=np.float32)
        return states[:, :width] * np.float32(STATE_STEP)

    def _learn(self, examples: list[Example], losses: dict[str, float]) -> None:
        # A listener must be given every Doc of the batch, labelled or not.
        if all(map(is_ours, self.model.walk())):
            examples = [example for example in examples if self.gold(example) is not None]
        texts = list(map(self._sample, examples))
        if not any(passages.ranges for passages in texts):
            return
        targets = np.concatenate(
            [self._targets(eg, p.words) for eg, p in zip(examples, texts, strict=True)],
            dtype=np.float32,
        )
        outputs, backprop = self.model.begin_update(texts)
        width = outputs.shape[1] - N_LABELS
        states = [
            self._teacher_states(eg, len(p.words), width)
            for eg, p in zip(examples, texts, strict=True)
        ]
        objective = partial(
            tagging_loss,
            targets=torch.from_numpy(targets),
            states=torch.from_numpy(np.concatenate(states)),
        )
        loss, gradient = loss_gradient(objective, outputs)
        backprop(gradient)
        losses[self.name] += loss
