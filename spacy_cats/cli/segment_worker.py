"""Turns batches of jobs into results."""

import io
import warnings
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from spacy.tokens import Doc

from .. import groups
from ..batches.records import json_line, results_of
from ..chunks.chunks import chunk
from ..errors import CatsError
from ..exports.edus import as_lines
from ..exports.rs3 import as_rs3
from ..files.reading import format_suffix
from ..outlines.chapter_formats import WRITERS, youtube_chapters
from ..outlines.chapters import chapters
from ..outlines.section_formats import to_markdown, to_outline
from ..outlines.sections import outline
from ..readers.formats import SUFFIXES
from ..readers.read import read
from ..text import layout
from ..viewer.page import render
from .pipelines import add_missing, load_pipeline, own_pipes
from .segment_inputs import Job
from .segment_outputs import as_docbin
from .segment_text import as_text, for_terminal


@dataclass(frozen=True, kw_only=True)
class Settings:
    model: str
    lang: str
    tasks: tuple[str, ...]
    format: str
    input_format: str | None
    encoding: str | None
    threshold: float | None
    n_segments: int | None
    min_sentences: int | None
    max_sentences: int | None
    max_size: int | None
    tokenizer: str | None
    overlap: int
    min_size: int
    min_duration: float | None
    level: int | None
    context: bool


class Result(NamedTuple):
    name: str
    data: bytes = b""
    error: str | None = None
    warnings: tuple[str, ...] = ()


class Worker:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.nlp = settings, load_pipeline(settings.model, settings.lang)
        add_missing(self.nlp, settings.model, settings.tasks)
        for name, pipe in own_pipes(self.nlp).items():
            if pipe.task not in settings.tasks or name != next(
                iter(own_pipes(self.nlp, pipe.task))
            ):
                self.nlp.disable_pipe(name)
            pipe.spans_key = pipe.task
        (topics,) = own_pipes(self.nlp, groups.SEGMENTS).values()
        keys = ("n_segments", "min_sentences", "max_sentences", "level")
        counts = {key: getattr(settings, key) for key in keys}
        if settings.threshold is not None:
            topics.chosen_threshold, topics.cuts = (
                settings.threshold,
                replace(topics.cuts, n_segments=None),
            )
        topics.cuts = replace(topics.cuts, **{key: n for key, n in counts.items() if n is not None})
        self.size: Any = len
        if settings.tokenizer:
            from ..ml.encoders.hub import load_tokenizer

            self.size = load_tokenizer(settings.tokenizer)
        self.nlp("Load the models.")  # so that a missing one stops the run, not each file

    def run(self, jobs: list[Job]) -> list[Result]:
        try:
            return self._run_together(jobs)
        except Exception as error:  # whatever one input sets off, the others get their results
            if len(jobs) > 1:
                return [result for job in jobs for result in self.run([job])]
            return [_failure(jobs[0], f"{type(error).__name__}: {error}")]

    def _run_together(self, jobs: list[Job]) -> list[Result]:
        with self.nlp.memory_zone():  # the vocabulary forgets each batch's words
            read_jobs = list(map(self._read, jobs))
            docs = self.nlp.pipe(doc for doc, _ in read_jobs if doc is not None)
            return [
                so_far if doc is None else self._write(job, next(docs), so_far.warnings)
                for job, (doc, so_far) in zip(jobs, read_jobs, strict=True)
            ]

    def _read(self, job: Job) -> tuple[Doc | None, Result]:
        source: Any = job.content
        format = None if self.settings.input_format == "jsonl" else self.settings.input_format
        if job.error:
            return None, Result(job.name, error=job.error)
        plain = SUFFIXES.get(format_suffix(job.name), "text") == "text"
        if format is None and plain and self.settings.format in WRITERS:
            format = "transcript"
        if isinstance(source, str):
            source, format = io.StringIO(source), format or "text"
        elif not isinstance(source, Path):
            source = io.BytesIO(source)
        try:
            with warnings.catch_warnings(record=True) as caught:
                doc = read(source, self.nlp, format=format, encoding=self.settings.encoding)
        except (CatsError, OSError) as error:
            return None, _failure(job, error)
        notes = [str(each.message) for each in caught]
        if not isinstance(job.content, str) and all(token.is_space for token in doc):
            notes.append(f"{job.name} has no text.")  # among records, that is usual
        return doc, Result(job.name, warnings=tuple(_named(job, note) for note in notes))

    def _write(self, job: Job, doc: Doc, notes: tuple[str, ...]) -> Result:
        s = self.settings
        data: str | bytes
        try:
            if s.format == "youtube":
                found, why = youtube_chapters(doc, s.n_segments, s.min_duration)
                notes += (_named(job, why),) if why else ()
                data = for_terminal(WRITERS[s.format](found))
            else:
                data = self._format(job, doc)
        except CatsError as error:
            return _failure(job, error)
        data = data if isinstance(data, bytes) else data.encode(errors="replace")
        return Result(job.name, data, warnings=notes)

    def _format(self, job: Job, doc: Doc) -> str | bytes:
        s = self.settings
        if s.format in WRITERS:
            return WRITERS[s.format](chapters(doc, n=s.n_segments, min_duration=s.min_duration))
        if s.format == "outline":
            return for_terminal(to_outline(outline(doc)))
        if s.format == "markdown":
            return for_terminal(to_markdown(doc, outline(doc)))
        if s.format == "rs3":
            return as_rs3(doc)
        if s.format == "html":
            return render(doc, title=layout.title(doc) or Path(job.name).name)
        if s.format == "spacy":
            return as_docbin(doc, job.fields)
        if s.format == "edus":
            return as_lines(doc)
        chunks = None
        if s.max_size:
            options = {key: getattr(s, key) for key in ("overlap", "min_size", "context")}
            chunks = chunk(doc, s.max_size, size=self.size, **options)
        if s.format == "jsonl":
            return json_line(job.fields, results_of(doc, chunks))
        return as_text(doc, job.name, chunks)


def _named(job: Job, message: object) -> str:
    return str(message) if job.name in str(message) else f"{job.name}: {message}"


def _failure(job: Job, error: object) -> Result:
    return Result(job.name, error=_named(job, error))
