"""Formats that stay their own text, and whose markup states their structure."""

from ...text import markdown
from ...text.front_matter import front_matter
from ..draft import Draft
from ..source import Source
from . import asciidoc, latex, rst

_READERS = {"asciidoc": asciidoc.read, "latex": latex.read, "rst": rst.read}


def read(source: Source) -> Draft:
    if source.format in _READERS:
        # Each line end becomes an LF, in a copy in which all offsets hold.
        draft = _READERS[source.format](source.text.replace("\r\n", " \n").replace("\r", "\n"))
        draft.text, draft.states_all_headings = source.text, bool(draft.headings)
        return draft
    blocks = list(markdown.blocks(source.text, mdx=source.suffix == ".mdx"))
    return Draft(source.text, blocks, front_matter(source.text).title)
