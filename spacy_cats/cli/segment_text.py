"""What `segment` shows of a Doc in a terminal."""

from spacy.tokens import Doc

from .. import groups
from ..batches.results import segment_titles
from ..chunks.chunks import Chunk
from ..chunks.labels import SEPARATOR
from ..exports.trees import as_indented
from ..files.reading import LINE_END
from ..text.layout import layout_of
from ..text.times import clock
from ..titles.titles import Titler
from .options import printable


def for_terminal(text: str) -> str:
    return printable(LINE_END.sub("\n", text))


def as_text(doc: Doc, name: str, chunks: list[Chunk] | None, titler: Titler | None) -> str:
    """EDUs are parted by a bar, and connectives stand in braces. A tree comes last."""
    if chunks is None:
        segments = list(doc.spans[groups.SEGMENTS])
        times = layout_of(doc).cues.times_at([span.start for span in segments])
        titles = segment_titles(doc, titler)
        parts = [
            (title if time is None else f"{clock(time)} {title}", span.start_char, span.end_char)
            for span, title, time in zip(segments, titles, times, strict=True)
        ]
    else:
        parts = [(_label(chunk), chunk.start_char, chunk.end_char) for chunk in chunks]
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
    if groups.RELATIONS in doc.spans:
        blocks.append(f"--- tree\n{as_indented(doc)}")
    return for_terminal("\n".join([f"=== {name}\n", *blocks, ""]))


def _label(chunk: Chunk) -> str:
    facts = [SEPARATOR.join([*chunk.headings, f"size {chunk.size}"])]
    if chunk.start is not None and chunk.end is not None:
        facts += [f"{clock(chunk.start)} to {clock(chunk.end)}", *chunk.speakers]
    facts += [f"page {page}" for page in chunk.pages]
    return "\n".join([", ".join(facts), *(f"[{line}]" for line in chunk.context.splitlines())])
