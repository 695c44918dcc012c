"""Finds what a selector such as `.ad > p[lang] b` matches, in linear time.

The parser matches each step. Given them all it would try every choice of ancestors.
"""

import re
from functools import cache

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

_STEP = re.compile(r"\s*(>?)\s*((?:[\w.#*-]|\[[^\[\]]*\])++)")
_PLAIN = re.compile(f"(?:{_STEP.pattern}){{1,8}}")
_MAX_SELECTORS = 200  # of those whose classes and ids are all on the page


def matches(page: LexborHTMLParser, selectors: list[str]) -> dict[int, list[str]]:
    """By each node's `mem_id`. Selectors with pseudo-classes or siblings match nothing."""
    selectors, names = [*filter(_PLAIN.fullmatch, selectors)], set[str | None]()
    for node in page.css("[class], [id]") if selectors else ():
        names.update((node.attributes.get("class") or "").split(), [node.id])
    usable = (s for s in selectors if names.issuperset(re.findall(r"[.#]([\w-]+)(?![^[]*\])", s)))

    @cache
    def nodes(step: str) -> list[LexborNode]:
        try:
            return page.css(step)
        except SelectolaxError:  # a browser passes over such a rule too
            return []

    found: dict[int, list[str]] = {}
    for selector in list(usable)[:_MAX_SELECTORS]:
        (_, first), *steps = _STEP.findall(selector)
        known = {node.mem_id: True for node in nodes(first)}
        for direct, step in steps:
            inside = (node for node in nodes(step) if _is_under(node, known, bool(direct)))
            known = known and {node.mem_id: True for node in inside}
        for key in known:
            found.setdefault(key, []).append(selector)
    return found


def _is_under(node: LexborNode, known: dict[int, bool], direct: bool) -> bool:
    """`known` learns the answer for each ancestor, so that none is passed twice."""
    path, above = [], node.parent
    while above is not None and above.mem_id not in known and not direct:
        path.append(above.mem_id)
        above = above.parent
    answer = above is not None and known.get(above.mem_id, False)
    known.update(dict.fromkeys(path, answer))
    return answer
