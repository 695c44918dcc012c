"""Runs a workflow of recipes/project.yml from another folder, whose paths still hold."""

from pathlib import Path

import typer
from weasel.cli.run import project_run


def main(workflow: str, settings: list[str]) -> None:
    """Each of SETTINGS is NAME=VALUE, for one of the project's variables."""
    overrides = {}
    for name, _, value in (setting.strip('"').partition("=") for setting in settings):
        is_path = name in ("corpora", "sections") or (
            name.endswith("vectors") and Path(value).exists()
        )
        overrides[f"vars.{name}"] = Path(value).resolve().as_posix() if is_path else value
    project_run(Path(__file__).parent, workflow, overrides=overrides)


if __name__ == "__main__":
    typer.run(main)
