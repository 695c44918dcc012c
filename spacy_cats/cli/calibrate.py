from pathlib import Path
from typing import Annotated

import spacy
import typer

from ..errors import CatsError
from ..files.writing import whole_or_nothing
from ..training.corpora.inputs import read_corpus
from .options import Lang, Paragraphs, RawText, keep_inputs, report
from .pipelines import (
    MODEL_HELP,
    add_for_gold,
    check_replaceable,
    load_pipeline,
    own_pipes,
    pipes_with_gold,
)


def calibrate(
    pipeline: Annotated[str, typer.Argument(help=MODEL_HELP)],
    corpus: Annotated[Path, typer.Argument(help="Dev data: DocBins, or whatever convert reads.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A new folder. Default: in place, for a trained one."),
    ] = None,
    paragraphs: Paragraphs = False,
    raw_text: RawText = False,
    *,
    lang: Lang = "en",
) -> None:
    """Choose each pipe's threshold on dev data, and store it in the pipeline."""
    from ..training.scoring.evaluation import Protocol, Trial

    model, folder = str(pipeline), Path(pipeline)
    nlp = load_pipeline(model, lang)
    if output:
        check_replaceable(output)
        keep_inputs([corpus], output)
    elif not (folder / "config.cfg").exists():
        raise CatsError(f"{model} is installed, and stays as it is. Name a new folder with -o.")
    docs = list(read_corpus(corpus, nlp))
    add_for_gold(nlp, model, docs)
    names = pipes_with_gold(nlp, docs, corpus)
    if chosen := [name for name in names if own_pipes(nlp)[name].chosen_threshold is not None]:
        # A threshold in the config would hide the calibrated one.
        nlp = spacy.load(model, config={f"components.{name}.threshold": None for name in chosen})
        docs = list(read_corpus(corpus, nlp))
    for name in names:
        trial = Trial(nlp, name, docs, Protocol(paragraphs=paragraphs, raw_text=raw_text))
        threshold, merit = trial.best_threshold()
        own_pipes(nlp)[name].calibrated_threshold = threshold
        report(f"{name}: threshold {threshold:.2f}, score {100 * merit:.1f}")
    if output:
        with whole_or_nothing(output) as scratch:
            nlp.to_disk(scratch)
        return
    # In place, only these files change, so whatever else the folder holds stays.
    from ..pipeline.folders import write_folder

    for name in names:
        write_folder(folder / name, own_pipes(nlp)[name].files())
    with whole_or_nothing(folder / "config.cfg") as scratch:
        nlp.config.to_disk(scratch)
