"""From a page's bytes to the tree that a browser builds."""

import html
import re

import webencodings
from selectolax.lexbor import LexborHTMLParser, LexborNode

from ...errors import CatsError
from ..source import Source
from .nesting import VOID, is_too_deep

_XML_ONLY = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)|<([\w:-]++)[^<>]*/>", re.DOTALL)
_DECLARATION = re.compile(
    rb"""(?is)<!--.*?(?:-->|\Z)|<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)"""
    rb"""\s*=\s*["']?\s*([\w:.-]+)"""
)
# Python's codec of the first name is narrower than what browsers read under it. A declaration
# that could be read as ASCII is not in UTF-16.
_MEANT = {"gbk": "gb18030", "utf-16le": "utf-8", "utf-16be": "utf-8", "replacement": "utf-8"}
_MAX_SIGNS = 100


def page_text(source: Source) -> str:
    """selectolax can decode too, but loses the curly quotes of a page that declares Latin-1."""
    if isinstance(source.content, str) or source.encoding:
        return source.text
    data = source.content
    label = next(filter(None, _DECLARATION.findall(data[:50_000])), b"")
    declared = webencodings.lookup(label.decode())
    if declared is None:
        return source.text
    # Tools that save a page again as UTF-8 leave its old declaration in it.
    is_utf8 = not data.isascii() and data.decode(errors="ignore").encode() == data
    name = "utf-8" if is_utf8 else _MEANT.get(declared.name, declared.name)
    return str(webencodings.decode(data, name)[0])


def parse(text: str, name: str, *, xml: bool = False) -> LexborHTMLParser:
    if xml or re.match(r"\s*<\?xml", text):
        text = _XML_ONLY.sub(_as_html, text)
    page = _parse(text, name)
    _place_streamed_parts(page)
    for frame in page.css("iframe[srcdoc]"):
        if body := _parse(frame.attributes["srcdoc"] or "", name).body:
            frame.replace_with(body)
    return page


def _parse(text: str, name: str) -> LexborHTMLParser:
    if is_too_deep(text):
        raise CatsError(f"{name} is nested too deeply. Close its open tags.")
    return LexborHTMLParser(text, scripting=True)


def _as_html(found: re.Match[str]) -> str:
    if found[2] is None:
        return html.escape(found[1], quote=False)
    return found[0] if found[2] in VOID else f"{found[0][:-2]}></{found[2]}>"


def _place_streamed_parts(page: LexborHTMLParser) -> None:
    """React sends late parts hidden, for a script to put in the place of a "Loading" sign."""
    places = {place.id: place for place in page.css("template[id]")}
    for part in page.css('[id^="S:"]'):
        number = (part.id or "")[2:]
        if (place := places.pop(f"B:{number}", None)) is not None:
            for sign in _up_to_end_mark(place):
                sign.decompose(recursive=False)
        elif (place := places.pop(f"P:{number}", None)) is None:
            continue
        for child in list(part.iter(include_text=True)):
            place.insert_before(child, move=True)


def _up_to_end_mark(place: LexborNode) -> list[LexborNode]:
    nodes = [place]
    while (node := nodes[-1].next) is not None and len(nodes) < _MAX_SIGNS:
        if node.is_comment_node and node.comment_content == "/$":
            return nodes[1:]
        nodes.append(node)
    return []
