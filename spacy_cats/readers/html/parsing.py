"""From a page's bytes to the tree that a browser builds."""

import html
import re
from collections import Counter

import webencodings
from selectolax.lexbor import LexborHTMLParser

from ...errors import CatsError
from ..source import Source

_VOID = "area base br col embed frame hr img input link meta param source track wbr".split()
_FORMATTING = "b big code em font i nobr s small strike strong tt u".split()
_ENDED_BY_THE_NEXT = "a dd dt li option p rp rt td th tr".split()
_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]*+)[^<>]*+>")
_XML_ONLY = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)|<([\w:-]++)[^<>]*/>", re.DOTALL)
_DECLARATION = re.compile(
    rb"""(?is)<!--.*?(?:-->|\Z)|<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)"""
    rb"""\s*=\s*["']?\s*([\w:.-]+)"""
)
# Python's codec of the first name is narrower than what browsers read under it. A declaration
# that could be read as ASCII is not in UTF-16.
_MEANT = {"gbk": "gb18030", "utf-16le": "utf-8", "utf-16be": "utf-8", "replacement": "utf-8"}
_MAX_STEPS, _STEPS_PER_COPY = 300_000_000, 300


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
    if _is_too_deep(text):
        raise CatsError(f"{name} is nested too deeply. Close its open tags.")
    page = LexborHTMLParser(text, scripting=True)
    _place_streamed_parts(page)
    return page


def _as_html(found: re.Match[str]) -> str:
    if found[2] is None:
        return html.escape(found[1], quote=False)
    return found[0] if found[2] in _VOID else f"{found[0][:-2]}></{found[2]}>"


def _is_too_deep(text: str) -> bool:
    """Estimates the parser's work, which thousands of unclosed tags make quadratic.

    At a tag it looks through all open elements, and opens each unclosed <font> and the like anew.
    """
    stack: list[tuple[str, str]] = []
    is_open: Counter[str] = Counter()
    reopened: set[str] = set()
    steps = 0
    for found in _TAG.finditer(text):
        tag, is_end = found[2].lower(), bool(found[1])
        nests = tag in ("li", "td", "tr") and stack and stack[-1][0] in ("ul", "ol", "table")
        if is_open[tag] and (is_end or (tag in _ENDED_BY_THE_NEXT and not nests)):
            closed = ""
            while closed != tag:
                closed, source = stack.pop()
                is_open[closed] -= 1
                if closed in ("td", "th"):
                    reopened.clear()
                elif closed in _FORMATTING and closed != tag:
                    reopened.add(source)
            steps += len(reopened) * _STEPS_PER_COPY * (len(reopened) > 10)
        if not is_end and tag not in _VOID and not found[0].endswith("/>"):
            stack.append((tag, found[0]))
            is_open[tag] += 1
        if (steps := steps + len(stack)) > _MAX_STEPS:
            return True
    return False


def _place_streamed_parts(page: LexborHTMLParser) -> None:
    """React sends late parts hidden, for a script to put in the place of a "Loading" sign."""
    places = {place.id: place for place in page.css("template[id]")}
    for part in page.css('[id^="S:"]'):
        number = (part.id or "")[2:]
        if (place := places.pop(f"B:{number}", None)) is not None:
            while (sign := place.next) is not None and sign.comment_content != "/$":
                sign.decompose(recursive=False)
        elif (place := places.pop(f"P:{number}", None)) is None:
            continue
        for child in list(part.iter(include_text=True)):
            place.insert_before(child, move=True)
