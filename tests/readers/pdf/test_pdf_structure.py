import io

import pytest

from spacy_cats import read
from spacy_cats.text.layout import layout_of

LONG = "Leaves are picked by hand in the hills and dried in the sun"


def test_a_sentence_runs_over_pages_and_past_what_is_in_its_way(opened, at, pdf):
    bodies = [
        at(200, f"{LONG} for a well-", f"known time. {LONG} in ter-")
        + at(600, "1 A note.", size=7),
        at(200, "races."),
        "",
        at(200, "Sales were 12."),
    ]
    pages = [body + at(770, str(n), x=300) for n, body in enumerate(bodies, start=1)]
    doc = opened("a.pdf", pdf(*pages, title="Tea"))
    assert doc.text == (
        f"1 A note.\n\n{LONG} for a well-known time. {LONG} in terraces.\n\nSales were 12.\n"
    )
    pages = zip(layout_of(doc).page_numbers, doc.spans["cats_pages"], strict=True)
    found = [(number, page[-2:].text) for number, page in pages]
    assert found == [(1, "in terraces"), (2, "."), (4, "12.")]
    assert layout_of(doc).title == "Tea"


def test_headings_by_type(opened, headings, at, pdf):
    page = at(60, "All about tea", size=20) + at(100, "1 Growing", font="B", size=14)
    page += at(120, LONG, "for a week.") + at(160, "Soil", font="B") + at(172, f"{LONG}.")
    page += at(200, "Never do this.", font="B") + at(230, "2 Selling", font="B", size=14)
    doc = opened("a.pdf", pdf(page, title="Microsoft Word - tea.doc"))
    assert headings(doc) == [(1, "All about tea"), (2, "1 Growing"), (3, "Soil"), (2, "2 Selling")]
    assert layout_of(doc).title == "All about tea"


def test_a_heading_by_bookmark(opened, headings, at, pdf):
    data = pdf(at(100, f"{LONG}.", "2.1 Drying", f"{LONG}."), bookmark="Drying")
    assert headings(opened("a.pdf", data)) == [(1, "2.1 Drying")]


def test_lists_tables_code_and_columns(opened, blank, at, pdf):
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
    assert (len(layout_of(doc).items), len(layout_of(doc).table_headers)) == (2, 1)
    assert read(io.BytesIO(pdf(page)), blank).text == doc.text


def test_a_clause_with_a_bookmark_is_no_heading(opened, headings, at, pdf):
    clause = f"{LONG}, and then they are sold."
    assert headings(opened("a.pdf", pdf(at(100, clause), bookmark=clause))) == []


@pytest.mark.parametrize("title", ["10811.exe", "tea_v2"])
def test_a_files_name_is_no_title(opened, at, pdf, title):
    assert layout_of(opened("tea_v2.pdf", pdf(at(100, "Tea."), title=title))).title is None


def test_a_title_that_is_drawn_last_comes_first(text, at):
    assert text(at(200, f"{LONG}.") + at(100, "Tea", size=20)) == f"# Tea\n\n{LONG}."


def test_bullets_that_are_shapes(text, at):
    page = "62 701 4 4 re f 62 689 4 4 re f " + at(100, "Green", "Red")
    assert text(page) == "- Green\n- Red"


def test_a_stamp_on_its_side_is_kept_and_heads_nothing(text, at):
    stamp = "BT /R 20 Tf 0 1 -1 0 40 300 Tm (Received 3 May) Tj ET "
    mark = "BT /R 60 Tf .7 .7 -.7 .7 200 200 Tm (DRAFT COPY) Tj ET "
    pages = at(200, f"{LONG} for") + stamp + mark, mark + at(200, "a week.")
    assert text(*pages) == f"{LONG} for a week.\n\nReceived 3 May\n\nDRAFT COPY"


@pytest.mark.parametrize(
    "heads",
    [
        ["Tea News / Vol. 4 / 881", "882 Tea News / Vol. 4 /", "Tea News / Vol. 4 / 883"],
        ["Tea Ltd - 1 - internal", "Tea Ltd - 2 - internal", "Tea Ltd - 3 - internal"],
        ["tea.html 1/3", "tea.html 2/3", "tea.html 3/3"],
        ["Confidential"] * 3,
    ],
)
@pytest.mark.parametrize("size", [12, 20])
def test_a_running_head_is_kept_once(text, at, heads, size):
    pages = [at(30, a, font="B", size=size) + at(200, f"{LONG} {n}.") for n, a in enumerate(heads)]
    assert text(*pages).split("\n\n") == [f"{LONG} 0.", heads[0], f"{LONG} 1.", f"{LONG} 2."]


@pytest.mark.parametrize(
    "feet",
    [
        [f"Amount payable to the growers of the hills: {n} euros" for n in (120, 340, 95)],
        [f"Signed for the growers of the hills by {name}" for name in ("Ann", "Bo", "Cy")],
        ["Invoice 1001", "Invoice 1002", "Invoice 1003"],
        ["Crates sent: 7", "Crates sent: 8", "Crates sent: 9"],
        ["120", "340", "95"],
    ],
)
def test_lines_that_differ_by_more_than_a_page_number_stay(text, at, feet):
    pages = [at(200, f"{LONG}.") + at(770, foot) for foot in feet]
    assert text(*pages).split("\n\n") == [each for foot in feet for each in (f"{LONG}.", foot)]


@pytest.mark.parametrize("style", ["{}", "- {} -", "Page {} of 2", "Seite {}", "{}/2"])
def test_page_numbers_go(text, at, style):
    pages = [at(200, f"{LONG}.") + at(770, style.format(n)) for n in (1, 2)]
    assert text(*pages) == f"{LONG}.\n\n{LONG}."


def test_line_numbers_go(text, at):
    page = at(100, *map(str, range(1, 21)), x=40) + at(100, *[LONG.lower()] * 8)
    assert text(page) == " ".join([LONG.lower()] * 8)
