from pathlib import Path
from typing import Annotated

import typer

from ..errors import CatsError
from .options import SavedPipeline, report
from .pipelines import load_pipeline, own_pipes


def export(
    pipeline: SavedPipeline,
    output: Annotated[Path, typer.Argument(help="The folder for the three files.")],
    card: Annotated[
        Path,
        typer.Option(exists=True, dir_okay=False, help="The model card, in Markdown."),
    ],
    pipe: Annotated[str | None, typer.Option(help="Which pipe, if there are several.")] = None,
) -> None:
    """Write a pipe as a shipped model: compact safetensors, a manifest and a card."""
    from ..pipeline import folders

    nlp = load_pipeline(str(pipeline))
    pipes = own_pipes(nlp)
    name = pipe or (next(iter(pipes)) if len(pipes) == 1 else None)
    if name not in pipes:
        raise CatsError(f"Name the pipe with --pipe. This pipeline has: {', '.join(pipes)}.")
    architecture = nlp.config.interpolate()["components"][name]["model"]
    files = pipes[name].files(architecture=architecture, compact=True)
    folders.write_folder(output, files | {folders.CARD: card.read_bytes()})
    report(f"Wrote {output}: {len(files[folders.WEIGHTS]) / 1e6:.1f} MB of weights")
