"""Word files, by way of the HTML that mammoth makes of them."""

import io
import re
import zipfile

import mammoth
from lxml import etree

from ...errors import CatsError
from ...files.reading import too_large
from .. import html
from ..draft import Draft, real_title
from ..source import MAX_BYTES, Source

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_OLE = b"\xd0\xcf\x11\xe0"  # how both encrypted files and those of Word 2003 start
_FOOTNOTE_RETURN = r'<a href="#\w+-ref-[^"]*">↑</a>'
_STYLES = """
p[style-name='Title'] => h1.title:fresh
p[style-name^='toc '] => !
p[style-name='Source Code'] => pre:separator('\\n')
p[style-name='HTML Preformatted'] => pre:separator('\\n')
p[style-name='Preformatted Text'] => pre:separator('\\n')
p[style-name^='Code'] => pre:separator('\\n')
p[style-name='List Bullet'] => ul > li:fresh
p[style-name='List Bullet 2'] => ul|ol > li > ul > li:fresh
p[style-name='List Number'] => ol > li:fresh
p[style-name='List Number 2'] => ul|ol > li > ol > li:fresh
"""


def read(source: Source) -> Draft:
    data, name, max_bytes = source.data, source.name, MAX_BYTES
    if data.startswith(_OLE):
        raise CatsError(
            f"{name} is encrypted, or in Word's old format. Save it as .docx with no password."
        )
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > max_bytes:
                raise too_large(name, max_bytes)
            title = _part(archive, "docProps/core.xml").findtext("{*}title")
            styles = _STYLES + _heading_styles(_part(archive, "word/styles.xml"))
        page = mammoth.convert_to_html(
            io.BytesIO(data), style_map=styles, convert_image=lambda image: []
        ).value
    except CatsError:
        raise
    except Exception as error:  # mammoth has no errors of its own, and lets any kind through
        raise CatsError(
            f"{name} is damaged, or is not a Word file ({type(error).__name__}: {error}). "
            "Open it in Word and save it again as .docx."
        ) from None
    draft = html.read_page(re.sub(_FOOTNOTE_RETURN, "", page), name, whole=True)
    if not draft.text and b"word/media/" in data:
        raise CatsError(f"{name} holds only pictures. Run OCR on them first.")
    # The properties often keep the title of the file that this one was copied from.
    titled = draft.headings and re.findall(r"<h\d[^>]*>", page)[0] == '<h1 class="title">'
    draft.title = draft.headings[0] if titled else real_title(title)
    return draft


def _part(archive: zipfile.ZipFile, name: str) -> etree._Element:
    xml = archive.read(name) if name in archive.namelist() else b"<none/>"
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


def _heading_styles(styles: etree._Element) -> str:
    """Maps each style that has a level in Word's outline, itself or by the style it is based on."""
    by_id = {style.get(f"{_W}styleId", ""): style for style in styles.iterfind(f"{_W}style")}
    lines = []
    for style_id, style in by_id.items():
        base = style.find(f"{_W}basedOn")
        lineage = [style, by_id.get(base.get(f"{_W}val"), style)] if base is not None else [style]
        levels = [n.get(f"{_W}val") for each in lineage for n in each.iter(f"{_W}outlineLvl")]
        if levels and levels[0] in list("012345678") and re.fullmatch(r"(?a)[\w-]+", style_id):
            selector = re.sub(r"^(?=\d)", r"\\", style_id)
            lines.append(f"p.{selector} => h{min(int(levels[0]) + 1, 6)}:fresh")
    return "\n".join(lines)
