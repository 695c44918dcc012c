"""What several commands share."""

import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Annotated

import regex
import spacy
import typer
from spacy.language import Language

from ..errors import CatsError

Lang = Annotated[str, typer.Option(help="spaCy's code for the language; xx if it has none.")]
Encoding = Annotated[
    str | None,
    typer.Option(help="Default: recognised from the file's bytes."),
]
SavedPipeline = Annotated[
    Path,
    typer.Argument(exists=True, file_okay=False, help="A trained pipeline's folder."),
]
Paragraphs = Annotated[
    bool, typer.Option("--paragraphs", help="Show the topic pipe the paragraph breaks.")
]
RawText = Annotated[
    bool,
    typer.Option("--raw-text", help="Use the pipeline's tokens and sentences, not gold ones."),
]
UseSentences = Annotated[
    bool,
    typer.Option("--use-sentences", help="Give the EDU or connective pipe the file's sentences."),
]


def printable(text: str) -> str:
    """Spells out the control characters that a terminal would obey."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda found: f"\\x{ord(found[0]):02x}", text)


def report(message: str) -> None:
    typer.echo(printable(message), err=True)


def keep_inputs(inputs: Iterable[Path], output: Path | None) -> None:
    """Refuses to replace an input, under whatever name, or a folder that holds one."""
    for path in inputs if output and output.exists() else ():
        places = [path, *path.resolve().parents]
        if output and path.exists() and any(map(output.samefile, places)):
            raise CatsError(
                f"{path} is also an input, which writing {output} would lose. Name another output."
            )


def report_unused_sentences(path: Path) -> None:
    report(f"{path} has sentences, which went unused. Add --use-sentences to use them.")


def blank_pipeline(lang: str) -> Language:
    try:
        return spacy.blank(lang)
    except ImportError as error:
        raise CatsError(f"spaCy cannot load the language {lang!r}; try xx. {error}") from None


def pattern(value: str | None, option: str) -> re.Pattern | None:
    try:
        return re.compile(value) if value else None
    except re.error as error:
        raise CatsError(f"{option} is not a regular expression: {error}.") from None


def file_name(name: str, suffix: str, taken: set[str]) -> str:
    """A safe name for a document's own file, which is not yet in `taken`."""
    stem = regex.sub(r"[^\w.-]+", "_", name).encode()[-200:].decode(errors="ignore")
    stem = stem.strip("._") or "document"  # a name may have 255 bytes
    candidates = (f"{stem}{f'-{i}' if i > 1 else ''}{suffix}" for i in count(1))
    free = next(each for each in candidates if each.lower() not in taken)
    taken.add(free.lower())
    return free
