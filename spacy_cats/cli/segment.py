import os
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import fields
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from tqdm import tqdm

from .. import groups
from ..errors import CatsError
from ..readers import formats
from .options import Encoding, report
from .pipelines import MODEL_HELP
from .segment_checks import check_settings
from .segment_formats import CHAPTERS, FORMATS
from .segment_inputs import STDIN, check_output, jobs
from .segment_job import Job
from .segment_outputs import Write, destination, parse_output
from .segment_pool import results
from .segment_settings import Settings

_INPUT_FORMATS = (*formats.FORMATS, "jsonl")


def segment(
    command: typer.Context,
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE...",
            help="Files or folders. With none, or -, standard input.",
            readable=False,  # or one locked file would stop them all
        ),
    ] = None,
    format: Annotated[
        Literal[tuple(FORMATS)] | None,  # type: ignore[valid-type]
        typer.Option(help="Default: by the suffix of --output, or else text."),
    ] = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="PATH", help="A file, or a folder for a file each."),
    ] = None,
    model: Annotated[str, typer.Option(help=MODEL_HELP)] = "auto",
    lang: Annotated[
        str | None, typer.Option(help="Such as de. Default: each document's own is detected.")
    ] = None,
    edus: Annotated[bool, typer.Option("--edus", help="Find discourse units too.")] = False,
    connectives: Annotated[
        bool, typer.Option("--connectives", help="Tag connectives too.")
    ] = False,
    threshold: Annotated[float | None, typer.Option(min=0, max=1, help="Lower cuts more.")] = None,
    n_segments: Annotated[
        int | None, typer.Option(min=1, help="So many segments or chapters.")
    ] = None,
    min_sentences: Annotated[int | None, typer.Option(min=1, help="In a segment.")] = None,
    max_sentences: Annotated[int | None, typer.Option(min=1, help="In a segment.")] = None,
    max_size: Annotated[
        int | None, typer.Option(min=1, help="Make chunks of at most this size.")
    ] = None,
    tokenizer: Annotated[
        str | None,
        typer.Option(help="Count sizes in this Hugging Face model's tokens, not characters."),
    ] = None,
    overlap: Annotated[int, typer.Option(min=0, help="Between the chunks of a topic.")] = 0,
    min_size: Annotated[int, typer.Option(min=0, help="Join topics to reach this size.")] = 0,
    min_duration: Annotated[
        float | None, typer.Option(min=0, help="Of a chapter, in seconds.")
    ] = None,
    max_duration: Annotated[
        float | None, typer.Option(min=0, help="Of a chapter, in seconds.")
    ] = None,
    input_format: Annotated[
        Literal[_INPUT_FORMATS] | None,  # type: ignore[valid-type]
        typer.Option(help="Default: by the file's name."),
    ] = None,
    text_field: Annotated[
        str | None, typer.Option(help="The text's field in JSONL. Default: text.")
    ] = None,
    encoding: Encoding = None,
    workers: Annotated[int, typer.Option(min=1, help="Processes, up to the number of cores.")] = 1,
    level: Annotated[
        int | None, typer.Option(min=1, max=2, help="1: main sections only. 2: all sections.")
    ] = None,
    context: Annotated[
        bool, typer.Option("--context", help="Give each chunk its titles, to embed before it.")
    ] = False,
    relations: Annotated[
        bool, typer.Option("--relations", help="Join the discourse units into a tree.")
    ] = False,
    titler: Annotated[
        str | None, typer.Option(metavar="MODEL", help="A language model to write the titles.")
    ] = None,
    titler_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Its server, such as http://localhost:11434/v1."),
    ] = None,
) -> None:
    """Cut texts into topics, chunks, outlines, chapters or discourse units."""
    if not inputs and sys.stdin.isatty():
        raise CatsError("There is no input. Name a file or a folder, or pipe a text in.")
    inputs, target = inputs or [Path(STDIN)], parse_output(output)
    check_output(inputs, target.path)
    format, by_suffix = format or target.format, format is None and target.format != "text"
    asked = {
        groups.SEGMENTS: True,
        groups.EDUS: edus or relations,
        groups.CONNECTIVES: connectives,
        groups.RELATIONS: relations,
    }
    tasks = tuple(task for task in asked if asked[task] or task in FORMATS[format].tasks)
    options: dict[str, Any] = command.params | {"format": format, "tasks": tasks}
    settings = Settings(**{field.name: options[field.name] for field in fields(Settings)})
    check_settings(settings)
    todo, several = _look_ahead(jobs(inputs, settings, target.path))
    if FORMATS[format].among_others:  # a folder's results have one form, however many it holds
        several = several or len(inputs) > 1 or os.path.isdir(inputs[0])
    with destination(target, format, several) as write:
        n_done, n_failed = _run(todo, settings, workers, write, to_screen=target.path is None)
        if n_failed and not n_done:
            if by_suffix and CHAPTERS in FORMATS[format].shows:
                report(f"The suffix of {output} asks for chapters. For segments, name it .jsonl.")
            raise typer.Exit(1)  # from inside, so that an earlier output file stays
    if relations and format == "text":
        report("Relations inside a sentence are far more reliable than those across sentences.")
    if n_failed:
        raise CatsError(f"{n_failed} of {n_failed + n_done} inputs failed; the rest are done.")


def _look_ahead(todo: Iterator[Job]) -> tuple[Iterator[Job], bool]:
    """The same jobs, and whether more than one of them is a document."""
    seen, n_documents = [], 0
    while n_documents < 2 and (job := next(todo, None)):
        seen.append(job)
        n_documents += not job.error
    return chain(seen, todo), n_documents > 1


def _run(
    todo: Iterator[Job], settings: Settings, n_workers: int, write: Write, *, to_screen: bool
) -> tuple[int, int]:
    """How many jobs were done, and how many failed."""
    n_done = n_failed = 0
    with closing(results(todo, settings, n_workers)) as done:
        quiet = to_screen and sys.stdout.isatty() or None
        for result in tqdm(done, unit="doc", delay=2, disable=quiet):
            if result.error:
                report(f"Error: {result.error}")
                n_failed += 1
            else:
                write(result.job, result.data)
                n_done += 1
            for warning in result.warnings:
                report(f"Warning: {warning}")
    return n_done, n_failed
