"""What a Word file's styles and lists say about a paragraph or a run."""

from collections import defaultdict
from functools import cache

from lxml import etree

from ..numerals import Count, Level
from ..package import Element
from ..symbols import symbol

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
Properties = dict[str, str]

_READ = [
    W + name
    for name in "pStyle rStyle vanish strike dstrike vertAlign position rFonts numId ilvl".split()
]


def value(element: Element, path: str, default: str = "") -> str:
    found = element.find(W + path.replace("/", f"/{W}"))
    return default if found is None else found.get(f"{W}val", "1")


def is_on(setting: str | None) -> bool:
    return setting not in (None, "", "0", "false", "off")


def properties(element: Element | None) -> Properties:
    """Those of a `w:rPr` or `w:numPr` that bear on the text."""
    if element is None:
        return {}
    found = {each.tag[len(W) :]: each for each in element.iterchildren(*_READ)}
    if (fonts := found.pop("rFonts", None)) is not None and fonts.get(f"{W}ascii"):
        return {"font": fonts.get(f"{W}ascii")} | {
            k: e.get(f"{W}val", "1") for k, e in found.items()
        }
    return {key: each.get(f"{W}val", "1") for key, each in found.items()}


class Styles:
    def __init__(self, root: Element) -> None:
        self.by_id = {style.get(f"{W}styleId"): style for style in root.iterfind(f"{W}style")}
        self.inherited = cache(self._inherited)

    def _inherited(self, key: str) -> Properties:
        lineage: list[Element] = []
        while key in self.by_id and len(lineage) < 50:
            lineage.append(self.by_id[key])
            key = value(lineage[-1], "basedOn")
        found: Properties = {}
        for style in reversed(lineage):
            found |= properties(style.find(f"{W}rPr")) | properties(style.find(f"{W}pPr/{W}numPr"))
            found["name"] = value(style, "name").lower()
            if "numId" in found and style.find(f"{W}pPr/{W}numPr") is not None:
                found["numbered style"] = style.get(f"{W}styleId")
        if "ilvl" in found:  # it counts only if no level of the list names the style
            found["style's depth"] = found.pop("ilvl")
        return found


class Lists:
    """anydoc counts each use of a list apart, where Word counts on, and knows few formats."""

    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        self._abstract = {e.get(f"{W}abstractNumId"): e for e in root.iterfind(f"{W}abstractNum")}
        self._uses = {use.get(f"{W}numId"): use for use in root.iterfind(f"{W}num")}
        self._counts: dict[str, Count] = defaultdict(Count)
        self._list = cache(self._read_list)

    def label(self, given: Properties) -> tuple[int, str] | None:
        """Counts a paragraph with these properties, and gives its depth and label."""
        if given.get("numId") not in self._uses:
            return None
        key, levels, restarts, by_style = self._list(given["numId"])
        usual = by_style.get(given.get("numbered style", ""), given.get("style's depth", 0))
        depth = int(given.get("ilvl", usual))
        if not 0 <= depth < 9:
            return None
        label = self._counts[key].next(levels, depth, restarts.pop(depth, None))
        return depth, label if depth in levels else "-"

    def _read_list(
        self, use_id: str
    ) -> tuple[str, dict[int, Level], dict[int, int], dict[str, int]]:
        use, nothing = self._uses[use_id], etree.Element("none")
        key = value(use, "abstractNumId")
        style = value(self._abstract.get(key, nothing), "numStyleLink")
        if (linked := self._styles.inherited(style).get("numId")) in self._uses:
            key = value(self._uses[linked], "abstractNumId")
        elements = [*self._abstract.get(key, nothing).iter(f"{W}lvl"), *use.iter(f"{W}lvl")]
        by_depth = {int(each.get(f"{W}ilvl", 0)): each for each in elements}
        levels = {depth: _level(each) for depth, each in by_depth.items()}
        restarts = {}
        for override in use.iterfind(f"{W}lvlOverride"):
            depth = int(override.get(f"{W}ilvl", 0))
            if (start := value(override, "startOverride")) and depth in levels:
                restarts[depth] = int(start)
                levels[depth] = levels[depth]._replace(start=int(start))
        by_style = {value(each, "pStyle", "none"): depth for depth, each in by_depth.items()}
        return key, levels, restarts, by_style


def _level(element: Element) -> Level:
    forms = [each.get(f"{W}val") for each in element.iter(f"{W}numFmt")] or ["decimal"]
    form, text = forms[-1], value(element, "lvlText")
    if form == "bullet":
        text = symbol(properties(element.find(f"{W}rPr")).get("font", ""), text) or "-"
    start, restart = int(value(element, "start", "0")), int(value(element, "lvlRestart", "99"))
    return Level(text, form, start, restart, is_on(value(element, "isLgl")))
