"""Turns batches of jobs into results."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from .. import groups
from ..batches.languages import Pipelines, blank
from ..errors import CatsError
from ..files.reading import format_suffix
from ..readers.formats import SUFFIXES
from ..readers.read import Parsed, parse
from ..text.english import NOT_ENGLISH, foreign_docs
from .options import report
from .pipelines import add_missing, is_shipped, load_pipeline, own_pipes
from .segment_formats import CHAPTERS, FORMATS, Done, measure
from .segment_inputs import Job
from .segment_settings import Settings


@dataclass
class Result:
    job: Job
    data: str | bytes = ""
    error: str | None = None
    warnings: list[str] = field(default_factory=list)

    def named(self, message: object) -> str:
        text, name = str(message), self.job.name
        return text if re.match(rf"{re.escape(name)}[ :,']", text) else f"{name}: {text}"

    def fail(self, error: Exception) -> None:
        if isinstance(error, OSError) and error.strerror:
            self.error = f"{self.job.name} cannot be read: {error.strerror}."
        elif isinstance(error, CatsError):
            self.error = self.named(error)
        else:
            self.error = self.named(f"{type(error).__name__}: {error}")

    @contextmanager
    def taking_warnings(self) -> Iterator[None]:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            yield
        self.warnings += dict.fromkeys(self.named(each.message) for each in caught)


class Worker:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.format = settings, FORMATS[settings.format]
        measure(settings.tokenizer)
        self.detects = settings.lang is None and is_shipped(settings.model)
        self.pipelines = Pipelines(self._fill if self.detects else self._fill(self._load()))
        self.pipelines.choose("")  # so that a missing model stops the run, not each file

    def _load(self) -> Language:
        model, lang = self.settings.model, self.settings.lang
        if lang and is_shipped(model):
            if (nlp := blank(lang)) is None:
                raise CatsError(f"spaCy has no language {lang!r}. Leave --lang out, or try xx.")
            return nlp
        nlp = load_pipeline(model)
        if lang and lang != nlp.lang:
            report(f"Warning: {model} keeps its own language, {nlp.lang}, whatever --lang says.")
        return nlp

    def _fill(self, nlp: Language) -> Language:
        """Leaves one pipe of ours at work for each task, with the user's settings."""
        s = self.settings
        add_missing(nlp, s.model, s.tasks)
        for name, pipe in own_pipes(nlp).items():
            if pipe.task not in s.tasks or name != next(iter(own_pipes(nlp, pipe.task))):
                nlp.disable_pipe(name)
            pipe.spans_key = pipe.task
        (topics,) = own_pipes(nlp, groups.SEGMENTS).values()
        if s.threshold is not None:
            topics.chosen_threshold = s.threshold
            topics.cuts = replace(topics.cuts, n_segments=None)
        keys = ("n_segments", "min_sentences", "max_sentences", "level")
        chosen = {key: getattr(s, key) for key in keys if getattr(s, key) is not None}
        topics.cuts = replace(topics.cuts, **chosen)
        nlp("Load the models.")
        return nlp

    def run(self, jobs: list[Job]) -> list[Result]:
        results, documents = [Result(job, error=job.error) for job in jobs], {}
        for i, result in enumerate(results):
            try:
                if not result.error:
                    with result.taking_warnings():
                        documents[i] = self._parse(result.job)
            except Exception as error:  # whatever one input sets off, the others get their results
                result.fail(error)
        with foreign_docs() as foreign:
            _, errors = self.pipelines.run(
                documents, lambda i, doc, lang: self._write(results[i], doc, lang, doc in foreign)
            )
        for i, failure in errors.items():
            results[i].fail(failure)
        return results

    def _parse(self, job: Job) -> Parsed:
        source: Any = job.content
        format = None if self.settings.input_format == "jsonl" else self.settings.input_format
        plain = job.is_record or SUFFIXES.get(format_suffix(job.name), "text") == "text"
        if format is None and plain and CHAPTERS in self.format.shows:
            format = "transcript"
        if job.is_record:
            source, format = io.StringIO(source), format or "text"
        elif not isinstance(source, Path):
            source = io.BytesIO(source)
        if not isinstance(source, Path):
            source.name = job.name
        return parse(source, format=format, encoding=self.settings.encoding)

    def _write(self, result: Result, doc: Doc, lang: str, foreign: bool) -> None:
        name = result.job.name
        with result.taking_warnings():
            result.data = self.format.write(Done(doc, lang, result.job, self.settings))
        if not result.job.is_record and all(token.is_space for token in doc):
            result.warnings.append(f"{name} has no text.")  # among records, that is usual
        if foreign and not (self.detects and lang == "en"):
            result.warnings.append(f"{name} {NOT_ENGLISH} Leave out --lang and --model.")
