"""What `segment` writes for one Doc, and where it goes."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..core import groups
from ..core.errors import CatsError
from ..core.formats.docbins import write_docs
from ..core.formats.files import LINE_END
from ..core.formats.output import is_stream, whole_or_nothing
from ..documents.chunking.chunks import Chunk
from ..documents.outline.keywords import keywords, terms
from .options import file_name, printable

# The formats that hold one document a file, with its suffix.
SUFFIXES = {
    "text": ".txt",
    "html": ".html",
    "edus": ".edus",
    "youtube": ".txt",
    "vtt": ".vtt",
    "json": ".json",
}
_SINGLE = ("html", "vtt")  # two of these in a row are no valid file


def as_text(doc: Doc, name: str, chunks: list[Chunk] | None) -> str:
    """EDUs are parted by a bar, and connectives stand in braces."""
    if chunks is None:
        segments = doc.spans[groups.SEGMENTS]
        titles = keywords([terms(span) for span in segments])
        parts = [
            (", ".join(words), span.start_char, span.end_char)
            for words, span in zip(titles, segments, strict=True)
        ]
    else:
        parts = [
            (" > ".join([*c.headings, f"size {c.size}"]), c.start_char, c.end_char) for c in chunks
        ]
    characters = list(doc.text)
    for span in doc.spans.get(groups.CONNECTIVES, ()):
        characters[span.start_char] = "{" + characters[span.start_char]
        characters[span.end_char - 1] += "}"
    for span in doc.spans.get(groups.EDUS, ()):
        characters[span.start_char] = "| " + characters[span.start_char]
    blocks = [
        f"--- {number}/{len(parts)}: {title}\n{''.join(characters[start:end]).strip()}\n"
        for number, (title, start, end) in enumerate(parts, start=1)
    ]
    return printable(LINE_END.sub("\n", "\n".join([f"=== {name}\n", *blocks, ""])))


def as_docbin(doc: Doc, fields: dict[str, Any]) -> bytes:
    doc.user_data["fields"] = json.dumps(fields)
    return DocBin(docs=[doc], store_user_data=True).to_bytes()


def _is_folder(output: Path) -> bool:
    return output.is_dir() if output.exists() else not output.suffix


@contextmanager
def destination(output: Path | None, format: str) -> Iterator[Callable[[str, bytes], None]]:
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
            taken = {path.name.lower() for path in output.glob("*")}  # never replaced

            def write_own_file(name: str, data: bytes) -> None:
                with whole_or_nothing(
                    output / file_name(Path(name).stem, SUFFIXES[format], taken)
                ) as path:
                    path.write_bytes(data)

            yield write_own_file
        else:
            if output and output.is_dir():
                raise CatsError(f"{output} is a folder, but --format {format} writes one file.")
            if output and not is_stream(output):
                output = stack.enter_context(whole_or_nothing(output))
            stream = stack.enter_context(output.open("wb")) if output else sys.stdout.buffer
            written = False

            def write(name: str, data: bytes) -> None:
                nonlocal written
                if written and format in _SINGLE:
                    raise CatsError(f"--format {format} takes one document. Add --output FOLDER.")
                stream.write(data)
                stream.flush()
                written = True

            yield write
