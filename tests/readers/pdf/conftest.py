"""Writes PDF files by hand. A page is a string of drawing commands, 600 points by 800."""

import re
import zlib

import pytest

FONTS = {"R": "Helvetica", "B": "Helvetica-Bold", "C": "Courier"}
RESOURCES = (
    "/XObject<</Picture 7 0 R>>/Properties<</Off 4 0 R>>/ExtGState<</Clear<</ca 0>>>>/Font<<"
    + "".join(
        f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for key, name in FONTS.items()
    )
    + "".join(
        f"/{key}<</Type/Font/Subtype/Type0/Encoding/{rest}/DescendantFonts"
        f"[<</Type/Font/Subtype/CIDFontType2/BaseFont/{name}/DW 500>>]>>"
        for key, name, rest in [
            ("U", "Any", "Identity-H/ToUnicode 5 0 R"),
            ("V", "Any", "Identity-V/ToUnicode 5 0 R"),
            ("S", "ABCDEF+Symbol", "Identity-H/ToUnicode 5 0 R"),
            ("X", "Unmapped", "Identity-H"),
        ]
    )
    + ">>"
)


def stream(text, keys=""):
    packed = zlib.compress(text.encode("cp1252")).decode("latin-1")
    return f"<<{keys}/Length {len(packed)}/Filter/FlateDecode>>stream\n{packed}\nendstream"


def draw(y, *lines, x=72, font="R", size=10):
    """Lines downwards from a height. The fonts U, V, S and X are half as wide as high."""
    shown = [
        f"({re.sub(r'[()]', lambda found: chr(92) + found[0], line)})"
        if font in FONTS
        else f"<{line.encode('utf-16-be').hex()}>"
        for line in lines
    ]
    mode = "" if font in FONTS else "2 Tr "  # PDFium skips a letter with no shape and no outline
    return "".join(
        f"BT /{font} {size} Tf {mode}{x} {800 - y - 12 * i} Td {line} Tj ET\n"
        for i, line in enumerate(shown)
    )


def build(*pages, bookmark="", title="", trailer="", keys="", notes=(), drawn=""):
    """`keys` go to each page. `notes` are the first page's annotations, and may show `drawn`."""
    codes = sorted(set(re.findall("....", "".join(re.findall(r"<(\w+)>", "".join(pages))))))
    letters = "".join(f"1 beginbfchar <{code}> <{code}> endbfchar\n" for code in codes)
    kids = "".join(f"{9 + len(notes) + 2 * i} 0 R " for i in range(len(pages)))
    listed = "".join(f"{9 + i} 0 R " for i in range(len(notes)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R/OCProperties<</OCGs[4 0 R]/D<</OFF[4 0 R]>>>>"
        f"{'/Outlines<</First 3 0 R>>' * bool(bookmark)}"
        f"{f'/AcroForm<</Fields[{listed}]>>' * bool(notes)}>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/Resources<<{RESOURCES}>>>>",
        f"<</Title({bookmark})/Dest[{kids.split()[0]} 0 R/Fit]>>",
        "<</Type/OCG/Name(Off)>>",
        stream(
            f"begincmap 1 begincodespacerange <0000> <ffff> endcodespacerange {letters} endcmap"
        ),
        f"<</Title({title})>>",
        stream("x", "/Subtype/Image/Width 1/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8"),
        stream(drawn, f"/Subtype/Form/BBox[0 0 100 14]/Resources<<{RESOURCES}>>"),
        *(f"<</Type/Annot{note}>>" for note in notes),
    ]
    for i, page in enumerate(pages):
        own = f"{keys}/Contents {len(objects) + 2} 0 R" + f"/Annots[{listed}]" * (i == 0)
        objects += [f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{own}>>", stream(page)]
    body = "".join(f"{i} 0 obj\n{each}\nendobj\n" for i, each in enumerate(objects, start=1))
    return f"%PDF-1.5\n{body}trailer<</Root 1 0 R/Info 6 0 R{trailer}>>\n%%EOF".encode("latin-1")


@pytest.fixture(scope="session")
def at():
    return draw


@pytest.fixture(scope="session")
def pdf():
    return build


@pytest.fixture
def text(opened):
    """What pages read as."""
    return lambda *pages, **settings: opened("a.pdf", build(*pages, **settings)).text.strip()
