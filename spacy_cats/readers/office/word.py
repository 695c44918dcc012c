"""Mends a Word file, so that anydoc reads what Word shows."""

import re
from collections import Counter

from lxml import etree

from ..numerals import numeral
from ..package import Element, Package
from . import marks
from .drawings import R, mend_drawings
from .marks import Mended, marked
from .word_runs import mend_run, run_of, text_of
from .word_styles import Lists, Styles, W, is_on, properties, value

_LOOKS = re.compile(
    rb"<w:(?:sz|szCs|color|lang|shd|tcW|vAlign|jc|spacing|ind|top|left|bottom|right|bCs|iCs|"
    rb"noProof|proofErr|cnfStyle|rFonts(?![^<>]*(?:Symbol|dings)))\b[^<>]*/>|"
    rb' w(?::rsid\w*|14:\w+Id)="\w*"'
)
_MC = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_CODE_STYLE = re.compile(r"code(?: ?(?:block|listing|sample|snippet|example|\d))?")


def mend(package: Package) -> Mended:
    main = package.linked("", "officeDocument", "word/document.xml")
    names = {
        kind: package.linked(main, kind, f"word/{kind}.xml")
        for kind in ("styles", "numbering", "footnotes", "endnotes")
    }
    roots = {kind: package.xml(name) for kind, name in names.items() if name in package}
    roots["main"], names["main"] = package.xml(main, _LOOKS), main
    styles = Styles(roots.get("styles", etree.Element("none")))
    lists = Lists(roots.pop("numbering", etree.Element("none")), styles)
    embedded = _embedded(roots["main"], package, main)
    for kind in ("main", "footnotes", "endnotes"):
        if kind in roots:
            spans = roots[kind].iter(f"{W}gridSpan", f"{W}gridBefore", f"{W}gridAfter")
            package.count(sum(abs(int(span.get(f"{W}val", 0))) for span in spans))
            _accept_changes(roots[kind])
            _unwrap(roots[kind])
            for paragraph in list(roots[kind].iter(f"{W}p")):
                _mend_paragraph(paragraph, styles, lists)
            mend_drawings(package, names[kind], roots[kind])
    _number_notes(roots["main"])
    for style in styles.by_id.values():
        if _CODE_STYLE.fullmatch(value(style, "name").lower()):
            style.find(f"{W}name").set(f"{W}val", "Source Code")
    for kind in list(roots):
        package.write(names[kind], roots.pop(kind))
    return Mended(package.written(), embedded)


def _embedded(root: Element, package: Package, main: str) -> list[tuple[str, bytes]]:
    files: list[tuple[str, bytes]] = []
    chunks = list(root.iter(f"{W}altChunk"))
    links = package.links(main, "aFChunk") if chunks else {}
    for chunk in chunks:
        name = links[chunk.get(f"{R}id")]
        chunk.clear()
        chunk.tag = f"{W}p"
        chunk.append(run_of(marked(marks.EMBEDDED, len(files))))
        files.append((name, package.unpack(name)))
    return files


def _accept_changes(root: Element) -> None:
    for change in list(root.iter(f"{W}del", f"{W}moveFrom")):
        if change.getparent() is None:  # it stood in another
            continue
        if change.getparent().tag == f"{W}trPr":
            change.getparent().getparent().clear()
        elif change.getparent().tag != f"{W}rPr":
            change.clear()
        elif (owner := change.getparent().getparent()).tag == f"{W}pPr":
            owner.getparent().set("joins", "next")
    for paragraph in root.xpath("//*[@joins]"):  # its end was deleted
        following = paragraph.getnext()
        content = [each for each in paragraph if each.tag != f"{W}pPr" and len(each)]
        if following is not None and following.tag == f"{W}p":
            at = int(following.find(f"{W}pPr") is not None)
            following[at:at] = content
        if not text_of(paragraph):
            paragraph.getparent().remove(paragraph)


def _unwrap(root: Element) -> None:
    """Leaves one version of each drawing, and no wrappers: anydoc passes over rows in one."""
    for versions in reversed(list(root.iter(f"{_MC}AlternateContent"))):
        with_text = [version for version in versions if text_of(version)]
        if with_text:
            versions[:] = with_text[0][:]
            versions.tag = f"{W}sdt"
    etree.strip_elements(root, f"{W}sdtPr", f"{W}sdtEndPr", f"{W}rt", f"{W}rubyPr")
    for ruby in list(root.iter(f"{W}ruby")):  # its runs stand inside a run
        ruby.getparent().tag = f"{W}sdt"
    wrappers = "sdt sdtContent customXml ins moveTo smartTag ruby rubyBase".split()
    etree.strip_tags(root, *(W + name for name in wrappers))


def _mend_paragraph(paragraph: Element, styles: Styles, lists: Lists) -> None:
    settings = paragraph.find(f"{W}pPr")
    style = {} if settings is None else styles.inherited(value(settings, "pStyle"))
    if re.fullmatch(r"toc \d", style.get("name", "")):
        etree.strip_elements(paragraph, f"{W}r")
        return
    struck = False
    for run in list(paragraph.iter(f"{W}r")):
        if next(run.iterancestors(f"{W}p"), None) is paragraph:
            struck |= mend_run(run, paragraph, style, styles)
    if settings is None:
        return
    own = properties(settings.find(f"{W}numPr"))
    ending = style | properties(settings.find(f"{W}rPr"))
    # Word gives no number to a hidden paragraph, or to one that only ends a section.
    unseen = is_on(ending.get("vanish")) or settings.find(f"{W}sectPr") is not None
    if unseen and not text_of(paragraph):
        return
    if style.get("name") == "title":
        settings.addnext(run_of(marked(marks.TITLE)))
    item = lists.label(style | own)
    if item is None and "numId" not in style | own and style.get("name", "")[:11] == "list bullet":
        item = 0, "-"
    if item and item[1] and (text_of(paragraph).strip() or not struck):
        settings.addnext(run_of(marked(marks.LABEL, f"{item[0]}{item[1]}")))


def _number_notes(root: Element) -> None:
    """Each section says at its end how its notes are numbered."""
    counts: Counter[str] = Counter()
    waiting: list[Element] = []
    sections = [*root.iter(f"{W}sectPr", f"{W}footnoteReference", f"{W}endnoteReference")]
    for element in [*sections, etree.Element(f"{W}sectPr")]:
        if element.tag != f"{W}sectPr":
            waiting.append(element)
            continue
        for kind, usual in (("footnote", "decimal"), ("endnote", "lowerRoman")):
            if value(element, f"{kind}Pr/numRestart") == "eachSect":
                counts[kind] = 0
            start = int(value(element, f"{kind}Pr/numStart", "1"))
            for reference in (each for each in waiting if each.tag == f"{W}{kind}Reference"):
                text = reference.getnext()
                if not is_on(reference.get(f"{W}customMarkFollows")) or text is None:
                    reference.addnext(text := etree.Element(f"{W}t"))
                    form = value(element, f"{kind}Pr/numFmt", usual)
                    text.text = numeral(start + counts[kind], form)
                    counts[kind] += 1
                text.text = marked(marks.NOTE, marks.ANY.sub("", text.text or ""))
        waiting = []
