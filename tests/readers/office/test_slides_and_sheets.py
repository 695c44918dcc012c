import pytest

from spacy_cats.errors import CatsError
from spacy_cats.readers.office.dates import shown_date
from spacy_cats.text.layout import layout_of


def shape(text, kind=""):
    place = f'<p:nvSpPr><p:nvPr><p:ph type="{kind}"/></p:nvPr></p:nvSpPr>' if kind else ""
    return f"<p:sp>{place}<p:txBody><a:p><a:r><a:t>{text}</a:t></a:r></a:p></p:txBody></p:sp>"


def rows(*lines, more=""):
    def cell(each):
        if isinstance(each, str):
            return each if each.startswith("<c") else f'<c t="str"><v>{each}</v></c>'
        return f"<c><v>{each}</v></c>"

    content = "".join(f"<row {more}>{''.join(map(cell, line))}</row>" for line in lines)
    return f"<sheetData>{content}</sheetData>"


def test_slides_are_pages_that_start_with_their_titles(build, opened, headings):
    slides = [shape("Ropes", "ctrTitle"), shape("Old"), shape("Wet.") + shape("Care", "title"), ""]
    with pytest.warns(UserWarning, match=r"a\.pptx has hidden slides.*: 2"):
        doc = opened("a.pptx", build.pptx([*slides, shape("Knots") + shape("Tie.")], hidden=[2]))
    pages = zip(layout_of(doc).page_numbers, doc.spans["cats_pages"], strict=True)
    assert [(number, page.text.split()) for number, page in pages] == [
        (1, ["##", "Ropes"]),
        (3, ["##", "Care", "Wet."]),
        (5, ["##", "Knots", "Tie."]),
    ]
    assert layout_of(doc).title == "Ropes"


def test_a_slide_with_no_title_is_not_under_the_one_before(build, opened, headings):
    doc = opened("a.pptx", build.pptx([shape("Care", "title"), "", shape("Keep it dry. " * 9)]))
    assert headings(doc) == [(2, "Care"), (2, "Slide 3")]
    assert doc.spans["cats_pages"][1].text.startswith("## Slide 3\n\nKeep")


def test_a_chart_keeps_each_value_beside_its_name(build, text):
    def points(kind, values):
        each = (f'<c:pt idx="{i}"><c:v>{value}</c:v></c:pt>' for i, value in values.items())
        return f"<c:{kind}Cache><c:formatCode>0%</c:formatCode>{''.join(each)}</c:{kind}Cache>"

    series = (
        f"<c:ser><c:tx><c:v>Share</c:v></c:tx><c:cat>{points('str', dict(enumerate('abc')))}"
        f"</c:cat><c:val>{points('num', {0: '0.14000000000000001', 2: 0.5})}</c:val></c:ser>"
    )
    parts = {
        "ppt/c.xml": build.root("c:chartSpace", series),
        "ppt/slides/_rels/1.xml.rels": build.links({"ppt/c.xml": "chart"}),
    }
    slide = '<p:graphicFrame><c:chart r:id="ppt/c.xml"/></p:graphicFrame>'
    assert text(build.pptx([slide], more=parts)).endswith("| a | 14% |\n| b |  |\n| c | 50% |\n")


def test_values_are_as_the_sheet_shows_them(build, text):
    styles = (
        '<numFmts><numFmt numFmtId="200" formatCode="&quot;$&quot;#,##0.00"/></numFmts>'
        "<fonts><font/><font><strike/></font></fonts><cellXfs><xf/>"
        + "".join(f'<xf numFmtId="{n}"/>' for n in (200, 9, 17, 14))
        + '<xf fontId="1"/></cellXfs>'
    )
    values = (0.1 + 0.2, 1234.5, 0.25, 45352, 45352, 9)
    sheet = rows([f'<c s="{i}"><v>{value}</v></c>' for i, value in enumerate(values)])
    shown = "## Costs\n\n| 0.3 | $1,234.50 | 25% | Mar-24 | 2024-03-01 |\n"
    assert text(build.xlsx({"Costs": sheet}, styles=styles)) == shown


@pytest.mark.parametrize(
    ("form", "shown"),
    [
        ("dd/mm/yyyy hh:mm", "01/03/2024 18:05"),
        (r"[$-409]dddd\,\ mmmm d;@", "Friday, March 1"),
        ("h:mm:ss AM/PM", "6:05:09 PM"),
        ('yy"年"m"月"', "24年3月"),
    ],
)
def test_dates(form, shown):
    assert shown_date(45352 + (18 * 3600 + 309) / 86_400, form) == shown


def test_tables_above_each_other_have_their_own_headers(build, opened):
    lines = [["Stock"], [], ["Part", 2023], ["Nut", 4], [], ["Bolt", 5], [], ["Staff"]]
    doc = opened("a.xlsx", build.xlsx({"Sheet1": rows(*lines, ["Name", "Age"], ["Al", 40])}))
    assert doc.text == (
        "Stock\n\n| Part | 2023 |\n| --- | --- |\n| Nut | 4 |\n| Bolt | 5 |\n\n"
        "Staff\n\n| Name | Age |\n| --- | --- |\n| Al | 40 |\n"
    )


def test_what_is_hidden_is_left_out_and_what_is_filtered_is_not(build, text):
    filtered = rows(["Kept"], more='hidden="1"') + "<autoFilter><filterColumn/></autoFilter>"
    narrow = '<cols><col min="2" max="2" hidden="1"/></cols>' + rows(["a", "b", "c"])
    data = build.xlsx({"A": filtered, "B": rows(["Unseen"]), "C": narrow}, hidden="B")
    with pytest.warns(UserWarning, match="1 hidden sheet"):
        assert text(data) == "## A\n\nKept\n\n## C\n\n| a | c |\n"


def test_a_formula_that_was_never_computed_is_named(build, text):
    with pytest.warns(UserWarning, match="formulas.*Sheet1!B1"):
        assert text(build.xlsx({"Sheet1": rows([1, '<c r="B1"><f>A1</f><v/></c>'])})) == "1\n"


def test_a_shared_string_counts_each_time_that_it_is_shown(build, text):
    sheet = rows(['<c t="s"><v>0</v></c>'] * 300)
    with pytest.raises(CatsError, match="unpacked text"):
        text(build.xlsx({"A": sheet}, strings=f"<si><t>{'x' * 100_000}</t></si>"))


def test_a_stray_cell_far_down(build, text):
    lines = (
        f'<row r="{n}"><c r="{at}{n}"><v>{n}</v></c></row>' for at, n in (("A", 1), ("Z", 10**6))
    )
    assert (
        text(build.xlsx({"Sheet1": f"<sheetData>{''.join(lines)}</sheetData>"})) == "1\n\n1000000\n"
    )


def test_a_slides_list_starts_again_after_other_text(build, text):
    numbered = '<a:pPr><a:buAutoNum type="alphaLcParenR"/></a:pPr>'
    lines = (f"<a:p>{numbered * w.islower()}<a:r><a:t>{w}</a:t></a:r></a:p>" for w in "XyzWv")
    slide = f"<p:sp><p:txBody>{''.join(lines)}</p:txBody></p:sp>"
    assert text(build.pptx([slide])) == "## X\n\na) y\nb) z\n\nW\n\na) v\n"
