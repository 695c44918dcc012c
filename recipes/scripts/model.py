"""The two steps that make each shipped model."""

import gc
from pathlib import Path
from typing import Literal

import spacy
import typer
from recipe_configs import recipe_config
from spacy.cli._util import parse_config_overrides
from spacy.cli.train import train as spacy_train

from spacy_cats.cli.calibrate import calibrate
from spacy_cats.cli.export import export

app = typer.Typer(help=__doc__)


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def train(
    context: typer.Context,
    config: str,
    run: str | None = None,
    gpu_id: int = -1,
    bf16: Literal["true", "false"] = "false",
) -> None:
    """`spacy train` with any overrides, into training/RUN or training/CONFIG."""
    (folder := Path("training", run or config)).mkdir(parents=True, exist_ok=True)
    (path := folder / "config.cfg").write_text(recipe_config(config), "utf-8")
    (pipe,) = spacy.util.load_config(path)["nlp"]["pipeline"]
    overrides = {f"initialize.components.{pipe}.bf16": bf16 == "true"}
    overrides |= parse_config_overrides(context.args)
    gc.set_threshold(100_000)  # the augmenters make millions of small objects
    spacy_train(path, folder, use_gpu=gpu_id, overrides=overrides)


@app.command()
def ship(
    pipeline: Path,
    dev: Path,
    output: Path,
    paragraphs: bool = False,
    threshold: float | None = None,
) -> None:
    """`calibrate` on DEV, and `export` into OUTPUT, whose card stays.

    --threshold takes the place of `calibrate`, for a model whose card gives the reason.
    """
    nlp = spacy.load(pipeline)
    if threshold is not None:
        nlp.pipeline[0][1].calibrated_threshold = threshold
        nlp.to_disk(pipeline)
    elif nlp.pipe_names != ["discourse_parser"]:  # which has no threshold
        calibrate(str(pipeline), dev, paragraphs=paragraphs)
    export(pipeline, output, card=output / "README.md")


if __name__ == "__main__":
    app()
