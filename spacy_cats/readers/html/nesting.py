"""Finds a page whose unclosed tags would cost the parser minutes or gigabytes.

At each tag the parser looks through all open elements, and in each paragraph it opens every
unclosed <font> and the like anew. It has no limit of its own, so its work is estimated first.
"""

import re
from collections import Counter

from .elements import BLOCKS

VOID = "area base br col embed frame hr img input link meta param source track wbr".split()
_FORMATTING = "b big code em font i nobr s small strike strong tt u".split()
_ENDED_BY_THE_NEXT = "a dd dt li option p rp rt td th tr".split()
_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]*+)[^<>]*+>")
_MAX_STEPS, _STEPS_PER_COPY, _HARMLESS_COPIES = 300_000_000, 300, 10


def is_too_deep(text: str) -> bool:
    stack: list[tuple[str, str]] = []
    is_open: Counter[str] = Counter()
    reopened: dict[str, None] = {}  # the start tags, in order
    steps = 0
    for found in _TAG.finditer(text):
        tag, is_end, top = found[2].lower(), bool(found[1]), stack[-1][0] if stack else ""
        if is_end:
            closes = tag in BLOCKS or tag in _FORMATTING or tag == "a" or top != "div"
        else:
            closes = tag in _ENDED_BY_THE_NEXT and top not in ("ul", "ol", "table")
        if closes and is_open[tag]:
            closed = ""
            while closed != tag:
                closed, start_tag = stack.pop()
                is_open[closed] -= 1
                if closed in ("td", "th"):
                    reopened.clear()
                elif closed in _FORMATTING and closed != tag:
                    reopened[start_tag] = None
            if tag in BLOCKS and len(reopened) > _HARMLESS_COPIES:
                steps += len(reopened) * _STEPS_PER_COPY
        elif is_end and tag in _FORMATTING and reopened:
            reopened.popitem()
        if not is_end and tag not in VOID and (tag in BLOCKS or not found[0].endswith("/>")):
            stack.append((tag, found[0]))
            is_open[tag] += 1
        if (steps := steps + len(stack)) > _MAX_STEPS:
            return True
    return False
