"""Removes what a page's reader can neither see nor open, and what is struck out."""

import re

from .elements import BLOCKS, Element

_POINTERS = "aria-controls aria-owns commandfor popovertarget data-target data-bs-target".split()
_PANEL = re.compile(
    r"accordi[oa]n|answer|collaps|expand|faq|spoiler|toggle|(?:read|show)[_-]?more|panel"
    r"|\btab(?:s|\b|_|content|pane)"
)
_FOR_SCREEN_READERS = re.compile(r"sr-only|visually-?hidden|screen-?reader|off-?screen|mathml")
_ICON = re.compile(r"material-(?:icons|symbols)|katex-html|mathjax_preview")
_PLACEHOLDER_SIZE = 200


def remove_hidden(root: Element, *, scripted: bool) -> None:
    targets = {target for element in root.walk() for target in _targets(element)}
    hidden: list[tuple[Element, Element, list[Element | str]]] = []
    for parent in root.walk():
        if parent.tag == "select":
            parent.children = [", ".join(_chosen(parent))]
        siblings = parent.elements
        for i, element in enumerate(siblings):
            before = siblings[i - 1] if i else None
            if element.is_hidden and not _can_be_opened(element, before, parent, targets):
                hidden.append((parent, element, element.children))
                element.children = []
            elif _is_struck(element) or _is_spare(element, siblings[max(i - 1, 0) : i + 2]):
                element.children = []
    # A page that is all but empty until a script runs shows its largest hidden part then.
    largest = max(hidden, key=lambda each: each[1].unlinked, default=None)
    size = largest[1].unlinked if largest else 0
    root.measure()
    shown = root.unlinked
    if largest and scripted and shown < _PLACEHOLDER_SIZE < size and size > 4 * shown:
        hidden.remove(largest)
        largest[1].children = largest[2]
        remove_hidden(largest[1], scripted=False)
    gone = {element for _, element, _ in hidden}
    for parent in {parent for parent, _, _ in hidden}:
        parent.children = [child for child in parent.children if child not in gone]
    if hidden or largest:
        root.measure()


def _targets(element: Element) -> list[str]:
    """The ids that a control names."""
    if not element.attributes:
        return []
    link = element.get("href") if element.get("href").startswith(("#", "javascript:")) else ""
    named = [link, element.get("onclick"), *map(element.get, _POINTERS)]
    return re.findall(r"[\w:-]+", " ".join(named).replace("javascript:", ""))


def _can_be_opened(
    element: Element, before: Element | None, parent: Element, targets: set[str]
) -> bool:
    if element.tag == "noscript":
        return False
    if element.get("hidden").lower() == "until-found" or element.get("id") in targets:
        return True
    if element.get("role") in ("tabpanel", "region") or {"x-show", "popover"} & {
        *element.attributes
    }:
        return True
    if _PANEL.search(element.names):
        return True
    if before is None or element.tag not in BLOCKS:
        return False
    controls = [before, *before.elements[:2]]
    return bool(_PANEL.search(f"{parent.names} {before.names}")) or any(
        each.tag == "button" or {"aria-expanded", "onclick"} & {*each.attributes}
        for each in controls
    )


def _chosen(select: Element) -> list[str]:
    options = [each for each in select.walk() if each.tag == "option"]
    chosen = [each for each in options if "selected" in each.attributes]
    return [each.text for each in chosen or options[: "multiple" not in select.attributes]]


def _is_struck(element: Element) -> bool:
    return element.tag == "del" or "line-through" in element.style.get("text-decoration", "")


def _is_spare(element: Element, neighbours: list[Element]) -> bool:
    """Whether it has no size, is an icon's name, or draws what its neighbour spells out."""
    if re.fullmatch(r"0(?:\.0+)?[a-z%]*", element.style.get("font-size", "")):
        return not element.elements
    if _ICON.search(element.names):
        return True
    return (
        element.get("aria-hidden") == "true"
        and element.size < _PLACEHOLDER_SIZE
        and any(each.size and _FOR_SCREEN_READERS.search(each.names) for each in neighbours)
    )
