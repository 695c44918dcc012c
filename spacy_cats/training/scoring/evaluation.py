"""Runs one pipe over a corpus once, and scores it at any threshold."""

import copy
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ... import groups
from ...edus.pipe import EduSegmenter
from ...errors import CatsError
from ...pipeline.pipe import SpanPipe, batches
from ...topics.pipe import TextSegmenter
from ..corpora.reader import make_example
from ..rebuild import Sentence, put_together, take_apart
from . import metrics
from .edus import score_spans
from .topics import segmentations

_NOISE = 0.0075  # what one point of Pk adds to the score


@dataclass(frozen=True, kw_only=True)
class Protocol:
    """What the pipe is given. The defaults are our convention."""

    convention: metrics.Convention = "ours"
    paragraphs: bool = False
    raw_text: bool = False  # so the pipeline's own tokens and sentences
    k: int | None = None
    level: int | None = None  # 1 cuts and scores main sections only. None keeps the pipe's
    use_sentences: bool = False  # for EDUs and connectives, even if the pipe does not ask


def _main_sections(
    segments: list[list[Sentence]], levels: Iterable[int], *, preface: bool
) -> list[list[Sentence]]:
    """Joins subsections to their sections. Level 1 is the preface, and 2 a main section."""
    kept: list[list[Sentence]] = []
    for i, (segment, level) in enumerate(zip(segments, levels, strict=False)):
        if level > 2 and kept:
            kept[-1] = kept[-1] + segment
        elif preface or i > 0 or level > 1:
            kept.append(segment)
    return kept


def references(docs: Iterable[Doc], protocol: Protocol, spans_key: str, task: str) -> Iterator[Doc]:
    """The documents that have gold spans, as the protocol shows them."""
    for doc in docs:
        spans = doc.spans.get(spans_key, doc.spans.get(task))
        if spans is not None and task != groups.SEGMENTS:
            yield doc
        elif spans:
            segments = take_apart(doc, list(spans))
            ours = protocol.convention == "ours"
            if (protocol.level == 1 or not ours) and "levels" in spans.attrs:
                segments = _main_sections(segments, spans.attrs["levels"], preface=ours)
            if segments:
                reference = put_together(doc.vocab, segments, paragraphs=protocol.paragraphs)
                reference.user_data = doc.user_data
                yield reference


def subsets(
    examples: list[Example], group_by: re.Pattern | None
) -> list[tuple[str, list[Example]]]:
    """All the examples, and then each group that their ids fall into."""
    found: dict[str, list[Example]] = {}
    for example in examples:
        if group_by and (match := group_by.search(example.reference.user_data.get("id", ""))):
            found.setdefault(match[match.lastindex or 0], []).append(example)
    return [("all", examples), *sorted(found.items())]


class Trial:
    """A pipe's predictions on a corpus. The pipe itself is never changed."""

    def __init__(self, nlp: Language, name: str, docs: Iterable[Doc], protocol: Protocol) -> None:
        pipe = nlp.get_pipe(name)
        assert isinstance(pipe, SpanPipe)
        self.pipe, gold = copy.copy(pipe), not protocol.raw_text
        self.reads_sentences = True
        if isinstance(self.pipe, TextSegmenter):
            self.pipe.sentences = "doc" if gold else self.pipe.sentences
            self.pipe.cuts = replace(self.pipe.cuts, level=protocol.level or self.pipe.cuts.level)
            protocol = replace(protocol, level=self.pipe.cuts.level)
        elif isinstance(self.pipe, EduSegmenter):
            self.pipe.use_sentences |= protocol.use_sentences
            self.reads_sentences = self.pipe.use_sentences
        self.protocol = protocol
        self.examples = [
            make_example(nlp, doc, gold_tokens=gold, gold_sentences=gold)
            for doc in references(docs, protocol, pipe.spans_key, pipe.task)
        ]
        if not self.examples:
            raise CatsError(
                f"No document has gold {pipe.task} for {name}. Give a corpus that has them."
            )
        before = [p for _, p in nlp.pipeline[: nlp.pipe_names.index(name)]]
        self.predictions = []
        for batch in batches((eg.predicted for eg in self.examples), 128):
            for other in (other for other in before if not hasattr(other, "task")):
                batch = list(map(other, batch))
            self.pipe.check_language(batch)
            self.predictions += self.pipe.predict(batch)
        self._cut(self.pipe.threshold)

    @property
    def left_sentences_unused(self) -> bool:
        """Whether there were gold sentences on offer, which the pipe did not read."""
        offered = (eg.reference.has_annotation("SENT_START") for eg in self.examples)
        return not (self.reads_sentences or self.protocol.raw_text) and any(offered)

    def _cut(self, threshold: float) -> None:
        docs = [example.predicted for example in self.examples]
        self.pipe.set_annotations(docs, self.predictions, threshold)  # type: ignore[call-arg]

    def best_threshold(self) -> tuple[float, float]:
        """The threshold with the best score, and that score.

        Pk hardly minds too few cuts. So for topics, of the thresholds that score about as well
        as the best, it is the one that comes nearest to the true number of sections.
        """
        tried: dict[int, tuple[float, int]] = {}

        def best_of(percents: range) -> int:
            for percent in (p for p in percents if 0 < p < 100 and p not in tried):
                self._cut(percent / 100)
                tried[percent] = self._merit_and_miscount()
            least = max(tried.values())[0] - _NOISE * (self.pipe.task == groups.SEGMENTS)
            good = (percent for percent, (merit, _) in tried.items() if merit >= least)
            return min(good, key=lambda p: (tried[p][1], -tried[p][0], abs(p - 50)))

        rough = best_of(range(10, 100, 10))
        best = best_of(range(rough - 8, rough + 9, 2))
        return best / 100, tried[best][0]

    def _merit_and_miscount(self) -> tuple[float, int]:
        key, task = self.pipe.spans_key, self.pipe.task
        if task != groups.SEGMENTS:
            return score_spans(self.examples, spans_key=key, task=task)[f"spans_{task}_f"], 0
        golds, founds = segmentations(self.examples, key)
        return metrics.merit(golds, founds), abs(sum(map(sum, golds)) - sum(map(sum, founds)))

    def report(self, group_by: re.Pattern | None = None) -> list[dict[str, Any]]:
        """A row for all documents, and one for each group that their ids fall into."""
        k = self.protocol.k
        if self.pipe.task == groups.SEGMENTS and self.protocol.convention == "ours":
            k = k or metrics.window_size(segmentations(self.examples, self.pipe.spans_key)[0])
        given = self.reads_sentences and not self.protocol.raw_text
        return [
            {"subset": subset, "documents": len(examples), **row, "gold_sentences": given}
            for subset, examples in subsets(self.examples, group_by)
            for row in self._rows(examples, k)
        ]

    def _rows(self, examples: list[Example], k: int | None) -> list[dict[str, Any]]:
        name, key, task = self.pipe.name, self.pipe.spans_key, self.pipe.task
        if task != groups.SEGMENTS:
            scores = score_spans(examples, spans_key=key, task=task)
            titles = ("precision", "recall", "f1", "f1_inside_sentences")
            return [{"system": name, **dict(zip(titles, scores.values(), strict=False))}]
        golds, founds = segmentations(examples, key)
        convention = self.protocol.convention
        systems = {
            name: founds,
            "no boundaries": list(map(metrics.no_boundaries, golds)),
            "evenly spaced": list(map(metrics.evenly_spaced, golds)),
        }
        return [
            {"convention": convention, "system": system}
            | metrics.score(
                golds,
                cuts,
                convention=convention,
                k=k if convention == "ours" else None,
            )._asdict()
            for system, cuts in systems.items()
        ]
