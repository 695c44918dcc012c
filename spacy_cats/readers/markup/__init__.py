"""Formats that stay their own text, and whose markup states their structure."""

from ...text import markdown
from ...text.front_matter import front_matter
from ..draft import Draft
from ..source import Source


def read(source: Source) -> Draft:
    blocks = list(markdown.blocks(source.text, mdx=source.suffix == ".mdx"))
    return Draft(source.text, blocks, front_matter(source.text).title)
