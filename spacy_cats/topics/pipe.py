"""The `text_segmenter` pipe."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Optimizer

from .. import groups
from ..errors import CatsError
from ..groups import coherence_key, coherence_keys
from ..pipeline import folders
from ..pipeline.pipe import SpanPipe
from ..text.sentences import BLANK_LINE, SentenceSource, find_sentences, gaps_before
from ..text.words import Passages, Words
from .cuts import CutSettings
from .gold import read_gold
from .model import Scores, Text, TopicModel
from .segments import store_scores
from .structure import apply_structure, heading_chances, is_readable


class Scored(NamedTuple):
    words: Words
    sentences: np.ndarray  # the first word of each
    scores: Scores


class TextSegmenter(SpanPipe):
    model: TopicModel  # once it has its weights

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
        if not isinstance(settings["model"], TopicModel | None):
            raise CatsError(f"The model of {name} must be for topics, as spacy_cats.CATS.v3 is.")
        super().__init__(nlp, name, task=groups.SEGMENTS, **settings)
        self.sentences = sentences
        self.cuts = CutSettings(
            n_segments=n_segments,
            min_sentences=min_sentences,
            max_sentences=max_sentences,
            level=level,
        )
        self._search = True  # for chapters. A pipe saved without this keeps its main sections
        self._queued: list[tuple[list[Text], dict[str, float]]] = []

    @property
    def keys(self) -> list[str]:
        return [self.spans_key, groups.sentences_key(self.spans_key)]

    def files(self, **options: Any) -> dict[str, bytes]:
        files = super().files(**options)
        manifest = json.loads(files[folders.MANIFEST]) | {"search": self._search}
        return folders.model_files(manifest, files[folders.WEIGHTS])

    def _load(self, files: dict[str, bytes], source: str, *, to_train: bool = False) -> Self:
        super()._load(files, source, to_train=to_train)
        self._search = to_train or json.loads(files[folders.MANIFEST]).get("search", False)
        return self

    def predict(self, docs: Iterable[Doc]) -> list[Scored]:
        self._ready()
        model, found = self.model, []
        for words in map(Words, docs):
            sentences = find_sentences(words, self.sentences, lines=model.lines)
            readable = is_readable(words, sentences, headings=model.lines)
            found.append((words, sentences, readable, self._text(words, sentences).only(readable)))
        texts = [text for *_, text in found if len(text.gaps)]
        scores = iter(model.score(texts) if texts else ())
        return [
            Scored(words, sentences, _spread(next(scores) if len(text.gaps) else None, text, read))
            for words, sentences, read, text in found
        ]

    def _text(self, words: Words, sentences: np.ndarray) -> Text:
        gaps = gaps_before(words, sentences)
        if self.sentences == "lines":  # a line end is then no more than a sentence's end
            gaps = gaps * (gaps == BLANK_LINE) * (gaps[1:] != BLANK_LINE).any()
        return Text(Passages.from_starts(words, sentences), gaps)

    def set_annotations(
        self,
        docs: Iterable[Doc],
        scores: Sequence[Scored],
        threshold: float | None = None,
    ) -> None:
        settings = replace(self.cuts, threshold=self.threshold if threshold is None else threshold)
        for doc, (words, sentences, found) in zip(docs, scores, strict=True):
            starts = words.start_tokens(sentences)
            final = apply_structure(words, sentences, found)
            store_scores(
                doc,
                starts,
                final.scores.tolist() or [1.0] * len(starts),  # whitespace alone is one sentence
                settings=settings,
                main_scores=None if final.main_scores is None else final.main_scores.tolist(),
                headings=final.headings.tolist(),
                coherence=found.coherence,
                spans_key=self.spans_key,
                search=self._search,
            )

    def _teaches(self, example: Example) -> bool:
        return len(self.gold(example) or ()) > 1

    def _sample(self, example: Example) -> Passages:
        words, sentences, *_ = read_gold(example.reference, ())
        return Passages.from_starts(words, sentences)

    def _learn(self, examples: list[Example], losses: dict[str, float]) -> None:
        by_lines = self.sentences == "lines"
        golds = [
            read_gold(example.reference, spans, by_lines=by_lines)
            for example in examples
            if (spans := self.gold(example))
        ]
        if golds := [gold for gold in golds if len(gold.words)]:
            texts = [self._text(gold.words, gold.sentences) for gold in golds]
            losses[self.name] += self.model.learner().segmentation(texts, golds)
            if self.model.coherence:
                losses.setdefault(coherence_key(self.name), 0.0)
                self._queued.append((texts, losses))

    def finish_update(self, sgd: Optimizer) -> None:
        """Steps on the segmentation loss, and then again on the coherence loss."""
        self.model.finish_update(sgd)
        queued, self._queued = self._queued, []
        for texts, losses in queued:
            step = self.model.learner().coherence(texts)
            for key, value in zip(coherence_keys(self.name), step, strict=True):
                losses[key] = losses.get(key, 0.0) + value
        if queued:
            self.model.finish_update(sgd)


def _spread(scores: Scores | None, text: Text, read: np.ndarray) -> Scores:
    """From the sentences that the model read to all of them. The others start nothing."""

    def spread(values: np.ndarray) -> np.ndarray:
        full = np.zeros(len(read))
        full[read] = values
        return full

    if scores is None:
        return Scores(np.zeros(len(read)))
    main = None if scores.main is None else spread(scores.main)
    headings = None if scores.headings is None else spread(heading_chances(text, scores.headings))
    return Scores(spread(scores.starts), main, headings, scores.coherence)
