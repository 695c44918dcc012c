import json
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from .. import groups
from ..files.writing import whole_or_nothing
from ..training.corpora.inputs import read_corpus
from .options import (
    Lang,
    Paragraphs,
    RawText,
    UseSentences,
    keep_inputs,
    pattern,
    printable,
    report_unused_sentences,
)
from .pipelines import MODEL_HELP, add_for_gold, load_pipeline, own_pipes, pipes_with_gold


def evaluate(
    model: Annotated[str, typer.Argument(help=MODEL_HELP)],
    corpus: Annotated[Path, typer.Argument(help="DocBins, or whatever convert reads.")],
    convention: Annotated[
        Literal["ours", "koshorek", "both"], typer.Option(help="How topics are scored.")
    ] = "both",
    k: Annotated[
        int | None,
        typer.Option(min=1, help="Pk's window in our convention, as for a subset."),
    ] = None,
    paragraphs: Paragraphs = False,
    raw_text: RawText = False,
    group_by: Annotated[
        str | None,
        typer.Option(help="Also score by this regular expression's match in the ids."),
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, help="Score the first documents only.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write JSON here too.")
    ] = None,
    lang: Lang = "en",
    *,
    level: Annotated[
        int | None,
        typer.Option(min=1, max=2, help="1 cuts and scores main sections only; 2 all sections."),
    ] = None,
    use_sentences: UseSentences = False,
) -> None:
    """Score each pipe for which the corpus has gold spans."""
    from ..training.scoring.evaluation import Protocol, Trial
    from ..training.scoring.tree_report import report_trees

    keep_inputs([corpus], output)
    grouping = pattern(group_by, "--group-by")
    nlp = load_pipeline(model, lang)
    docs = list(islice(read_corpus(corpus, nlp), limit))
    add_for_gold(nlp, model, docs, trees=True)
    settings: dict[str, Any] = {"paragraphs": paragraphs, "raw_text": raw_text, "k": k}
    settings |= {"level": level, "use_sentences": use_sentences}
    unused = False
    results: dict[str, list[dict[str, Any]]] = {}
    for name in pipes_with_gold(nlp, docs, corpus, trees=True):
        if own_pipes(nlp)[name].task == groups.RELATIONS:
            results[name] = report_trees(nlp, name, docs, raw_text=raw_text, group_by=grouping)
            continue
        conventions: Any = ["ours", "koshorek"] if convention == "both" else [convention]
        is_topics = own_pipes(nlp)[name].task == groups.SEGMENTS
        for each in conventions if is_topics else conventions[:1]:
            trial = Trial(nlp, name, docs, Protocol(convention=each, **settings))
            results.setdefault(name, []).extend(trial.report(grouping))
            unused |= trial.left_sentences_unused
    text = json.dumps(results, indent=2)
    if output:
        with whole_or_nothing(output) as scratch:
            scratch.write_text(text + "\n", "utf-8")
    typer.echo(text if as_json else "\n\n".join(map(_table, results.values())))
    if unused:
        report_unused_sentences(corpus)


def _table(rows: list[dict[str, Any]]) -> str:
    """Markdown that also lines up in a terminal. Scores are percentages."""

    def cell(value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return f"{100 * value:.1f}" if isinstance(value, float) else printable(str(value or "-"))

    lines = [list(rows[0]), *([cell(value) for value in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
