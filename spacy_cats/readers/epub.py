"""E-books, whose chapters are web pages."""

import re
from urllib.parse import unquote

from lxml import etree

from ..errors import CatsError
from ..files.reading import decode
from . import html
from .draft import Draft, Writer
from .package import Package, explaining_damage, resolve
from .source import MAX_BYTES, Source, too_much_text

_STYLESHEET = re.compile(r"""<link\s[^<>]*?href=["']([^"'<>]+\.css)["'][^<>]*>""")


def read(source: Source) -> Draft:
    writer = Writer()
    with explaining_damage(source):
        package = Package(source)
        index = package.xml("META-INF/container.xml").xpath("string(//@full-path)")
        book = package.xml(index)
        locked = _locked(package)
        for name in _chapters(book, index):
            if name in locked:
                raise CatsError(f"{source.name} is encrypted. Fetch a copy with no DRM.")
            data = package.unpack(name)
            if writer.length + len(data) > MAX_BYTES:
                raise too_much_text(source.name)
            page = _with_styles(decode(data, source.name), name, package)
            writer.insert(html.read_page(page, source.name, whole=True, xml=True))
    package.check_text(writer.length)
    return writer.draft(book.findtext(".//{*}title"))


def _with_styles(page: str, name: str, package: Package) -> str:
    """They can hide or raise text."""

    def inline(link: re.Match[str]) -> str:
        part = resolve(name, link[1])
        css = package.unpack(part).decode(errors="replace") if part in package else ""
        return f"<style>{css.replace('<', ' ')}</style>"

    return _STYLESHEET.sub(inline, page)


def _chapters(book: etree._Element, index: str) -> list[str]:
    items = {item.get("id"): item.get("href", "") for item in book.iterfind(".//{*}item")}
    order = (items[each.get("idref")] for each in book.iterfind(".//{*}itemref"))
    names = dict.fromkeys(resolve(index, href) for href in order)
    return [name for name in names if not re.search(r"(?i)\.(?:jpe?g|png|gif)$", name)]


def _locked(package: Package) -> set[str]:
    if "META-INF/encryption.xml" not in package:
        return set()
    return set(map(unquote, package.xml("META-INF/encryption.xml").xpath("//@URI")))
