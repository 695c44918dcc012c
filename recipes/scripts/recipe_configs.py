"""Prints a config of recipes/configs in full. `spacy train` takes it with `--code` this file."""

import sys
from pathlib import Path

import typer

from spacy_cats.cli.init_config import read_configs, user_configs, whole_config

sys.path.append(str(Path(__file__).parent))  # `--code` does not
import muon  # noqa: E402, F401  registers the optimizer that the topic configs name
import restyler  # noqa: E402, F401  registers the augmenter that the topic configs name


def recipe_config(name: str) -> str:
    return whole_config(name, user_configs() | read_configs(Path(__file__).parents[1] / "configs"))


def main(name: str) -> None:
    print(recipe_config(name), end="")


if __name__ == "__main__":
    typer.run(main)
