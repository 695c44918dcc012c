"""Turns batches of jobs into results."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from ..batches.languages import Document, as_document
from ..errors import CatsError
from ..files.reading import format_suffix
from ..readers.downloads import read_download, text_of
from ..readers.formats import SUFFIXES
from ..readers.read import parse
from ..text.corrections import corrections
from ..text.english import NOT_ENGLISH, foreign_docs
from ..text.times import cue_times
from .segment_formats import CHAPTERS, FORMATS, Done, measure
from .segment_job import Job
from .segment_pipelines import pipelines_for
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
        self.pipelines = pipelines_for(settings)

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

    def _parse(self, job: Job) -> Document:
        source: Any = job.content
        if isinstance(source, dict):
            return Document(text_of(source), partial(read_download, source, name=job.name))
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
        return as_document(parse(source, format=format, encoding=self.settings.encoding))

    def _write(self, result: Result, doc: Doc, lang: str, foreign: bool) -> None:
        with result.taking_warnings():
            result.data = self.format.write(Done(doc, lang, result.job, self.settings))
        result.warnings += (
            f"{result.job.name} {x}" for x in self._remarks(result.job, doc, foreign)
        )

    def _remarks(self, job: Job, doc: Doc, foreign: bool) -> Iterator[str]:
        s = self.settings
        if not job.is_record and all(token.is_space for token in doc):
            yield "has no text."  # among records, that is usual
        if foreign:
            yield f"{NOT_ENGLISH} Leave out --lang and --model."
        if corrections(doc) and (s.cuts.keys() - {"level"} or s.threshold is not None):
            yield "keeps its corrected cuts, whatever the options ask for."
        elif (s.min_duration or s.max_duration) and cue_times(doc) is None:
            yield "has no times, so --min-duration and --max-duration do nothing to it."
