"""Where the results of `segment` go."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from smart_open.compression import compression_wrapper
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from ..errors import CatsError
from ..files.docbins import write_docs
from ..files.reading import format_suffix
from ..files.writing import check_writable, is_stream, whole_or_nothing
from .options import file_name
from .segment_formats import BY_SUFFIX, FORMATS, Format
from .segment_job import Job

Write = Callable[[Job, Any], None]


@dataclass(frozen=True)
class Output:
    path: Path | None = None  # None is standard output
    is_folder: bool = False

    @property
    def format(self) -> str:
        """The one that its name chooses."""
        suffix = format_suffix(self.path) if self.path and not self.is_folder else ""
        return BY_SUFFIX.get(suffix, "text")


def parse_output(typed: str | None) -> Output:
    """A final slash says that `v1.2/` is a folder, and a Path forgets that."""
    if typed is None or typed == "-":
        return Output()
    path = Path(typed)
    if os.path.exists(path):
        return Output(path, path.is_dir())
    return Output(path, not path.suffix or typed.endswith(("/", os.sep)))


@contextmanager
def destination(output: Output, name: str, several: bool) -> Iterator[Write]:
    """Yields a function that takes a job and its result in the format of this name.

    An output that cannot be written is refused at once. With `several`, results are named.
    """
    format, path = FORMATS[name], output.path
    with ExitStack() as stack:
        if name == "spacy":
            if path is None:
                raise CatsError("--format spacy is binary. Add --output FILE.spacy, or a folder.")
            yield partial(_add_doc, stack.enter_context(write_docs(path, every_attribute=True)))
        elif path and output.is_folder and name != "jsonl":
            check_writable(path)
            taken = {each.name.lower() for each in path.glob("*")}  # never replaced
            yield partial(_write_own_file, path, format, taken)
        else:
            if path and os.path.isdir(path):
                raise CatsError(f"{path} is a folder, but --format {name} writes one file.")
            if format.among_others is None and several:
                raise CatsError(f"--format {name} takes one document. Add --output FOLDER.")
            stream = _open(path, stack) if path else sys.stdout.buffer
            yield partial(_append, stream, format, several)


def _open(path: Path, stack: ExitStack) -> IO[bytes]:
    """A name such as chunks.jsonl.gz is packed."""
    scratch = path if is_stream(path) else stack.enter_context(whole_or_nothing(path))
    file = stack.enter_context(scratch.open("wb"))
    try:
        return stack.enter_context(compression_wrapper(file, "wb", filename=path.name))
    except ImportError as error:
        raise CatsError(f"{path} needs {error.name}. Install that, or name a .gz file.") from None


def _add_doc(add: Callable, job: Job, result: bytes) -> None:
    add(next(DocBin(store_user_data=True).from_bytes(result).get_docs(Vocab())))


def _write_own_file(folder: Path, format: Format, taken: set[str], job: Job, result: str) -> None:
    with whole_or_nothing(folder / file_name(job.stem, format.suffix, taken)) as path:
        path.write_bytes(result.encode(errors="replace"))


def _append(stream: IO[bytes], format: Format, several: bool, job: Job, result: str) -> None:
    if format.among_others and several:
        result = format.among_others(job.title, result)
    stream.write(result.encode(errors="replace"))
    stream.flush()
