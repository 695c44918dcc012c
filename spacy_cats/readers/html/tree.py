"""Turns the parser's tree into elements that are tagged by how a browser shows them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from .elements import BLOCKS, Element
from .styles import Styles

_NEVER_TEXT = frozenset(
    """annotation-xml audio canvas datalist defs desc head iframe metadata mphantom noembed noframes
    rp rt script style symbol template title video""".split()
)
_ALIKE = {"listing": "pre", "plaintext": "pre", "xmp": "pre", "s": "del", "strike": "del"}
_UNSEEN = re.compile("[\xad\u200b\ufeff\0-\x08\x0e-\x1f]")
_SCRIPT_CLASS = re.compile(r"(?:^|\s)(?:(sup|sub)(?:er)?script|(sup))(?:$|\s)")
# Below these depths, which unclosed tags reach, first mere wrappers and then all are unwrapped.
_WRAPPERS = frozenset("b blockquote center div em font i section span strong u".split())
_WRAPPER_DEPTH, _MAX_DEPTH = 100, 130

_Slots = dict[str, list[LexborNode]]


class _Open(NamedTuple):
    nodes: Iterator[LexborNode]
    element: Element
    depth: int
    slots: _Slots
    end: Element | None = None


def build(page: LexborHTMLParser) -> Element:
    sheets = page.css("style:not([media]), style[media=all], style[media=screen]")
    styles = Styles(" ".join(sheet.text() for sheet in sheets), page)
    root = Element("body")
    stack = [_Open(page.body.iter(include_text=True), root, 0, {})] if page.body else []
    while stack:
        nodes, parent, depth, slots, end = stack[-1]
        if (node := next(nodes, None)) is None:
            parent.children += [end] if end else []
            stack.pop()
        elif node.is_text_node:
            parent.children.append(_UNSEEN.sub("", node.text_content or ""))
        elif node.is_element_node and (element := _element(node, styles, parent)):
            children, slots = _children(node, slots)
            if depth < (_WRAPPER_DEPTH if element.tag in _WRAPPERS else _MAX_DEPTH):
                parent.children.append(element)
                stack.append(_Open(children, element, depth + 1, slots))
            elif not element.is_hidden and element.tag != "del":
                gap = None if element.tag in _WRAPPERS - BLOCKS else Element("div")
                parent.children += [gap] if gap else []
                stack.append(_Open(children, parent, depth, slots, gap))
    root.measure()
    return root


def _children(node: LexborNode, slots: _Slots) -> tuple[Iterator[LexborNode], _Slots]:
    """An element with a shadow root shows that, with its own children in the root's slots."""
    given = slots.pop(node.attributes.get("name") or "", []) if node.tag == "slot" else []
    if not all(each.is_empty_text_node for each in given):
        return iter(given), slots
    if node.tag == "noscript" and (body := LexborHTMLParser(f"<body>{node.text()}").body):
        return body.iter(include_text=True), slots
    for child in node.iter():
        if child.tag == "template" and "shadowrootmode" in child.attributes:
            slots = {}
            for each in node.iter(include_text=True):
                if each.mem_id != child.mem_id:
                    name = each.attributes.get("slot") if each.is_element_node else ""
                    slots.setdefault(name or "", []).append(each)
            return child.template_fragments()[0].iter(include_text=True), slots
    return node.iter(include_text=True), slots


def _element(node: LexborNode, styles: Styles, parent: Element) -> Element | None:
    tag = node.tag or ""
    attributes = {name: value or "" for name, value in node.attributes.items()}
    if tag == "script" and attributes.get("type", "").startswith("math/tex"):
        return Element("span")
    if tag in _NEVER_TEXT:
        return None
    element = Element(_ALIKE.get(tag, tag), attributes, styles.of(tag, attributes, node.mem_id))
    if "flex" in (display := parent.style.get("display", "")) or "grid" in display:
        element.style.setdefault("display", "inline-block")
    if attributes or element.style:
        element.tag = _shown_as(element)
    return element


def _shown_as(element: Element) -> str:
    style = element.style
    if element.get("role") == "heading":
        return f"h{min(max(element.number('aria-level', 2), 1), 6)}"
    if element.get("role") == "main" and element.tag in ("div", "section", "article"):
        return "main"
    if element.tag in BLOCKS:
        return element.tag
    align = style.get("vertical-align", "")
    named = _SCRIPT_CLASS.search(element.get("class").lower())
    shifted = style.get("position") == "relative" and re.match(
        r"-[\d.]*[1-9]", style.get("top", "")
    )
    if align in ("super", "sub") or named:
        return (named[1] or named[2]) if named else align[:3]
    small = re.fullmatch(
        r"[5-8]\d(?:\.\d+)?%|0?\.[5-8]\d*em|[4-7](?:\.\d+)?pt|smaller", style.get("font-size", "")
    )
    if small and (shifted or align in ("top", "text-top")):
        return "sup"
    if element.tag == "span" and style.get("display") in ("block", "flex", "grid", "list-item"):
        return "div"
    return element.tag
