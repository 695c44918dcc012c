"""The `text_segmenter` pipe."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress, islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Optimizer, to_numpy

from ..core import groups
from ..core.logger import coherence_key
from ..core.pipe import SpanPipe
from ..core.words import Passages, Words
from .cuts import EPSILON, CutSettings
from .encoders import adapted as adapted_encoder
from .gold import Gold, paragraph_breaks, read_gold
from .models.snippet_models import Batch
from .models.snippets import average, slide
from .segments import store_scores
from .sentences import SentenceSource, find_sentences
from .structure import apply_structure, is_prose
from .training.snippet_steps import backprop_coherence, backprop_segmentation

_IMITATED_TEXTS = 2500


@dataclass
class Scored:
    words: Words
    sentences: np.ndarray  # the first word of each
    scores: np.ndarray
    coherence: float | None = None


class TextSegmenter(SpanPipe):
    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        sentences: SentenceSource,
        n_segments: int | None,
        min_sentences: int | None,
        max_sentences: int | None,
        level: int = 2,
        **settings: Any,
    ) -> None:
        super().__init__(nlp, name, task=groups.SEGMENTS, **settings)
        self.sentences = sentences
        self.cuts = CutSettings(
            n_segments=n_segments,
            min_sentences=min_sentences,
            max_sentences=max_sentences,
            level=level,
        )
        self._queued: list[tuple[list[Gold], dict[str, float]]] = []

    @property
    def keys(self) -> list[str]:
        return [self.spans_key, groups.sentences_key(self.spans_key)]

    def predict(self, docs: Iterable[Doc]) -> list[Scored]:
        self._ready()
        results, read, texts, breaks = [], [], [], []
        for words in map(Words, docs):
            sentences = find_sentences(words, self.sentences)
            results.append(Scored(words, sentences, np.full(len(sentences), EPSILON)))
            # The model learnt from prose alone, so headings, code and tables pass it by.
            if (prose := is_prose(words, sentences)).any():
                ranges = Passages.from_starts(words, sentences).ranges
                texts.append(Passages(words, list(compress(ranges, prose))))
                breaks.append(paragraph_breaks(words, sentences[prose]))
                read.append((results[-1], prose))
        if texts:
            found = self._run(texts, np.concatenate(breaks))
            for (result, prose), (scores, coherence) in zip(read, found, strict=True):
                result.scores[prose], result.coherence = scores, coherence
        return results

    def _run(
        self, texts: list[Passages], breaks: np.ndarray
    ) -> Iterable[tuple[np.ndarray, float | None]]:
        regime = self.model.attrs["regime"]
        lengths = [len(passages.ranges) for passages in texts]
        snippets, owners = slide(lengths, regime.snippet_size, regime.stride)
        outputs = self.model.predict(Batch(texts, snippets, breaks[snippets]))
        probabilities = torch.from_numpy(to_numpy(outputs.odds)).double().sigmoid().numpy()
        scores = average(probabilities, snippets).clip(EPSILON, 1 - EPSILON)
        coherence = average(to_numpy(outputs.coherence), owners).tolist()
        return zip(
            np.split(scores, np.cumsum(lengths[:-1], dtype=int)),
            coherence if regime.coherence else [None] * len(texts),
            strict=True,
        )

    def set_annotations(
        self,
        docs: Iterable[Doc],
        scores: Sequence[Scored],
        threshold: float | None = None,
    ) -> None:
        settings = replace(self.cuts, threshold=self.threshold if threshold is None else threshold)
        for doc, scored in zip(docs, scores, strict=True):
            starts = scored.words.start_tokens(scored.sentences)
            final = apply_structure(scored.words, scored.sentences, scored.scores)
            store_scores(
                doc,
                starts,
                [1.0, *final[1:].tolist()][: len(starts)],
                settings=settings,
                coherence=scored.coherence,
                spans_key=self.spans_key,
            )

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        cache: Path | None = None,
        bf16: bool = False,
        start_from: Path | dict[str, Any] | None = None,
        imitate: str | None = None,
    ) -> None:
        """`imitate` names a shipped model, from which a head on AdaptedSentences starts."""
        untrained = not (self._has_weights or start_from)
        super().initialize(get_examples, nlp=nlp, cache=cache, bf16=bf16, start_from=start_from)
        if imitate and untrained:
            teacher: Any = Language().add_pipe("text_segmenter", config={"pretrained": imitate})
            teacher._ready()
            texts = map(self._sample, islice(get_examples(), _IMITATED_TEXTS))
            adapted_encoder.imitate(self.model, teacher.model, [p for p in texts if p.ranges])

    def _teaches(self, example: Example) -> bool:
        return len(self.gold(example) or ()) > 1

    def _sample(self, example: Example) -> Passages:
        words, sentences, *_ = read_gold(example.reference, ())
        return Passages.from_starts(words, sentences)

    def _learn(self, examples: list[Example], losses: dict[str, float]) -> None:
        golds = [read_gold(eg.reference, spans) for eg in examples if (spans := self.gold(eg))]
        if golds := [gold for gold in golds if len(gold.words)]:
            losses[self.name] += backprop_segmentation(self.model, golds)
            if self.model.attrs["regime"].coherence:
                losses.setdefault(coherence_key(self.name), 0.0)
                self._queued.append((golds, losses))

    def finish_update(self, sgd: Optimizer) -> None:
        """Steps on the segmentation loss, and then again on the coherence loss."""
        self.model.finish_update(sgd)
        queued, self._queued = self._queued, []
        for golds, losses in queued:
            losses[coherence_key(self.name)] += backprop_coherence(self.model, golds)
        if queued:
            self.model.finish_update(sgd)
