from importlib import resources
from pathlib import Path
from typing import Annotated

import typer

from ..core.errors import CatsError


def init_config(
    name: Annotated[str, typer.Argument(help="Which config. See --list.")] = "finetune",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: standard output.")
    ] = None,
    list_all: Annotated[bool, typer.Option("--list", help="Describe each config.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace an existing file.")] = False,
) -> None:
    """Write one of the training configs."""
    configs = {
        file.name.removesuffix(".cfg"): file.read_text("utf-8")
        for file in sorted(resources.files("spacy_cats.configs").iterdir(), key=str)
        if file.name.endswith(".cfg")
    }
    if list_all:
        for each, text in configs.items():
            typer.echo(f"{each:24}{text.splitlines()[0].lstrip('# ')}")
    elif name not in configs:
        raise CatsError(f"There is no config {name!r}. Choose from: {', '.join(configs)}.")
    elif output is None:
        typer.echo(configs[name], nl=False)
    elif output.exists() and not force:
        raise CatsError(f"{output} exists. Name another file, or add --force.")
    else:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_text(configs[name], "utf-8")
