import io

import pytest

from spacy_cats import chunk, read
from spacy_cats.errors import CatsError
from spacy_cats.readers.numerals import numeral
from spacy_cats.readers.source import MAX_BYTES
from spacy_cats.text.layout import layout_of

NAMES = {"T": "Title", "H": "heading 1", "B": "List Bullet", "C": "Code", "N": "toc 1"}
STYLES = "".join(
    f'<w:style w:type="paragraph" w:styleId="{key}"><w:name w:val="{name}"/></w:style>'
    for key, name in NAMES.items()
) + (
    '<w:style w:styleId="2"><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>'
    '<w:style w:styleId="Ours"><w:name w:val="Code of Conduct"/><w:basedOn w:val="2"/></w:style>'
    '<w:style w:styleId="Hint"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:styleId="Aside"><w:basedOn w:val="Hint"/></w:style>'
)
PROSE = "The seller brings the goods to the yard within ten days of each order that it accepts."


def r(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def p(content, style="Normal", more=""):
    runs = content if content.startswith("<w:") else r(content)
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{more}</w:pPr>{runs}</w:p>'


def item(text, depth=0, use=1, style="Normal", more=""):
    place = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{use}"/></w:numPr>'
    return p(text, style, place + more)


def numbering(*levels):
    """Uses 1 and 2 share a list, and use 3 restarts it at 7."""
    abstract = "".join(
        f'<w:lvl w:ilvl="{i}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/>{"".join(more)}</w:lvl>'
        for i, (form, text, *more) in enumerate(levels)
    )
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    return f'<w:abstractNum w:abstractNumId="0">{abstract}</w:abstractNum>' + "".join(
        f'<w:num w:numId="{n}"><w:abstractNumId w:val="0"/>{restart * (n == 3)}</w:num>'
        for n in (1, 2, 3)
    )


CLAUSES = numbering(("decimal", "%1."), ("decimal", "%1.%2"))


def table(*rows):
    def cell(each):
        return each if each.startswith("<w:tc>") else f"<w:tc>{p(each)}</w:tc>"

    content = "".join(f"<w:tr>{''.join(map(cell, row))}</w:tr>" for row in rows)
    return f"<w:tbl>{content}</w:tbl>"


def field(data):
    return (
        f'<w:r><w:fldChar w:fldCharType="begin"><w:ffData>{data}</w:ffData></w:fldChar></w:r>'
        '<w:r><w:instrText>FORM</w:instrText></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>'
    )


def test_a_word_file(build, opened, headings, labels, blank):
    body = p("Tea", "T") + p("Milk 1", "N") + p("Milk", "H") + p("Add &lt;b&gt;.") + p("Cold", "2")
    body += p("one", "B") + p("two", "B") + p("Hot", "Ours") + p("a", "C") + p("b", "C")
    data = build.docx(body + table("xy", "12"), styles=STYLES)
    doc = opened("a.docx", data)
    assert doc.text == (
        "# Tea\n\n# Milk\n\nAdd <b>.\n\n## Cold\n\n- one\n- two\n\n## Hot\n\n```\na\nb\n```\n\n"
        "| x | y |\n| --- | --- |\n| 1 | 2 |\n"
    )
    assert (layout_of(doc).title, labels(doc)) == ("Tea", "H1 H1 H2 H2 CODE TABLE")
    assert len(layout_of(doc).items) == 2
    assert read(io.BytesIO(data), blank).text == doc.text


def test_the_title_in_the_properties(build, opened):
    core = {"docProps/core.xml": '<c xmlns="c"><title>Stored</title></c>'}
    assert layout_of(opened("a.docx", build.docx(p("Milk"), core))).title == "Stored"


BOX = f"<w:txbxContent>{p('Boxed')}</w:txbxContent>"
RUNS = {
    "5 μg": r("5 ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + r("g"),
    "≥ 3 Ω": r("\uf0b3 3 W", '<w:rFonts w:ascii="Symbol"/>'),
    "☑": '<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>',
    "10-20": r("10") + "<w:r><w:noBreakHyphen/></w:r>" + r("20"),
    "H2O": r("H") + r("2", '<w:vertAlign w:val="subscript"/>') + r("O"),
    "$500^1": r("$500") + r("1", '<w:position w:val="6"/>'),
    "10^-12": r("10") + "".join(r(c, '<w:vertAlign w:val="superscript"/>') for c in "-12"),
    "a c": r("a ")
    + r("b", '<w:rStyle w:val="Aside"/>')
    + r("c", '<w:rStyle w:val="Aside"/><w:vanish w:val="0"/>'),
    "☒ a ☐ b": field("<w:checkBox><w:checked/></w:checkBox>")
    + r(" a ")
    + field('<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>')
    + r(" b"),
    "No": field(
        '<w:ddList><w:result w:val="1"/><w:listEntry w:val="Yes"/><w:listEntry w:val="No"/>'
        "</w:ddList>"
    ),
    "大阪へ": f"<w:r><w:ruby><w:rt>{r('おおさか')}</w:rt><w:rubyBase>{r('大阪')}</w:rubyBase>"
    f"</w:ruby></w:r>{r('へ')}",
    "is $x^{2}$": r("is ") + "<m:oMath><m:sSup><m:e><m:r><m:t>x</m:t></m:r></m:e><m:sup><m:r>"
    "<m:t>2</m:t></m:r></m:sup></m:sSup></m:oMath>",
    "Anchor\n\nBoxed": f'{r("An")}<w:r><mc:AlternateContent><mc:Choice Requires="w"><w:drawing>'
    f"{BOX}</w:drawing></mc:Choice><mc:Fallback><w:pict>{BOX}</w:pict></mc:Fallback>"
    f"</mc:AlternateContent></w:r>{r('chor')}",
}


@pytest.mark.parametrize("shown", RUNS)
def test_runs_are_read_as_word_shows_them(build, text, shown):
    assert text(build.docx(p(RUNS[shown]), styles=STYLES)) == shown + "\n"


def test_clause_numbers_are_those_that_word_shows(build, text):
    deleted = item(
        f"<w:moveFrom><w:del>{r('x')}</w:del></w:moveFrom>", more="<w:rPr><w:del/></w:rPr>"
    )
    hidden = item(r("x", "<w:vanish/>"), more="<w:rPr><w:vanish/></w:rPr>")
    body = item("", more="<w:sectPr/>") + item("a", 1) + item("b") + deleted + hidden + p("c")
    body += item("d", use=2) + item(r("x", "<w:strike/>")) + item("e", 1) + item("f", use=3)
    shown = text(build.docx(body + item("g", use=3), numbering=CLAUSES))
    assert shown.split() == "1.1 a 2. b c 3. d 4.1 e 7. f 8. g".split()


def test_articles_and_sections(build, text):
    levels = numbering(
        ("upperRoman", "Article %1"),
        ("decimalZero", "%1.%2", "<w:isLgl/>"),
        ("lowerLetter", "(%3)"),
    )
    body = item("a") + item("b") + item("c", 1) + item("d", 2) * 28
    words = text(build.docx(body, numbering=levels)).split()
    assert words[3:10] + words[-2:] == "Article II b 2.01 c (a) d (bb) d".split()


def test_numerals():
    forms = "lowerRoman ordinal cardinalText chineseCounting russianLower decimalEnclosedCircle"
    assert [numeral(12, form) for form in forms.split()] == "xii 12th Twelve 十二 м ⑫".split()


@pytest.mark.parametrize("styles", [("H", "2"), ("Normal", "Normal")])
def test_a_contracts_chunks_stand_under_their_clauses(build, topics, styles):
    body = "".join(
        item(title, style=styles[0])
        + "".join(item(text, 1, style=styles[1]) for text in (PROSE, "Reserved", PROSE))
        for title in ("Goods", "Price", "Term")
    )
    data = build.docx(body, styles=STYLES, numbering=CLAUSES)
    found = chunk(topics(read(io.BytesIO(data), topics)), max_size=120, context=True)
    under = {each.headings[-1] for each in found if "2.3 The" in each.text}
    assert under == {"2. Price"}
    assert {each.headings[-1] for each in found} == {"1. Goods", "2. Price", "3. Term"}


def test_a_clause_of_prose_among_titles_is_under_none_of_them(build, opened, headings):
    body = item("Goods", style="H") + item("Price", style="H") + item(f"Law. {PROSE}", style="H")
    doc = opened("a.docx", build.docx(body + p(PROSE, "H"), styles=STYLES, numbering=CLAUSES))
    assert headings(doc) == [(1, "1. Goods"), (1, "2. Price"), (1, "3. Law.")]
    assert doc.text.count(PROSE) == 2


def test_notes(build, text):
    def refer(kind, key, more="", settings=""):
        return f'<w:r><w:rPr>{settings}</w:rPr><w:{kind}Reference w:id="{key}" {more}</w:r>'

    first = r("$500") + refer("footnote", 8, "/>") + refer("endnote", 1, "/>")
    first += refer("footnote", 3, 'w:customMarkFollows="1"/><w:t>*</w:t>')
    second = r("Then") + refer("footnote", 2, "/>") + refer("footnote", 5, "/>", "<w:vanish/>")
    notes = {2: "Late.", 3: "* Own.", 5: "Unseen.", 8: "Net."}
    data = build.docx(
        p(first) + p(second),
        footnotes="".join(f'<w:footnote w:id="{n}">{p(t)}</w:footnote>' for n, t in notes.items()),
        endnotes=f'<w:endnote w:id="1">{p("Last.")}</w:endnote>',
    )
    shown = ["$500[1][i][*]", "[1] Net.", "[*] Own.", "Then[2]", "[2] Late.", "[i] Last.\n"]
    assert text(data).split("\n\n") == shown


def test_tables(build, text):
    def cell(content, settings):
        return f"<w:tc><w:tcPr>{settings}</w:tcPr>{p(content)}</w:tc>"

    down, on = '<w:vMerge w:val="restart"/>', cell("", "<w:vMerge/>")
    rows = [
        [cell("Sales", '<w:gridSpan w:val="3"/>')],
        [cell("Town", down), cell("Year", '<w:gridSpan w:val="2"/>')],
        [on, "2020", "2021"],
        [cell("Ely", down), "1", "2"],
        [on, "3", "4"],
    ]
    form = table(*([r(name, "<w:b/>"), value] for name, value in ("ab", "cd")))
    assert text(build.docx(table(*rows) + form)) == (
        "Sales\n\n| Town | Year |  |\n|  | 2020 | 2021 |\n| --- | --- | --- |\n"
        "| Ely | 1 | 2 |\n| Ely | 3 | 4 |\n\n| a | b |\n| c | d |\n"
    )


def test_embedded_files_are_read_or_named(build, text):
    parts = {"a.htm": "<h1>Roof</h1>", "b.docx": build.docx(p("Leaks.")), "c.xml": "<?xml ?><a/>"}
    body = "".join(f'<w:altChunk r:id="{name}"/>' for name in parts)
    body += p('<w:r><w:object><o:OLEObject ProgID="Equation.3"/></w:object></w:r>')
    parts["word/_rels/document.xml.rels"] = build.links(dict.fromkeys(parts, "aFChunk"))
    with pytest.warns(UserWarning) as caught:
        assert text(build.docx(body, parts)) == "# Roof\n\nLeaks.\n"
    assert ["Equation.3" in str(caught[0].message), "c.xml" in str(caught[1].message)] == [True] * 2


def test_pictures_do_not_count_towards_the_limit(build, text):
    assert text(build.docx(p("Tea"), {"word/media/a.png": bytes(MAX_BYTES + 1)})) == "Tea\n"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda build: build.compound({"EncryptedPackage": b""}), "encrypted"),
        (lambda build: build.docx(p("Tea"))[:-30], "damaged"),
        (lambda build: b"Tea", "damaged"),
        (lambda build: build.docx("<w:p>"), "damaged"),
        (lambda build: build.docx(p("Tea"), footnotes="<w:p>"), "damaged"),
        (lambda build: build.docx("", {"word/media/a.png": ""}), "only pictures"),
        (lambda build: build.docx(p("x" * (MAX_BYTES + 1))), "limit of 20 MB.*unpacked text"),
        (lambda build: build.docx("<a/>" * 1_500_001), "limit.*unpacked text"),
    ],
    ids=range(8),
)
def test_bad_files(build, opened, make, message):
    with pytest.raises(CatsError, match=f"a.docx.*{message}"):
        opened("a.docx", make(build))


@pytest.mark.parametrize("rows", [1, 3])
def test_a_table_after_a_transcript_is_nobodys_turn(build, opened, rows):
    lines = ["0:0:0.0 --> 0:0:1.5", "Ann Lee", "Yes.", "0:0:3.2 --> 0:0:4.2", "Bo Ek", "No."]
    said = [f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in [*lines, "Room"]]
    table = (
        f"<w:tbl>{f'<w:tr><w:tc>{said[-1]}</w:tc><w:tc>{said[-1]}</w:tc></w:tr>' * rows}</w:tbl>"
    )
    doc = opened("a.docx", build.docx("".join(said[:-1]) + table))
    cues = doc.spans["cats_cues"]
    assert list(cues.attrs["speakers"]) == ["Ann Lee", "Bo Ek", None]
    assert (cues[1].text.endswith("No."), cues[2].text.count("Room")) == (True, 2 * rows)
