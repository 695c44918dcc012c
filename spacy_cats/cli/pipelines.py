"""From what the user typed to a pipeline. Imports no torch until one is made."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from .. import groups
from ..errors import CatsError
from ..pipeline.shipped import NAMES, RETIRED, no_such_model, shipped_folder
from .options import blank_pipeline

TASKS = (groups.SEGMENTS, groups.EDUS, groups.CONNECTIVES, groups.RELATIONS)
_FACTORIES = ("text_segmenter", "edu_segmenter", "discourse_parser")
MODEL_HELP = f"A trained pipeline's path or package, or a shipped model: {', '.join(NAMES)}."


def is_shipped(model: str) -> bool:
    return model in NAMES and not Path(model, "config.cfg").exists()


def ships_for(model: str, task: str) -> bool:
    """Some shipped models lack a task."""
    folder = shipped_folder(groups.SEGMENTS, "en", "en").parent.with_name(task)
    return is_shipped(model) and (folder if model == "auto" else folder / model).is_dir()


def load_pipeline(model: str, lang: str = "en") -> Language:
    if is_shipped(model):
        return blank_pipeline(lang)
    if not (Path(model, "config.cfg").exists() or spacy.util.is_package(model)):
        if model in RETIRED:
            raise no_such_model(groups.SEGMENTS, model)
        if (best := Path(model, "model-best")).exists():
            raise CatsError(f"{model} is no pipeline: it has no config.cfg. Try {best}.")
        raise CatsError(f"There is no pipeline {model!r}. Give one of these. {MODEL_HELP}")
    return spacy.load(model)


def check_replaceable(output: Path) -> None:
    if output.exists() and not (output / "meta.json").exists():
        raise CatsError(f"{output} exists and is no pipeline. Name a new folder.")


def own_pipes(nlp: Language, task: str | None = None) -> dict[str, Any]:
    return {
        name: pipe
        for name, pipe in nlp.pipeline
        if nlp.get_pipe_meta(name).factory in _FACTORIES and task in (None, pipe.task)  # type: ignore[attr-defined]
    }


def add_missing(nlp: Language, model: str, tasks: Iterable[str]) -> None:
    """Adds a shipped model for each task that the pipeline has no pipe for."""
    for task in (task for task in tasks if not own_pipes(nlp, task)):
        config = {"pretrained": model if ships_for(model, task) else "auto"}
        if task == groups.SEGMENTS:
            nlp.add_pipe("text_segmenter", config=config)
        elif task == groups.RELATIONS:
            add_missing(nlp, model, [groups.EDUS])
            nlp.add_pipe("discourse_parser", config=config)
        else:
            name = "edu_segmenter" if task == groups.EDUS else task
            name += "_shipped" * (name in nlp.component_names)
            nlp.add_pipe("edu_segmenter", name=name, config=config | {"task": task})


def add_for_gold(nlp: Language, model: str, docs: list[Any], *, trees: bool = False) -> None:
    """If `model` names a shipped one, adds its pipe for each task that the Docs have spans for."""
    tasks = TASKS if trees and nlp.lang == "en" else TASKS[:-1]  # the shipped parsers are English
    with_gold = [task for task in tasks if any(task in doc.spans for doc in docs)]
    add_missing(nlp, model, (task for task in with_gold if ships_for(model, task)))
    if is_shipped(model) and with_gold and not own_pipes(nlp):
        raise no_such_model(with_gold[0], model)


def pipes_with_gold(
    nlp: Language, docs: list[Any], corpus: Path, *, trees: bool = False
) -> list[str]:
    """A parser has no threshold to calibrate, so it is among these only with `trees`."""
    keys = {key for doc in docs for key in doc.spans}
    pipes = {n: p for n, p in own_pipes(nlp).items() if trees or p.task != groups.RELATIONS}
    names = [name for name, pipe in pipes.items() if keys & {pipe.spans_key, pipe.task}]
    if not names:
        raise CatsError(
            f"{corpus} has gold spans for {', '.join(sorted(keys)) or 'nothing'}, but the "
            f"pipeline finds {', '.join(p.task for p in pipes.values()) or 'none of ours'}."
        )
    return names
