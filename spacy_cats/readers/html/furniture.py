"""Removes what surely surrounds a page's content: menus, banners, teasers and the site's footer.

A name alone is never enough, since a page may be about menus or cookies.
"""

import re

from .elements import HEADINGS, Element

_PERMALINKS = ("¶", "#", "§", "🔗", "↑", "↩", "↩︎")
_ROLES = ("navigation", "search", "menu", "menubar")
_CONTENT = ("main", "article", "section", "blockquote", "figure", "table")
_BOXES = "aside dialog div footer form header ol p section table td ul".split()
_NOTES = re.compile(r"note|biblio|citation|reference|source|\bdoc-")
_BY_TOOLS = re.compile(r"(?:^|\s)(?:nav(?:header|footer)|mw-editsection|linenos?)(?:$|\s)")
_MENU = re.compile(
    r"(?:^|[\s_-])(?:nav|crumb|breadcrumb)|(?:menu|sidebar|\btoc|header|footer|pagination|skip"
    r"|lang\w*[_-](?:switch|select)\w*|share|social|\bads?|promo|complementary)s?(?:$|[\s_-])"
)
_TEASERS = re.compile(
    r"related(?:$|\s|[_-]?(?:posts|articles|stories|news|list))|most[_-]?(?:read|popular)|trending"
)
_BESIDE = re.compile(r"^(?:aside|figure|dialog) |\s(?:complementary|dialog|share|sharing)\b")
_CONSENT = re.compile(r"cookie|consent|gdpr|onetrust|dialog")
_OVERLAY = re.compile(r"\bbar\b|_bar|banner|notice|modal|popup|dialog")
_ASKING = re.compile(r"newsletter|subscri|comment|respond|search|log-?in|sign-?(?:in|up)")
_FOOTER = re.compile(r"(?:^|\s)(?:(?:site|page|global)[_-]?)?footer(?:$|\s)|contentinfo")
_RIGHTS = re.compile(r"©|\(c\) \d{4}|copyright|rights reserved|imprint", re.IGNORECASE)
_SHORT = 1500  # characters in a box that can be all furniture though few are in links


def remove_furniture(root: Element) -> None:
    _Page(root).clean(root, in_content=False)
    root.measure()
    _clean_around_content(root)


class _Page:
    def __init__(self, root: Element) -> None:
        self.size = root.size
        self.before_title = bool(root.holds & {"h1", "h2"})

    def clean(self, parent: Element, *, in_content: bool) -> None:
        for element in parent.elements:
            if not element.size:
                continue
            self.before_title &= element.tag not in ("h1", "h2")
            if self._is_furniture(element, in_content):
                element.clear()
                continue
            if _is_beside_the_text(element):
                for part in element.walk():
                    part.tag = "p" if part.tag in HEADINGS else part.tag
            self.clean(element, in_content=in_content or element.tag in _CONTENT)

    def _is_furniture(self, element: Element, in_content: bool) -> bool:
        tag, names = element.tag, _names(element)
        if tag == "a":
            is_permalink = element.size < 3 and element.text.strip() in _PERMALINKS
            return is_permalink or bool(re.search(r"\bskip\b", names))
        # What looks like a menu, but has much prose or is nearly all of the page, is content.
        is_large = element.unlinked > 2 * _SHORT or element.size > 0.8 * self.size
        if is_large or "main" in element.holds or tag == "main":
            return False
        if tag in ("nav", "search") or element.get("role") in _ROLES or _BY_TOOLS.search(names):
            return True
        if tag not in _BOXES or "h1" in element.holds or _NOTES.search(names):
            return False
        if element.size < _SHORT and _is_notice(element, names, in_content):
            return True
        if not in_content and _FOOTER.search(names):
            return _is_links(element, 0.2)
        if not in_content and (tag == "header" or element.get("role") == "banner"):
            is_the_sites = self.before_title and element.linked and "h2" not in element.holds
            return bool(is_the_sites) or _is_links(element, 0.4)
        if _MENU.search(names) or _TEASERS.search(names) or (tag == "aside" and not in_content):
            return _is_links(element, 0.4)
        if self.before_title:
            return _is_links(element, 0.8) and element.count("a") > 1
        return tag in ("ul", "ol") and _is_links(element, 0.9) and _is_contents(element)


def _is_beside_the_text(element: Element) -> bool:
    """A heading in such a box says nothing of the text that goes on below the box."""
    if element.size > _SHORT or "h1" in element.holds or element.tag == "h1":
        return False
    if element.tag in HEADINGS:
        return element.is_for_screen_readers
    return bool(element.holds & HEADINGS) and bool(
        _BESIDE.search(names := _names(element)) or _TEASERS.search(names)
    )


def _is_links(box: Element, share: float) -> bool:
    """A heading that is a link, or a sentence with a few, is no menu."""
    if box.linked <= share * box.size:
        return False
    if box.count("a") > 3:
        return True
    in_headings = sum(each.linked for each in box.walk() if each.tag in HEADINGS)
    return box.linked - in_headings > share * box.size and not _ends_a_sentence(box)


def _ends_a_sentence(box: Element) -> bool:
    return box.text.rstrip().endswith((".", "。"))


def _names(element: Element) -> str:
    """Its tag, role, classes and id, but for an id that a tool has made of its heading."""
    names = f"{element.tag} {element.get('role')} {element.get('class')}".lower()
    if words := re.findall(r"[^\W_]+", element.get("id").lower()):
        heading = next((each for each in element.elements if each.tag in HEADINGS), None)
        if heading is None or not all(word in heading.text.lower() for word in words):
            return f"{names} {element.get('id').lower()}"
    return names


def _is_notice(box: Element, names: str, in_content: bool) -> bool:
    """A question about cookies, a form to join or reply, the site's rights, or other articles."""
    if _CONSENT.search(names) and "cookie" in box.text.lower():
        return bool(_OVERLAY.search(names) or box.count("button"))
    if _ASKING.search(names) and (box.tag == "form" or box.get("role") == "dialog"):
        return bool(box.count("input"))
    if _FOOTER.search(names) and not in_content:
        return bool(_RIGHTS.search(box.text))
    if not _TEASERS.search(names):
        return False
    is_list = "li" in box.holds and "p" not in box.holds and not _ends_a_sentence(box)
    return is_list or box.count("img") > 1


def _is_contents(element: Element) -> bool:
    links = [each.get("href") for each in element.walk() if each.tag == "a"]
    return len(links) > 2 and all(link.startswith("#") for link in links)


def _clean_around_content(parent: Element) -> None:
    """Goes down to the part that is marked as the main one, or has the title and most prose."""
    while parent.tag != "main":
        parts = parent.elements
        marked = [each for each in parts if each.size and "main" in {each.tag, *each.holds}]
        found = marked or [each for each in parts if "h1" in each.holds]
        if len(found) != 1 or not (marked or 2 * found[0].unlinked > parent.unlinked):
            return
        for part in parts:
            if part is not found[0]:
                _clean_outside(part, marked=bool(marked))
        parent = found[0]


def _clean_outside(element: Element, *, marked: bool) -> None:
    if not element.linked or element.tag in HEADINGS or _NOTES.search(names := _names(element)):
        return
    if element.tag in _BOXES and "h1" not in element.holds and element.unlinked < _SHORT:
        is_aside = "aside" in names or _MENU.search(names)
        is_sure = element.count("a") > 2 if marked else element.count("img") > 2
        if _is_links(element, 0.15) if is_aside else is_sure and _is_links(element, 0.4):
            element.clear()
    for child in element.elements:
        _clean_outside(child, marked=marked)
