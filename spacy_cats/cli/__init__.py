"""The command line: one thin file a command."""

import signal
import sys

import typer

from ..errors import CatsError
from .align_vectors import align_vectors
from .calibrate import calibrate
from .convert import convert
from .evaluate import evaluate
from .export import export
from .init_config import init_config
from .label import label
from .options import report
from .segment import segment
from .splits import make_splits

app = typer.Typer(
    help="Topic segments, discourse units and connectives for spaCy.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (segment, convert, init_config, calibrate, evaluate, label, export, align_vectors):
    app.command()(command)
app.command(hidden=True)(make_splits)


def main() -> None:
    # Leaving by an exception ends the workers and removes what is half written.
    for stop in signal.Signals:
        if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="spacy-cats")
    except (CatsError, OSError) as error:
        report(f"Error: {error}")
        sys.exit(1)
