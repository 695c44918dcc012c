from collections import Counter, defaultdict
from contextlib import ExitStack
from functools import partial
from itertools import permutations
from pathlib import Path
from typing import Annotated

import typer
from spacy.tokens import Doc
from tqdm import tqdm

from .. import groups
from ..errors import CatsError
from ..files.docbins import write_docs
from ..training.corpora.inputs import FORMATS, CorpusReader, holds_docbins
from .options import Encoding, Lang, blank_pipeline, keep_inputs, pattern, report
from .pipelines import TASKS


def convert(
    inputs: Annotated[
        list[Path], typer.Argument(help="Corpus files, DocBins, folders or archives.")
    ],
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
    *,
    test: Annotated[
        Path | None, typer.Option(help="Hold as many more out, and write them here.")
    ] = None,
) -> None:
    """Turn a topic or discourse corpus into DocBins, and split off dev and test data."""
    places = {"--output": output, "--dev": dev, "--test": test}
    for (name, inner), (other, outer) in permutations(places.items(), 2):
        if inner and outer and inner.resolve().is_relative_to(outer.resolve()):
            raise CatsError(f"{name} must be outside {other}, or the two sets would be mixed.")
    excluded = pattern(exclude, "--exclude")
    reader = CorpusReader(blank_pipeline(lang), format, encoding)
    counts: dict[Path, Counter[str]] = {path: Counter() for path in places.values() if path}
    kinds: dict[frozenset[str], Counter[Path]] = defaultdict(Counter)
    with ExitStack() as stack:
        write = partial(write_docs, every_attribute=any(map(holds_docbins, inputs)))
        writers = {path: stack.enter_context(write(path)) for path in counts}
        for path in counts:
            keep_inputs(inputs, path)
        n_docs = 0
        for doc in tqdm(reader.read(inputs), "Converting", unit=" documents", delay=1):
            if excluded and excluded.search(str(doc.user_data.get("id", ""))):
                reader.skipped["excluded by id"] += 1
            elif groups.SEGMENTS in doc.spans and len(doc.spans[groups.SEGMENTS]) < min_segments:
                reader.skipped[f"fewer than {min_segments} segments"] += 1
            else:
                # Evenly spread over the documents of each task, from the second on.
                seen = kinds[frozenset(doc.spans).intersection(TASKS)]
                due = (p for p in (dev, test) if p and seen[p] < seen.total() * dev_share)
                seen[path := next(due, output)] += 1
                writers[path](doc)
                counts[path].update(documents=1, tokens=len(doc))
                counts[path].update(_sizes(doc))
                n_docs += 1
        for path in counts:  # what lies in a folder is only known to be an input once it is read
            keep_inputs(reader.paths, path)
        _report_inputs(reader)
        if empty := [path for path, count in counts.items() if not count]:
            raise CatsError(
                f"No documents for {empty[0]}: the input gave {n_docs}. Give more "
                "input, or name its --format."
            )
    for path, count in counts.items():
        report(f"Wrote {path}: " + ", ".join(f"{n:,} {what}" for what, n in count.items()))


def _sizes(doc: Doc) -> dict[str, int]:
    """A relation takes two spans."""
    return {key: len(spans) // (1 + (key == groups.RELATIONS)) for key, spans in doc.spans.items()}


def _report_inputs(reader: CorpusReader) -> None:
    for name, n in reader.files.items():
        report(f"Read {n:,} file(s) as {name}")
    if names := reader.passed_over:
        listed = ", ".join(names[:10]) + (", ..." if len(names) > 10 else "")
        report(
            f"Skipped {len(names):,} file(s) in no corpus format, or made from the others: {listed}"
        )
    for reason, n in reader.skipped.items():
        report(f"Skipped {n:,} document(s): {reason}")
    for problem in reader.broken:
        report(problem)
