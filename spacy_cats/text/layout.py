"""What `read` keeps of a file's layout, and how to get it back from a Doc.

It is all in span groups, so a DocBin keeps it. Any Doc may lack any of it.
"""

from itertools import groupby
from typing import NamedTuple

from spacy.tokens import Doc, Span

from .. import groups
from . import markdown
from .front_matter import front_matter

# Headings, code and tables are in `groups.STRUCTURE`. Its attrs may hold the document's
# "title", and "headings": the text of each heading, without markup.
ITEMS, TABLE_HEADERS, PAGES = "cats_items", "cats_table_headers", "cats_pages"
PAGE = "PAGE"


class Heading(NamedTuple):
    span: Span
    level: int  # from 1 to 6
    title: str  # without markup or anchors


class Page(NamedTuple):
    span: Span
    number: int  # its place in the file, from 1


class Turn(NamedTuple):
    span: Span
    speaker: str | None


def title(doc: Doc) -> str | None:
    """The title in the file's front matter or properties, which its text may not show."""
    structure = doc.spans.get(groups.STRUCTURE)
    return None if structure is None else structure.attrs.get("title")


def is_complete(doc: Doc) -> bool:
    """Whether the file's format states every heading, so that no plain line is one."""
    structure = doc.spans.get(groups.STRUCTURE)
    return structure is not None and structure.attrs.get("complete", False)


def front_matter_end(doc: Doc) -> int:
    """The character after a Markdown file's front matter, or 0."""
    blocks = doc.spans.get(groups.STRUCTURE)
    opens = blocks and blocks[0].label_ == groups.CODE and blocks[0].start < 2
    return front_matter(doc[: blocks[0].end].text).end_char if blocks and opens else 0


def headings(doc: Doc) -> list[Heading]:
    """The headings that the file states, in order."""
    spans = [span for span in doc.spans.get(groups.STRUCTURE, ()) if span.label_ in groups.HEADINGS]
    titles = doc.spans[groups.STRUCTURE].attrs.get("headings", ()) if spans else ()
    if len(titles) != len(spans):
        titles = [markdown.heading_text(span.text) for span in spans]
    return [Heading(s, int(s.label_[1]), text) for s, text in zip(spans, titles, strict=True)]


def list_items(doc: Doc) -> list[Span]:
    """Each item from its marker on, in order. An item holds the items nested in it."""
    return list(doc.spans.get(ITEMS, ()))


def table_headers(doc: Doc) -> list[Span]:
    """The header row, with the rule under it, of each table that has one."""
    return list(doc.spans.get(TABLE_HEADERS, ()))


def pages(doc: Doc) -> list[Page]:
    """A PDF's pages that have text, in order. They do not overlap."""
    if PAGES not in doc.spans:
        return []
    group = doc.spans[PAGES]
    return [Page(*page) for page in zip(group, group.attrs.get("numbers", ()), strict=False)]


def turns(doc: Doc) -> list[Turn]:
    """A transcript's runs of cues with one speaker, in order."""
    cues = doc.spans.get(groups.CUES)
    said = zip(cues, cues.attrs.get("speakers", ()), strict=False) if cues else ()
    runs = ((name, [cue for cue, _ in run]) for name, run in groupby(said, lambda pair: pair[1]))
    return [Turn(doc[run[0].start : run[-1].end], name) for name, run in runs]
