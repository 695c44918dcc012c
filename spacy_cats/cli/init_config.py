from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Annotated, Any

import typer
from spacy.util import CONFIG_SECTION_ORDER
from thinc.api import Config

from ..errors import CatsError
from ..files.writing import whole_or_nothing

# A config with this section holds only what differs from the one that the section names.
_EXTENDS = "extends"


def init_config(
    name: Annotated[str, typer.Argument(help="Which config. See --list.")] = "finetune",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: standard output.")
    ] = None,
    list_all: Annotated[bool, typer.Option("--list", help="Describe each config.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace an existing file.")] = False,
) -> None:
    """Write one of the training configs."""
    configs = user_configs()
    if list_all:
        for each, text in sorted(configs.items()):
            typer.echo(f"{each:24}{text.splitlines()[0].lstrip('# ')}")
    elif name not in configs:
        raise CatsError(f"There is no config {name!r}. Choose from: {', '.join(configs)}.")
    elif output is None:
        typer.echo(whole_config(name, configs), nl=False)
    elif output.exists() and not force:
        raise CatsError(f"{output} exists. Name another file, or add --force.")
    else:
        with whole_or_nothing(output) as scratch:
            scratch.write_text(whole_config(name, configs), "utf-8")


def user_configs() -> dict[str, str]:
    folder = resources.files("spacy_cats.configs")
    return read_configs(folder) | read_configs(folder / "variants")


def read_configs(folder: Traversable) -> dict[str, str]:
    return {
        file.name.removesuffix(".cfg"): file.read_text("utf-8")
        for file in sorted(folder.iterdir(), key=str)
        if file.name.endswith(".cfg")
    }


def _changed(base: Any, changes: Any) -> Any:
    """A block that names its function replaces the old one. Others keep what they leave out."""
    both_blocks = isinstance(base, dict) and isinstance(changes, dict)
    if not both_blocks or any(key.startswith("@") for key in changes):
        return changes
    return {**base, **{key: _changed(base.get(key), value) for key, value in changes.items()}}


def whole_config(name: str, configs: dict[str, str]) -> str:
    """The config of this name, with all that it takes from those that it extends."""
    config = Config().from_str(configs[name], interpolate=False)
    if _EXTENDS not in config:
        return configs[name]
    base = Config().from_str(whole_config(config.pop(_EXTENDS)["name"], configs), interpolate=False)
    opening_comment = configs[name].partition("\n\n")[0]
    merged = Config(
        _changed(base, config), section_order=CONFIG_SECTION_ORDER, is_interpolated=False
    )
    return f"{opening_comment}\n\n{merged.to_str(interpolate=False)}\n"
