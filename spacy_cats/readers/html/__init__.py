"""Web pages."""

import re

from lxml import etree
from lxml.html import HTMLParser

from ...errors import CatsError
from ..draft import Draft
from ..source import Source
from .content import main_content
from .flow import Flow

# Browsers read on after these tags, where this parser would stop.
_ENDS = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)


def read(source: Source) -> Draft:
    return read_page(source.text, source.name)


def read_page(text: str, name: str, *, whole: bool = False) -> Draft:
    """With `whole`, nothing is taken for navigation."""
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(_ENDS.sub("", text).encode(), parser)
    if root is None:
        return Draft("")
    flow, title = Flow(), root.findtext("head/title")
    scripted = root.xpath("boolean(//script | //frame)")
    too_deep = CatsError(f"{name} is nested too deeply. Close its open tags.")
    if parser.error_log.filter_from_fatals():
        raise too_deep
    try:
        flow.write(root if whole else main_content(root))
    except RecursionError:
        raise too_deep from None
    draft = flow.writer.draft(title)
    if scripted and not draft.text:
        raise CatsError(
            f"{name} has no text of its own: scripts or frames load it. Save the page from a "
            "browser once it is shown."
        )
    return draft
