from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from ..core import groups
from ..core.errors import CatsError
from ..core.formats.docbins import write_docs
from ..corpora.inputs import FORMATS, CorpusReader
from .options import Encoding, Lang, blank_pipeline, pattern, report


def convert(
    inputs: Annotated[list[Path], typer.Argument(help="Files, folders or archives.")],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", help="A .spacy file, or a folder for a large corpus."),
    ],
    format: Annotated[
        str | None,
        typer.Option(help=f"One of {', '.join(FORMATS)}. Default: recognised."),
    ] = None,
    dev: Annotated[
        Path | None, typer.Option(help="Hold documents out, and write them here.")
    ] = None,
    dev_share: Annotated[float, typer.Option(min=0, max=1, help="The share held out.")] = 0.1,
    exclude: Annotated[
        str | None,
        typer.Option(help="Skip documents whose id holds this regular expression."),
    ] = None,
    min_segments: Annotated[int, typer.Option(help="Skip documents with fewer topics.")] = 1,
    lang: Lang = "en",
    encoding: Encoding = None,
) -> None:
    """Turn a topic or discourse corpus into DocBins."""
    if dev and dev.resolve().is_relative_to(output.resolve()):
        raise CatsError("--dev must be outside --output, or training would read it.")
    excluded = pattern(exclude, "--exclude")
    reader = CorpusReader(blank_pipeline(lang), format, encoding)
    counts: dict[Path, Counter[str]] = {path: Counter() for path in (output, dev) if path}
    with ExitStack() as stack:
        writers = {path: stack.enter_context(write_docs(path)) for path in counts}
        n_docs = 0
        for doc in tqdm(reader.read(inputs), "Converting", unit=" documents", delay=1):
            if excluded and excluded.search(doc.user_data["id"]):
                reader.skipped["excluded by id"] += 1
            elif groups.SEGMENTS in doc.spans and len(doc.spans[groups.SEGMENTS]) < min_segments:
                reader.skipped[f"fewer than {min_segments} segments"] += 1
            else:
                # Evenly spread, from the second document on, so that two are enough.
                held_out = dev and n_docs and counts[dev]["documents"] < n_docs * dev_share
                path = dev if dev and held_out else output
                writers[path](doc)
                counts[path].update(documents=1, tokens=len(doc))
                counts[path].update({key: len(group) for key, group in doc.spans.items()})
                n_docs += 1
        _report_inputs(reader)
        if empty := [path for path, count in counts.items() if not count]:
            raise CatsError(
                f"No documents for {empty[0]}: the input gave {n_docs}. Give more "
                "input, or name its --format."
            )
    for path, count in counts.items():
        report(f"Wrote {path}: " + ", ".join(f"{n:,} {what}" for what, n in count.items()))


def _report_inputs(reader: CorpusReader) -> None:
    for name, n in reader.files.items():
        report(f"Read {n:,} file(s) as {name}")
    if names := reader.passed_over:
        listed = ", ".join(names[:10]) + (", ..." if len(names) > 10 else "")
        report(f"Skipped {len(names):,} file(s) in no corpus format: {listed}")
    for reason, n in reader.skipped.items():
        report(f"Skipped {n:,} document(s): {reason}")
