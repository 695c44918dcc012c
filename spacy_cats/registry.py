"""The factories. Every spaCy process imports this file, so it imports no model.

All other registered names are entry points in setup.py, which load on first use.
"""

from collections.abc import Callable
from typing import Any, Literal

from spacy.language import Language
from thinc.api import Model

_COMMON = {
    "pretrained": "auto",
    "model": None,
    "threshold": None,
    "overwrite": True,
}


@Language.factory(
    "text_segmenter",
    assigns=["doc.spans"],
    default_config={
        **_COMMON,
        "spans_key": "segments",
        "scorer": {"@scorers": "spacy_cats.TopicScorer.v1"},
        "sentences": "auto",
        "n_segments": None,
        "min_sentences": None,
        "max_sentences": None,
        "level": 2,
    },
    default_score_weights={
        "segments_pk": 0.0,
        "segments_1-pk": 0.75,
        "spans_segments_f": 0.25,
    },
)
def make_text_segmenter(
    nlp: Language,
    name: str,
    pretrained: str,
    model: Model | None,
    threshold: float | None,
    overwrite: bool,
    spans_key: str,
    scorer: Callable | None,
    sentences: Literal["auto", "doc", "own", "lines"],
    n_segments: int | None,
    min_sentences: int | None,
    max_sentences: int | None,
    level: int = 2,
) -> Any:
    settings = locals().copy()
    from .topics.pipe import TextSegmenter

    return TextSegmenter(**settings)


@Language.factory(
    "edu_segmenter",
    assigns=["doc.spans"],
    default_config={
        **_COMMON,
        "spans_key": None,
        "scorer": {"@scorers": "spacy_cats.EduScorer.v1"},
        "task": "edus",
        "use_sentences": False,
    },
    default_score_weights={"spans_edus_f": 1.0, "spans_connectives_f": 1.0},
)
def make_edu_segmenter(
    nlp: Language,
    name: str,
    pretrained: str,
    model: Model | None,
    threshold: float | None,
    overwrite: bool,
    spans_key: str | None,
    scorer: Callable | None,
    task: Literal["edus", "connectives"],
    use_sentences: bool,
) -> Any:
    settings = locals().copy()
    from .edus.pipe import EduSegmenter

    return EduSegmenter(**settings)


@Language.factory(
    "discourse_parser",
    requires=["doc.spans"],
    assigns=["doc.spans"],
    default_config={
        "pretrained": "auto",
        "model": None,
        "overwrite": True,
        "spans_key": "relations",
        "edus_key": "edus",
        "scorer": {"@scorers": "spacy_cats.TreeScorer.v1"},
    },
    default_score_weights={"relations_span_f": 0.0, "relations_full_f": 1.0},
)
def make_discourse_parser(
    nlp: Language,
    name: str,
    pretrained: str,
    model: Model | None,
    overwrite: bool,
    spans_key: str,
    edus_key: str,
    scorer: Callable | None,
) -> Any:
    settings = locals().copy()
    from .trees.pipe import DiscourseParser

    return DiscourseParser(**settings)
