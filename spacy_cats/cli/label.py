from pathlib import Path
from typing import Annotated, Literal

import typer

from .. import groups
from ..errors import CatsError
from ..exports.edus import one_line
from ..files.writing import whole_or_nothing
from ..training.corpora.corpus_file import CorpusFile
from ..training.corpora.discourse import disrpt, disrpt_writer
from .options import (
    Encoding,
    Lang,
    UseSentences,
    file_name,
    keep_inputs,
    report,
    report_unused_sentences,
)
from .pipelines import MODEL_HELP, add_missing, load_pipeline, own_pipes, ships_for


def label(
    model: Annotated[str, typer.Argument(help=MODEL_HELP)],
    path: Annotated[Path, typer.Argument(help="A .tok, .conll or .conllu file.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write.")],
    task: Annotated[
        Literal["edus", "connectives"] | None,
        typer.Option(help="Default: what the file, or else the pipeline, labels."),
    ] = None,
    year: Annotated[
        int | None,
        typer.Option(help="Whose spelling to use. Default: the file's, else 2025."),
    ] = None,
    edu_lines: Annotated[
        bool,
        typer.Option("--edu-lines", help="Write a folder: a file a document, an EDU a line."),
    ] = False,
    lang: Lang = "en",
    encoding: Encoding = None,
    *,
    use_sentences: UseSentences = False,
) -> None:
    """Label a DISRPT file, and keep its other columns, comments and rows as they are."""
    keep_inputs([path], None if edu_lines and output.is_dir() else output)
    file = CorpusFile(path, encoding)
    treebank = disrpt.parse(file)
    if not treebank.documents:
        raise CatsError(f"{path} has no tokens to label.")
    nlp = load_pipeline(model, lang)
    offered = [pipe.task for pipe in own_pipes(nlp).values() if pipe.task in disrpt.SPELLINGS]
    in_file = sorted((name for name, _ in treebank.spellings), reverse=True)
    chosen = groups.EDUS if edu_lines else task or [*in_file, *offered, groups.EDUS][0]
    if ships_for(model, chosen):
        add_missing(nlp, model, [chosen])
    if not (pipes := own_pipes(nlp, chosen)):
        raise CatsError(f"{model} has no pipe for {chosen}. Choose another model or --task.")
    name, pipe = next(iter(pipes.items()))
    pipe.use_sentences |= use_sentences
    unlabelled = (d.to_doc(nlp, sentences=treebank.has_sentences) for d in treebank.documents)
    docs = nlp.pipe(unlabelled, disable=[other for other in own_pipes(nlp) if other != name])
    # Masked documents get no spans: their gold labels must not pass for predictions.
    labels = {row.line: 0 for document in treebank.masked for row in document.rows}
    taken: set[str] = set()
    for document, doc in zip(treebank.documents, docs, strict=True):
        spans = doc.spans[pipe.spans_key]
        labels |= disrpt_writer.line_labels(document, spans, chosen)
        if edu_lines:
            keep_inputs([path], target := output / file_name(document.id, ".edus", taken))
            with whole_or_nothing(target) as scratch:
                scratch.write_text("".join(f"{one_line(edu.text)}\n" for edu in spans), "utf-8")
    if not edu_lines:
        year = year or disrpt_writer.spelling_year(treebank) or 2025
        with whole_or_nothing(output) as scratch:
            scratch.write_bytes(disrpt_writer.relabel(file.text, labels, chosen, year).encode())
    for reason, count in file.skipped.items():
        report(f"Left {count} document(s) without labels: {reason}")
    if treebank.has_sentences and not pipe.use_sentences:
        report_unused_sentences(path)
    report(f"Wrote {chosen} for {len(treebank.documents)} document(s) to {output}")
