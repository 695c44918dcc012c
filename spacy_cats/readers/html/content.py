"""Parts a web page's own content from its scripts, menus and other surroundings."""

import re

from lxml import etree
from lxml.html import HtmlElement

_NEVER_TEXT = """
    //head/*[self::title or self::noscript] | //script | //style | //template | //svg | //canvas
    | //iframe | //select | //textarea | //audio | //video | //rt | //rp | //annotation
    | //button[not(ancestor::h2|ancestor::h3|ancestor::h4|ancestor::h5|ancestor::dt)]
"""
_SURROUNDINGS = """
    .//nav | .//dialog | .//noscript | .//*[@aria-hidden="true" or @hidden][not(@role="tabpanel")]
    | .//*[contains(translate(@style, " ", ""), "display:none")][not(@role="tabpanel")]
    | .//*[@role="navigation" or @role="search" or @role="contentinfo" or @role="dialog"]
    | .//*[self::header or self::footer or @role="banner"][not(.//h1[not(.//a)] | .//h2)]
        [not(ancestor::main | ancestor::article | ancestor::section | ancestor::blockquote)]
"""
_PERMALINKS = ("¶", "#", "§", "🔗", "↑", "↩", "↩︎")
# Such a class or id marks navigation only where it is mostly links: a page may be about menus.
_MENU = re.compile(
    r"(?:^|[\s_-])(?:nav|crumb|breadcrumb)|(?:menu|sidebar|toc|header|footer|related|pagination|"
    r"skip|lang|quickview|share|social)s?(?:$|[\s_-])",
    re.IGNORECASE,
)
_FURNITURE = re.compile(
    r"(?:^|\s)(?:nav(?:header|footer|bar)|(?:site-|page-)?footer|cookie-?(?:banner|consent|notice)|"
    r"mw-editsection|linenos?)(?:$|\s)",
    re.IGNORECASE,
)


def main_content(root: HtmlElement) -> HtmlElement:
    _remove(root, root.xpath(_NEVER_TEXT))
    mains = root.xpath('//main | //*[@role="main"][not(ancestor::main)]')
    if len(mains) == 1 and _size(mains[0]):
        titles = root.xpath("//h1[not(.//a | ancestor::nav | ancestor::a)]")
        outside = titles if len(titles) == 1 and mains[0].find(".//h1") is None else []
        root = root.makeelement("body")
        for element in outside + mains:
            element.tail = None
            root.append(element)
    total = _size(root)
    _remove(root, [a for a in root.iter("a") if a.text_content().strip() in _PERMALINKS])
    # What looks like a menu but is nearly all of the page is its content.
    _remove(root, [each for each in root.xpath(_SURROUNDINGS) if _size(each) < max(total, 200)])
    in_preamble, menus = bool(root.xpath(".//h1 | .//h2")), []
    for element in root.iterdescendants():
        in_preamble &= element.tag not in ("h1", "h2")
        if _is_navigation(element, in_preamble) and _size(element) < 0.8 * total:
            menus.append(element)
    _remove(root, menus)
    return root


def _remove(root: HtmlElement, elements: list[HtmlElement]) -> None:
    """Unlike `drop_tree`, this does not fail on a control character in the text after one."""
    for element in elements:
        element.tag = "removed"
    etree.strip_elements(root, "removed", with_tail=False)


def _size(element: HtmlElement) -> int:
    return len("".join(element.text_content().split()))


def _is_navigation(element: HtmlElement, in_preamble: bool) -> bool:
    names = f"{element.get('class', '')} {element.get('id', '')}"
    if _FURNITURE.search(names):
        return not element.xpath(".//h1 | .//h2")
    if element.tag == "a":
        return bool(re.search(r"(?i)\bskip\b", names))
    if element.tag not in ("div", "ul", "ol", "p", "table", "td", "section", "aside", "header"):
        return False
    if element.tag == "aside" or _MENU.search(names):
        return _is_mostly(element, ".//a[@href]", 0.4)
    if in_preamble:
        return _is_mostly(element, ".//a[@href]", 0.8)
    # A table of the page's own contents.
    return element.tag in ("ul", "ol") and _is_mostly(element, './/a[starts-with(@href,"#")]', 0.9)


def _is_mostly(element: HtmlElement, links: str, share: float) -> bool:
    linked = sum(map(_size, element.xpath(links)))
    return linked > 0 and linked > share * _size(element) and element.find(".//h1") is None
