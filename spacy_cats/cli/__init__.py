"""The command line: one thin file a command."""

import sys

import typer

from ..core.errors import CatsError

app = typer.Typer(
    help="Topic segments, discourse units and connectives for spaCy.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback()
def _root() -> None:
    pass


def main() -> None:
    try:
        app(prog_name="spacy-cats")
    except (CatsError, OSError) as error:
        sys.exit(f"Error: {error}")
