"""Builds office files from the markup of their bodies."""

import io
import struct
import zipfile

import pytest

from spacy_cats.readers.read import parse

OOXML = "http://schemas.openxmlformats.org"
RELATION = f"{OOXML}/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="{OOXML}/wordprocessingml/2006/main" xmlns:r="{RELATION}" '
    f'xmlns:a="{OOXML}/drawingml/2006/main" xmlns:p="{OOXML}/presentationml/2006/main" '
    f'xmlns:m="{OOXML}/officeDocument/2006/math" xmlns:mc="{OOXML}/markup-compatibility/2006" '
    f'xmlns:c="{OOXML}/drawingml/2006/chart" xmlns:v="urn:schemas-microsoft-com:vml" '
    f'xmlns:o="urn:schemas-microsoft-com:office:office" xmlns="{OOXML}/spreadsheetml/2006/main"'
)
OPEN = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "style", "table", "drawing")
)


def root(tag, content, attributes=""):
    return f"<{tag} {NAMESPACES} {attributes}>{content}</{tag}>"


def links(targets):
    """Each part's name is also its id."""
    each = (
        f'<Relationship Id="{name}" Type="{RELATION}/{kind}" Target="/{name}"/>'
        for name, kind in targets.items()
    )
    return (
        f'<Relationships xmlns="{OOXML}/package/2006/relationships">{"".join(each)}</Relationships>'
    )


class Build:
    root, links = staticmethod(root), staticmethod(links)

    @staticmethod
    def zip(parts):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        return data.getvalue()

    def docx(self, body, more=(), **parts):
        parts = {f"word/{kind}.xml": root(f"w:{kind}", xml) for kind, xml in parts.items()}
        document = root("w:document", f"<w:body>{body}</w:body>")
        return self.zip({"word/document.xml": document, **parts, **dict(more)})

    def odt(self, body, styles=""):
        content = (
            f"<office:document-content {OPEN}><office:automatic-styles>{styles}"
            f"</office:automatic-styles><office:body><office:text>{body}</office:text>"
            "</office:body></office:document-content>"
        )
        return self.zip({"content.xml": content})

    def pptx(self, slides, hidden=(), more=()):
        parts = {
            f"ppt/slides/{i}.xml": root(
                "p:sld",
                f"<p:cSld><p:spTree>{shapes}</p:spTree></p:cSld>",
                f'show="{int(i not in hidden)}"',
            )
            for i, shapes in enumerate(slides, start=1)
        }
        order = "".join(f'<p:sldId r:id="{name}"/>' for name in parts)
        main = {
            "ppt/presentation.xml": root("p:presentation", f"<p:sldIdLst>{order}</p:sldIdLst>"),
            "ppt/_rels/presentation.xml.rels": links(dict.fromkeys(parts, "slide")),
        }
        return self.zip(main | parts | dict(more))

    def xlsx(self, sheets, hidden=(), styles="", strings=""):
        parts = {f"xl/{name}.xml": root("worksheet", xml) for name, xml in sheets.items()}
        order = "".join(
            f'<sheet name="{name}" r:id="xl/{name}.xml" '
            f'state="{"hidden" if name in hidden else "visible"}"/>'
            for name in sheets
        )
        main = {
            "xl/workbook.xml": root("workbook", f"<sheets>{order}</sheets>"),
            "xl/_rels/workbook.xml.rels": links(dict.fromkeys(parts, "worksheet")),
            "xl/styles.xml": root("styleSheet", styles),
            "xl/sharedStrings.xml": root("sst", strings),
        }
        return self.zip(main | parts)

    def epub(self, chapters, more=()):
        names = [f"part {i}.xhtml" for i in range(len(chapters))]
        items = "".join(f'<item id="{n}" href="{n.replace(" ", "%20")}"/>' for n in reversed(names))
        order = "".join(f'<itemref idref="{name}"/>' for name in names)
        head = '<title/><script/><link rel="stylesheet" href="../a.css"/>'
        pages = {
            f"b/{name}": f"<html><head>{head}</head><body>{body}</body></html>"
            for name, body in zip(names, chapters, strict=True)
        }
        main = {
            "META-INF/container.xml": '<container><rootfile full-path="b/b.opf"/></container>',
            "b/b.opf": f"<package><title>Tides</title>{items}<spine>{order}</spine></package>",
        }
        return self.zip(main | pages | dict(more))

    def doc(self, runs, boxes="", narrow=False, data=b"", paragraphs=(), more=()):
        """Each run is a text and the bytes of its settings, and gets a page of its own.

        With `paragraphs`, their styles and settings, each run is a paragraph too.
        """
        encoding = "latin-1" if narrow else "utf-16-le"
        text = "".join(text for text, _ in runs)
        stored = (text + boxes).encode(encoding)
        main = bytearray(bytes(1024) + stored + bytes(-len(stored) % 512))
        bounds, first_page = [1024], len(main) // 512
        for run, settings in runs:
            bounds.append(bounds[-1] + len(run.encode(encoding)))
            page = struct.pack("<IIBxB", *bounds[-2:], 5, len(settings)) + settings
            main += page.ljust(511, b"\0") + b"\1"
        index = [*bounds, *range(first_page, first_page + len(runs))]
        pages = range(len(main) // 512, len(main) // 512 + len(paragraphs))
        for i, settings in enumerate(paragraphs):
            page = struct.pack("<IIB14xB", *bounds[i : i + 2], 11, (len(settings) + 1) // 2)
            main += (page + settings).ljust(511, b"\0") + b"\1"
        fonts = (bytes(39) + f"{name}\0".encode("utf-16-le") for name in ("Symbol", "Wingdings"))
        place = 2048 + 2**30 if narrow else 1024
        tables = {
            0x1A2: struct.pack("<BIIIxxIxx", 2, 16, 0, len(stored) // (2 - narrow), place),
            0xFA: struct.pack(f"<{len(index)}I", *index),
            0x112: bytes(4) + b"".join(bytes([len(font)]) + font for font in fonts),
            0x102: struct.pack(f"<{2 * len(pages) + 1}I", *bounds[: len(pages) + 1], *pages),
            **dict(more),
        }
        table = b""
        for entry, content in tables.items():
            struct.pack_into("<II", main, entry, len(table), len(content))
            table += content
        struct.pack_into("<HH", main, 0, 0xA5EC, 0xC1)
        struct.pack_into(
            "<7I", main, 0x4C, (bounds[-1] - 1024) // (2 - narrow), 0, 0, 0, 0, 0, len(boxes)
        )
        return self.compound({"WordDocument": bytes(main), "0Table": table, "Data": data})

    @staticmethod
    def compound(streams):
        """The container of old Office files, with sectors of 4096 bytes."""
        end, free = 0xFFFFFFFE, 0xFFFFFFFF

        def entry(name, kind, right, child, start, size):
            fields = (2 * len(name) + 2, kind, 1, free, right, child, start, size)
            return struct.pack("<64sHBBIII36xIQ", name.encode("utf-16-le"), *fields)

        chain, sectors, entries = [0xFFFFFFFD, end], b"", entry("Root Entry", 5, free, 1, end, 0)
        for i, name in enumerate(sorted(streams, key=len), start=1):
            content = streams[name] + bytes(4096 - len(streams[name]) % 4096)
            right = i + 1 if i < len(streams) else free
            entries += entry(name, 2, right, free, len(chain), len(content))
            chain += [*range(len(chain) + 1, len(chain) + len(content) // 4096), end]
            sectors += content
        fields = (0x3E, 4, 0xFFFE, 12, 6, 1, 1, 1, 0, 4096, end, 0, end, 0, 0)
        header = struct.pack("<8s16x5H6x10I", bytes.fromhex("d0cf11e0a1b11ae1"), *fields)
        allocation = struct.pack(f"<{len(chain)}I", *chain).ljust(4096, b"\xff")
        start = header.ljust(512, b"\xff").ljust(4096, b"\0")
        return start + allocation + entries.ljust(4096, b"\0") + sectors


@pytest.fixture(scope="session")
def build():
    return Build()


@pytest.fixture(scope="session")
def text():
    return lambda data: parse(io.BytesIO(data)).text
