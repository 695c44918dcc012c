import io
import zlib

import pytest

from spacy_cats import read
from spacy_cats.errors import CatsError
from spacy_cats.readers.source import MAX_BYTES
from spacy_cats.text import layout

FONTS = {"R": "Helvetica", "B": "Helvetica-Bold", "C": "Courier"}
PICTURE = "q 99 0 0 99 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q"
LONG = "Leaves are picked by hand in the hills and dried in the sun"


def at(y, *lines, x=72, font="R", size=10):
    """Draws lines downwards from a height."""
    return "".join(
        f"BT /{font} {size} Tf {x} {800 - y - 12 * i} Td ({line}) Tj ET\n"
        for i, line in enumerate(lines)
    )


def pdf(*pages, bookmark=None, title="", trailer=""):
    fonts = "".join(
        f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for key, name in FONTS.items()
    )
    kids = "".join(f"{4 + 2 * i} 0 R " for i in range(len(pages)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{'/Outlines<</First 3 0 R>>' if bookmark else ''}>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 600 800]>>",
        f"<</Title({bookmark})/Dest[4 0 R/Fit]>>",
    ]
    for i, page in enumerate(pages):
        packed = zlib.compress(page.encode("cp1252")).decode("latin-1")
        objects += [
            f"<</Type/Page/Parent 2 0 R/Resources<</Font<<{fonts}>>>>/Contents {5 + 2 * i} 0 R>>",
            f"<</Length {len(packed)}/Filter/FlateDecode>>stream\n{packed}\nendstream",
        ]
    objects.append(f"<</Title({title})>>")
    trailer += f"/Info {len(objects)} 0 R"
    body = "".join(f"{i} 0 obj\n{each}\nendobj\n" for i, each in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode("latin-1")


def test_margins_go_and_a_sentence_runs_over_pages(opened):
    bodies = [
        at(100, f"{LONG} for a well-", f"known time. {LONG} in ter-")
        + at(700, "1 A note.", size=7),
        at(100, "races."),
        "",
        at(100, "Sales were 12."),
    ]
    heads = ["Growing", "Growing", "Growing", "Selling"]
    pages = [
        at(30, head) + body + at(770, f"Tea Ltd - {n} - internal")
        for n, (head, body) in enumerate(zip(heads, bodies, strict=True), start=1)
    ]
    doc = opened("a.pdf", pdf(*pages, title="Tea"))
    assert doc.text == (
        f"1 A note.\n\n{LONG} for a well-known time. {LONG} in terraces.\n\nSales were 12.\n"
    )
    found = [(page.number, page.span[-2:].text) for page in layout.pages(doc)]
    assert found == [(1, "in terraces"), (2, "."), (4, "12.")]
    assert layout.title(doc) == "Tea"


def test_headings_by_type(opened, headings):
    page = at(60, "All about tea", size=20) + at(100, "1 Growing", font="B", size=14)
    page += at(120, LONG, "for a week.") + at(160, "Soil", font="B") + at(172, f"{LONG}.")
    page += at(200, "Never do this.", font="B") + at(230, "2 Selling", font="B", size=14)
    doc = opened("a.pdf", pdf(page, title="Microsoft Word - tea.doc"))
    assert headings(doc) == [(1, "All about tea"), (2, "1 Growing"), (3, "Soil"), (2, "2 Selling")]
    assert layout.title(doc) == "All about tea"


def test_a_heading_by_bookmark(opened, headings):
    data = pdf(at(100, f"{LONG}.", "2.1 Drying", f"{LONG}."), bookmark="Drying")
    assert headings(opened("a.pdf", data)) == [(1, "2.1 Drying")]


def test_lists_tables_code_and_columns(opened, blank):
    page = at(100, f"• {LONG}") + at(112, "at noon.", x=80) + at(124, "- Turn them.", x=90)
    for y, row in (
        (160, ["Kind", "Cost"]),
        (176, ["Green", "low in\nspring"]),
        (204, ["Red", "9"]),
    ):
        for x, cell in zip((72, 200), row, strict=True):
            page += at(y, *cell.split("\n"), x=x, font="B" if y == 160 else "R")
    page += at(260, "if hot:", font="C") + at(272, "wait = 1", x=84, font="C")
    page += at(400, LONG, LONG.lower(), LONG.lower(), x=20) + at(400, "of June.", x=320)
    doc = opened("a.pdf", pdf(page))
    assert doc.text == (
        f"- {LONG} at noon.\n  - Turn them.\n\n"
        "| Kind | Cost |\n| --- | --- |\n| Green | low in spring |\n| Red | 9 |\n\n"
        f"```\nif hot:\n  wait = 1\n```\n\n{LONG} {LONG.lower()} {LONG.lower()} of June.\n"
    )
    assert (len(layout.list_items(doc)), len(layout.table_headers(doc))) == (2, 1)
    assert read(io.BytesIO(pdf(page)), blank).text == doc.text


def test_a_scanned_page_among_others_is_named(opened):
    with pytest.warns(UserWarning, match="only pictures on page 2"):
        assert opened("a.pdf", pdf(at(100, "Tea."), PICTURE)).text == "Tea.\n"


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (pdf(PICTURE), "OCR"),
        (pdf(at(100, "Tea."), trailer=LOCK), "encrypted"),
        (pdf(at(100, "Tea."))[:99], "damaged"),
        (b"", "damaged"),
        (pdf(" " * (MAX_BYTES + 1)), "limit of 20 MB"),
    ],
    ids=range(5),
)
def test_bad_files(opened, data, message):
    with pytest.raises(CatsError, match=f"a.pdf.*{message}"):
        opened("a.pdf", data)


def test_a_header_that_names_each_pages_section(opened):
    sections = ["Soil", "Rain", "Shade"]
    pages = [
        at(30, f"Chapter on growing tea at home: {s}") + at(99, f"{s} helps.") for s in sections
    ]
    assert opened("a.pdf", pdf(*pages)).text == "Soil helps.\n\nRain helps.\n\nShade helps.\n"
