"""The DISRPT shared task's scores, also between different tokenizations."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Span
from spacy.training import Example

from ... import groups
from ...text.words import Words


def make_scorer() -> Callable[..., dict[str, Any]]:
    return score_spans


def _marks(words: Words, spans: Iterable[Span], task: str) -> set[Any]:
    ranges = words.offsets[words.ranges(spans)].tolist()
    return {start if task == groups.EDUS else (start, end) for start, end in ranges}


def score_spans(
    examples: Iterable[Example], *, spans_key: str, task: str, **_: Any
) -> dict[str, Any]:
    """Micro scores on EDU starts, or on exact connective spans.

    "edus_inside_f" leaves out the starts of gold sentences, where there are any.
    """
    overall, inside, n_scored, n_with_sentences = PRFScore(), PRFScore(), 0, 0
    for example in examples:
        gold_spans = groups.gold_group(example, spans_key, task)
        if gold_spans is None:
            continue
        words = Words(example.reference)
        gold = _marks(words, gold_spans, task)
        found = _marks(Words(example.predicted), example.predicted.spans.get(spans_key, ()), task)
        overall.score_set(found, gold)
        n_scored += 1
        if task == groups.EDUS and (sentences := words.sentence_mask()) is not None:
            starts = {0, *words.offsets[:-1][sentences].tolist()}
            inside.score_set(found - starts, gold - starts)
            n_with_sentences += 1
    values = {"p": overall.precision, "r": overall.recall, "f": overall.fscore}
    scores = {f"spans_{task}_{key}": value if n_scored else None for key, value in values.items()}
    if task == groups.EDUS:
        scores["edus_inside_f"] = inside.fscore if n_with_sentences else None
    return scores
