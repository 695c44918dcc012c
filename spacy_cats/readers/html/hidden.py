"""Removes what a page's reader can neither see nor open, and what is struck out."""

import re
from collections.abc import Iterator

from .elements import BLOCKS, HEADINGS, Element

_POINTERS = "aria-controls aria-owns commandfor popovertarget data-target data-bs-target".split()
_SCRIPT_TARGET = re.compile(r"""(?:getElementById\(\s*["']|\(\s*["']#)([\w:-]+)""")
_FOLDED = re.compile(
    r"accordi[oa]n|answer|collaps|expand|faq|spoiler|toggle|more\b|\btab(?:s|\b|_|content|pane)"
)
_ICON = re.compile(r"material-(?:icons|symbols)|katex-html|mathjax_preview")
_ZERO = re.compile(r"0(?:\.0+)?[a-z%]*")
_SHORT = 200


def remove_hidden(root: Element, scripts: list[str]) -> None:
    """`scripts` has the code of each of the page's scripts, which may open what is folded away."""
    targets = {target for element in root.walk() for target in _targets(element)}
    targets.update(_SCRIPT_TARGET.findall(" ".join(scripts)))
    hidden: dict[Element, list[Element | str]] = {}
    for parent in root.walk():
        if parent.tag == "select":
            parent.children = [", ".join(_chosen(parent))]
        siblings = parent.elements
        for i, element in enumerate(siblings):
            if _is_unseen(element, scripts) or _is_twin(element, siblings[max(i - 1, 0) : i + 2]):
                element.children = []
            elif element.is_hidden and element.get("id") not in targets:
                before = siblings[i - 1] if i else Element("")
                if not _is_folded(element, parent) and not (scripts and _opens(before, element)):
                    hidden[element], element.children = element.children, [*_still_seen(element)]
    # A page that is all but empty until a script runs shows its largest hidden part then.
    size, largest = max(((e.unlinked, e) for e in hidden), key=lambda e: e[0], default=(0, root))
    root.measure()
    if scripts and root.unlinked < _SHORT < size and size > 4 * root.unlinked:
        largest.children = hidden.pop(largest)
        remove_hidden(largest, [])
        root.measure()
    gone = {element for element in hidden if not element.children}
    for parent in root.walk() if gone else ():
        parent.children = [child for child in parent.children if child not in gone]


def _still_seen(element: Element) -> Iterator[Element | str]:
    """What is merely invisible takes up its room, and its parts may be visible again."""
    if element.style.get("visibility", "visible") != "visible":
        yield " "
        stack = element.elements[::-1]
        while stack:
            if (part := stack.pop()).style.get("visibility") == "visible":
                yield from (part, " ")
            else:
                stack += part.elements[::-1]


def _targets(element: Element) -> list[str]:
    """The ids that a control names."""
    if not element.attributes:
        return []
    link = element.get("href") if element.get("href").startswith(("#", "javascript:")) else ""
    named = [link, element.get("onclick"), *map(element.get, _POINTERS)]
    return re.findall(r"[\w:-]+", " ".join(named).replace("javascript:", ""))


def _is_folded(element: Element, parent: Element) -> bool:
    """Whether the markup says that it can be opened, or is sent ahead to be shown later."""
    return (
        element.get("hidden").lower() == "until-found"
        or element.get("role") in ("tabpanel", "region")
        or element.get("id").startswith("S:")
        or not element.attributes.keys().isdisjoint(["x-show", "popover"])
        or (element.tag != "noscript" and bool(_FOLDED.search(element.names)))
        or (element.tag in BLOCKS and bool(_FOLDED.search(parent.names)))
    )


def _opens(control: Element, element: Element) -> bool:
    """Whether a script may show it, from a question or a switch above it or by changing a class."""
    by_class = element.style and not re.search("(?i)none|hidden", element.get("style"))
    if by_class and "hidden" not in element.attributes and element.unlinked > 2 * _SHORT:
        return element.tag != "noscript"
    if element.tag not in BLOCKS or control.size > _SHORT:
        return False
    if control.tag == "dt" or (control.text.strip()[-1:] in tuple("?？") and not control.is_hidden):
        return True
    return any(
        each.tag == "button"
        or _FOLDED.search(each.names)
        or not each.attributes.keys().isdisjoint(["aria-expanded", "onclick"])
        for each in (control.walk() if control.tag in HEADINGS else [control])
    )


def _chosen(select: Element) -> list[str]:
    options = [each for each in select.walk() if each.tag == "option"]
    chosen = [each for each in options if "selected" in each.attributes]
    return [each.text for each in chosen or options[: "multiple" not in select.attributes]]


def _is_unseen(element: Element, scripts: list[str]) -> bool:
    if element.tag == "del" or _ICON.search(element.get("class").lower()):
        return True
    if element.is_for_screen_readers:
        return False
    style = element.style
    may_fade_in = scripts or "animation" in style or "opacity" not in element.get("style")
    return bool(style) and bool(
        "line-through" in style.get("text-decoration", "")
        or (_ZERO.fullmatch(style.get("font-size", "")) and not element.elements)
        or (_ZERO.fullmatch(style.get("opacity", "")) and not may_fade_in)
        or (
            re.match(r"-\d{4}", style.get("left", "")) and not element.holds and "position" in style
        )
    )


def _is_twin(element: Element, neighbours: list[Element]) -> bool:
    """Whether it only draws what its neighbour spells out for screen readers."""
    return (
        element.get("aria-hidden") == "true"
        and element.size < _SHORT
        and any(each.size and each.is_for_screen_readers for each in neighbours)
    )
