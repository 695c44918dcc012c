import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer
from tqdm import tqdm

from .. import groups
from ..chunks.chunks import check_limits
from ..errors import CatsError
from ..outlines.chapter_formats import WRITERS
from ..readers import formats
from .options import Encoding, Lang, report
from .pipelines import MODEL_HELP
from .segment_inputs import STDIN, check_output, jobs
from .segment_outputs import destination, output_path
from .segment_pool import results
from .segment_worker import Settings

Format = Literal[
    "text", "jsonl", "outline", "markdown", "html", "spacy", "edus", "rs3", "youtube", "vtt", "json"
]
InputFormat = Literal[formats.Format, "jsonl"]


def segment(
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE...", help="Files or folders. With none, or -, standard input."
        ),
    ] = None,
    format: Annotated[Format, typer.Option(help="youtube, vtt and json are chapters.")] = "text",
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            parser=output_path,
            metavar="PATH",
            help="A file, or a folder for a file each.",
        ),
    ] = None,
    model: Annotated[str, typer.Option(help=MODEL_HELP)] = "auto",
    lang: Lang = "en",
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
    input_format: Annotated[
        InputFormat | None, typer.Option(help="Default: by the file's name.")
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
) -> None:
    """Cut texts into topics, chunks, outlines, chapters or discourse units."""
    if not inputs and sys.stdin.isatty():
        raise CatsError("There is no input. Name a file or a folder, or pipe a text in.")
    inputs = inputs or [Path(STDIN)]
    check_output(inputs, output)
    if max_size:
        check_limits(max_size, overlap, min_size)
        if format not in ("text", "jsonl"):
            raise CatsError(
                f"--format {format} shows no chunks. Use text or jsonl with --max-size."
            )
    elif overlap or min_size or tokenizer or context:
        raise CatsError(
            "--overlap, --min-size, --tokenizer and --context are for chunks. Add --max-size."
        )
    if min_duration is not None and format not in WRITERS:
        raise CatsError(f"--min-duration is for chapters. Add --format {' or '.join(WRITERS)}.")
    wanted = {
        groups.SEGMENTS: True,
        groups.EDUS: edus or format in ("edus", "rs3"),
        groups.CONNECTIVES: connectives,
    }
    settings = Settings(
        model=model,
        lang=lang,
        tasks=tuple(task for task, chosen in wanted.items() if chosen),
        format=format,
        input_format=input_format,
        encoding=encoding,
        threshold=threshold,
        n_segments=n_segments,
        min_sentences=min_sentences,
        max_sentences=max_sentences,
        max_size=max_size,
        tokenizer=tokenizer,
        overlap=overlap,
        min_size=min_size,
        min_duration=min_duration,
        level=level,
        context=context,
    )
    todo = jobs(
        inputs,
        format=input_format,
        text_field=text_field,
        encoding=encoding,
        output=output,
    )
    n_done = n_failed = 0
    with (
        destination(output, format, inputs) as write,
        closing(results(todo, settings, workers)) as done,
    ):
        quiet = output is None and sys.stdout.isatty() or None
        for result in tqdm(done, unit="doc", delay=2, disable=quiet):
            if result.error:
                report(f"Error: {result.error}")
                n_failed += 1
            else:
                write(result.name, result.data)
                n_done += 1
                for warning in result.warnings:
                    report(f"Warning: {warning}")
        if n_failed and not n_done:
            raise typer.Exit(1)  # from inside, so that an earlier output file stays
    if n_failed:
        raise CatsError(f"{n_failed} of {n_failed + n_done} inputs failed; the rest are done.")
