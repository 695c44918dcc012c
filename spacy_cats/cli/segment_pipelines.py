"""The pipelines that the options of `segment` ask for."""

from dataclasses import replace
from functools import partial

from spacy.language import Language
from spacy.tokens import Doc

from .. import groups
from ..batches.languages import Pipelines, blank
from ..errors import CatsError
from ..text.times import cue_times
from ..topics.segments import resegment
from .options import report
from .pipelines import add_missing, is_shipped, load_pipeline, own_pipes
from .segment_formats import FORMATS, SEGMENTS
from .segment_settings import Settings


def pipelines_for(settings: Settings) -> Pipelines:
    fill, detects = partial(_fill, settings), settings.lang is None and is_shipped(settings.model)
    pipelines = Pipelines(fill if detects else fill(_load(settings.model, settings.lang)))
    pipelines.choose("")  # so that a missing model stops the run, not each file
    return pipelines


def _load(model: str, lang: str | None) -> Language:
    if lang and is_shipped(model):
        if (nlp := blank(lang)) is None:
            raise CatsError(f"spaCy has no language {lang!r}. Leave --lang out, or try xx.")
        return nlp
    nlp = load_pipeline(model)
    if lang and lang != nlp.lang:
        report(f"Warning: {model} keeps its own language, {nlp.lang}, whatever --lang says.")
    return nlp


def _fill(s: Settings, nlp: Language) -> Language:
    """Leaves one pipe of ours at work for each task, with the user's settings."""
    add_missing(nlp, s.model, s.tasks)
    for name, pipe in own_pipes(nlp).items():
        if pipe.task not in s.tasks or name != next(iter(own_pipes(nlp, pipe.task))):
            nlp.disable_pipe(name)
        pipe.spans_key = pipe.task
    ((name, topics),) = own_pipes(nlp, groups.SEGMENTS).items()
    if s.threshold is not None:
        topics.chosen_threshold = s.threshold
        topics.cuts = replace(topics.cuts, n_segments=None)
    topics.cuts = replace(topics.cuts, **s.cuts)
    if s.wants_chapters and SEGMENTS in FORMATS[s.format].shows:
        nlp.add_pipe("spacy_cats_chapters", after=name)  # before the EDUs, which end at segments
    nlp("Load the models.")
    return nlp


@Language.component("spacy_cats_chapters")
def _chapters_as_segments(doc: Doc) -> Doc:
    if cue_times(doc) is not None:
        doc._.segments = resegment(doc, level=1)
        groups.scored_sentences(doc).attrs["settings"]["level"] = 1
    return doc
