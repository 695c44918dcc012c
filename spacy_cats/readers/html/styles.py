"""What a page's own CSS says about an element, as far as that is plain without a browser."""

import re
from collections import defaultdict

from selectolax.lexbor import LexborHTMLParser

from .selectors import matches

_PROPERTY = re.compile(
    r"(?:^|;)\s*(display|visibility|vertical-align|font-size|position|top|left|opacity"
    r"|animation|text-decoration|list-style)(?:-line|-type)?\s*:([^;!]*)"
)
_SIMPLE = re.compile(r"[a-z\d]*(?:[.#][\w-]+)?")
_PART = re.compile(r"[.#]?[\w-]+")
_NAME = re.compile(r"[.#[][\w-]+")
_HIDING = {"display": "none", "visibility": "hidden"}
# What a click or a script changes.
_STATE = re.compile(
    r"(?i)(?<![a-z])(?:in|un)?(?:active|cloak|closed|collapsed?|current|expanded|folded|loading"
    r"|no-?js|open|opened|selected|show|shown|state|visible|hover|focus|checked|target)(?![a-z])"
)


def _declarations(css: str) -> dict[str, str]:
    return {name: value.strip() for name, value in _PROPERTY.findall(css.lower())}


def _weight(selector: str) -> tuple[int, int]:
    return selector.count("#"), selector.count(".") + selector.count("[")


class Styles:
    """Follows rules for one tag, class or id, and longer ones that hide, unless another rule may
    overturn them.
    """

    def __init__(self, css: str, page: LexborHTMLParser) -> None:
        self._rules: dict[str, dict[str, str]] = defaultdict(dict)
        self._values: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._hiding: dict[str, list[str]] = defaultdict(list)  # the properties, by selector
        # The weight of the rules that show something, by a name in their selector and the property.
        self._showing: dict[tuple[str, str], tuple[int, int]] = {}
        self._switched: set[str] = set()  # names in rules such as `.tabs > .active`
        opened: list[str] = []
        css = re.sub(r"(?s)/\*.*?(?:\*/|\Z)|<!--|-->", "", css)
        for text, brace in re.findall(r"([^{}]*+)([{}]|\Z)", css):
            if brace == "{":
                opened.append(text.rpartition(";")[2])
            elif opened:
                selectors, declared = opened.pop(), _declarations(text)
                for selector in selectors.split(",") if declared else ():
                    self._add(selector.strip(), declared, always=not opened)
        fixed = (each for each in self._hiding if self._switched.isdisjoint(_NAME.findall(each)))
        self._hidden = matches(page, [each for each in fixed if not _STATE.search(each)])

    def _add(self, selector: str, declared: dict[str, str], *, always: bool) -> None:
        if not selector or re.search(r":(?:before|after|:)", selector):
            return
        if simple := always and _SIMPLE.fullmatch(selector):
            self._rules[selector] |= declared
        subject = _PART.findall(re.split(r"[\s>+~]", re.sub(r"[\[(][^\])]*.?", "", selector))[-1])
        named = [each for each in subject if each[0] in ".#"]
        for name in _HIDING.keys() & declared:
            if declared[name] != _HIDING[name]:
                weight = _weight(selector) if simple else (99, 0)
                for key in ((part, name) for part in named or subject[:1]):
                    self._showing[key] = max(self._showing.get(key, weight), weight)
                if _STATE.search(selector) and all(map(_STATE.search, named)):
                    self._switched.update(_NAME.findall(selector))
            elif always and not simple:
                self._hiding[selector].append(name)
        for part in named or subject[:1]:
            for name, value in declared.items():
                # A rule for a bare tag yields to any other.
                if selector != part or part[0] in ".#":
                    self._values[part, name].add(value)

    def of(self, tag: str, attributes: dict[str, str], key: int) -> dict[str, str]:
        """`key` is the node's `mem_id`."""
        style: dict[str, str] = {}
        if self._rules or self._hidden:
            parts = [f".{name}" for name in attributes.get("class", "").split()]
            parts += [f"#{attributes['id']}"] if "id" in attributes else []
            for selector in (tag, *parts, *(tag + part for part in parts)):
                style |= self._rules.get(selector, {})
            style = {
                name: value
                for name, value in style.items()
                if all(self._values.get((part, name), {value}) == {value} for part in (tag, *parts))
            }
            for selector in self._hidden.get(key, ()):
                for name in self._hiding[selector]:
                    rivals = (self._showing.get((part, name), (-1, 0)) for part in (tag, *parts))
                    if max(rivals) < _weight(selector):
                        style[name] = _HIDING[name]
        return style | _declarations(attributes["style"]) if "style" in attributes else style
