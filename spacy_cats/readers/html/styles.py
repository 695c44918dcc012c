"""What a page's own CSS says about an element, as far as that is plain without a browser."""

import re
from collections import defaultdict

_PROPERTY = re.compile(
    r"(?:^|;)\s*(display|visibility|vertical-align|font-size|position|top|left|opacity"
    r"|animation|text-decoration|list-style)(?:-line|-type)?\s*:([^;!]*)"
)
_SIMPLE = re.compile(r"[a-z\d]*(?:[.#][\w-]+)?")
_PART = re.compile(r"[.#]?[\w-]+")


def _declarations(css: str) -> dict[str, str]:
    return {name: value.strip() for name, value in _PROPERTY.findall(css.lower())}


class Styles:
    """Follows rules for one tag, class or id, unless another rule may overturn them."""

    def __init__(self, css: str) -> None:
        self._rules: dict[str, dict[str, str]] = defaultdict(dict)
        self._values: dict[tuple[str, str], set[str]] = defaultdict(set)
        opened: list[str] = []
        css = re.sub(r"(?s)/\*.*?(?:\*/|\Z)|<!--|-->", "", css)
        for text, brace in re.findall(r"([^{}]*+)([{}]|\Z)", css):
            if brace == "{":
                opened.append(text.rpartition(";")[2])
            elif opened:
                selectors, declared = opened.pop(), _declarations(text)
                for selector in selectors.split(",") if declared else ():
                    self._add(selector.strip(), declared, always=not opened)

    def _add(self, selector: str, declared: dict[str, str], *, always: bool) -> None:
        if not selector or re.search(r":(?:before|after|:)", selector):
            return
        if always and _SIMPLE.fullmatch(selector):
            self._rules[selector] |= declared
        subject = _PART.findall(re.split(r"[\s>+~]", re.sub(r"[\[(][^\])]*.?", "", selector))[-1])
        for part in [each for each in subject if each[0] in ".#"] or subject[:1]:
            for name, value in declared.items():
                # A rule for a bare tag yields to any other.
                if selector != part or part[0] in ".#":
                    self._values[part, name].add(value)

    def of(self, tag: str, attributes: dict[str, str]) -> dict[str, str]:
        style: dict[str, str] = {}
        if self._rules:
            parts = [f".{name}" for name in attributes.get("class", "").split()]
            parts += [f"#{attributes['id']}"] if "id" in attributes else []
            for selector in (tag, *parts, *(tag + part for part in parts)):
                style |= self._rules.get(selector, {})
            style = {
                name: value
                for name, value in style.items()
                if all(self._values.get((part, name), {value}) == {value} for part in (tag, *parts))
            }
        return style | _declarations(attributes["style"]) if "style" in attributes else style
