"""Where the results of `segment` go."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..errors import CatsError
from ..files.docbins import write_docs
from ..files.writing import is_stream, whole_or_nothing
from .options import file_name, printable

# The formats that hold one document a file, with its suffix.
SUFFIXES = {
    "text": ".txt",
    "outline": ".md",
    "markdown": ".md",
    "html": ".html",
    "edus": ".edus",
    "rs3": ".rs3",
    "youtube": ".txt",
    "vtt": ".vtt",
    "json": ".json",
}
_SINGLE = ("html", "vtt", "rs3")  # two of these in a row are no valid file
_NAMED = ("outline", "markdown")  # in a row of several, each stands under its name


def as_docbin(doc: Doc, fields: dict[str, Any]) -> bytes:
    doc.user_data["fields"] = json.dumps(fields)
    return DocBin(docs=[doc], store_user_data=True).to_bytes()


def output_path(typed: str) -> Path:
    """A final slash says that `v1.2/` is a folder, and a Path forgets that."""
    path = Path(typed)
    if path.suffix and typed.endswith(("/", os.sep)):
        path.mkdir(parents=True, exist_ok=True)
    return path


def _is_folder(output: Path) -> bool:
    return output.is_dir() if output.exists() else not output.suffix


@contextmanager
def destination(
    output: Path | None, format: str, inputs: list[Path]
) -> Iterator[Callable[[str, bytes], None]]:
    """Yields a function that takes a document's name and its result."""
    with ExitStack() as stack:
        if format == "spacy":
            if output is None:
                raise CatsError("--format spacy is binary. Add --output FILE.spacy, or a folder.")
            add = stack.enter_context(write_docs(output, every_attribute=True))
            yield lambda _, data: add(
                next(DocBin(store_user_data=True).from_bytes(data).get_docs(Vocab()))
            )
        elif output and format in SUFFIXES and _is_folder(output):
            folder = output
            taken = {path.name.lower() for path in output.glob("*")}  # never replaced

            def write_own_file(name: str, data: bytes) -> None:
                with whole_or_nothing(
                    folder / file_name(Path(name).stem, SUFFIXES[format], taken)
                ) as path:
                    path.write_bytes(data)

            yield write_own_file
        else:
            if output and output.is_dir():
                raise CatsError(f"{output} is a folder, but --format {format} writes one file.")
            if output and not is_stream(output):
                output = stack.enter_context(whole_or_nothing(output))
            stream = stack.enter_context(output.open("wb")) if output else sys.stdout.buffer
            written, lone = False, [str(inputs[0])] * (len(inputs) == 1)

            def write(name: str, data: bytes) -> None:
                nonlocal written
                if written and format in _SINGLE:
                    raise CatsError(f"--format {format} takes one document. Add --output FOLDER.")
                if format in _NAMED and name not in ("stdin", *lone):
                    title = " ".join(printable(name).replace("`", "'").split())
                    data = f"`{title}`\n\n".encode(errors="replace") + data + b"\n"
                stream.write(data)
                stream.flush()
                written = True

            yield write
