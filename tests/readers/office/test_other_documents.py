"""OpenDocument, RTF, old Word files and e-books."""

import struct

import pytest

from spacy_cats.errors import CatsError
from spacy_cats.text.layout import layout_of


def test_an_opendocument_list_that_goes_on_below_its_top_level(build, text):
    def listed(*items, more=""):
        content = "".join(f"<text:list-item>{each}</text:list-item>" for each in items)
        return f'<text:list text:style-name="L" {more}>{content}</text:list>'

    levels = "".join(
        f'<text:list-level-style-number text:level="{n}" style:num-format="1" '
        f'text:display-levels="{n}" style:num-suffix=")"/>'
        for n in (1, 2)
    )
    a, b, c, d, e = (f"<text:p>{letter}</text:p>" for letter in "abcde")
    body = listed(a + listed(b)) + c + listed(listed(d), e, more='text:continue-numbering="true"')
    shown = text(build.odt(body, f'<text:list-style style:name="L">{levels}</text:list-style>'))
    assert shown.split() == "1) a 1.1) b c 1.2) d 2) e".split()


def test_opendocument_notes_and_hidden_sections(build, text):
    body = (
        "<text:p>$500<text:note><text:note-citation>4</text:note-citation><text:note-body>"
        "<text:p>Net.</text:p></text:note-body></text:note> each</text:p>"
        '<text:section text:display="none"><text:p>Unseen.</text:p></text:section>'
    )
    assert text(build.odt(body)) == "$500[4] each\n\n[4] Net.\n"


def test_rtf(text):
    data = rb"""{\rtf1\ansi{\fonttbl{\f0 Arial;}{\f3\fcharset2{\*\panose 0505}Symbol;}}
{\stylesheet{\s1\b heading 1;}}{\listtext 3.\tab}\pard\s1 Dose\par\pard
5 {\f3 m}g {\field{\*\fldinst SYMBOL 177 \\f "Symbol"}{\fldrslt}} 1{\super\chftn}{\footnote Net.}
{\pict\bin3 }}} }\par
{\field{\*\fldinst FORMCHECKBOX {\*\formfield{\ffres25\ffdefres1}}}} Yes\par}"""
    assert text(data) == "# 3. Dose\n\n5 μg ± 1[1]\n\n[1] Net.\n\n☒ Yes\n"
    with pytest.raises(CatsError, match="cut short"):
        text(data[:-9])


@pytest.mark.parametrize(("narrow", "tick"), [(False, "☒"), (True, "[x]")])
def test_an_old_word_file(build, text, narrow, tick):
    runs = [
        ("5 ", b""),
        ("(", struct.pack("<3H", 0x6A09, 0, 0xF06D)),
        ("g of H", b""),
        ("2", struct.pack("<HB", 0x2A48, 2)),
        ("O\r\x13 FORMCHECKBOX ", b""),
        ("\x01", struct.pack("<HI", 0x6A03, 0)),
        ("\x15 Yes\r", b""),
    ]
    data = build.doc(runs, "Boxed\r", narrow, data=bytes(72) + bytes([1 | 1 << 2, 0]))
    assert text(data) == f"5 μg of H2O\n\n{tick} Yes\n\nBoxed\n"


def test_an_e_book(build, opened, headings):
    chapters = ['<h1>Ebb</h1><p>Out.</p><p class="x">No.</p>', "", "<h1>Flood</h1><li>In.</li>"]
    data = build.epub(chapters, {"a.css": ".x { display: none }"})
    doc = opened("a.epub", data)
    assert doc.text == "# Ebb\n\nOut.\n\n# Flood\n\n- In.\n"
    assert (layout_of(doc).title, headings(doc)) == ("Tides", [(1, "Ebb"), (1, "Flood")])
    assert [span.text for span in doc.spans["cats_items"]] == ["- In."]
    locked = {"META-INF/encryption.xml": '<e><c URI="b/part%200.xhtml"/></e>'}
    with pytest.raises(CatsError, match=r"a\.epub is encrypted"):
        opened("a.epub", build.epub(["?"], locked))


@pytest.mark.parametrize("name", ["a.doc", "a.rtf", "a.txt", "a"])
def test_a_suffix_that_lies(build, opened, name):
    word = build.docx("<w:p><w:r><w:t>Tea</w:t></w:r></w:p>")
    mime = b"MIME-Version: 1.0\nContent-Type: text/html\n\n<p>Tea"
    for data in (
        word,
        rb"{\rtf1 Tea}",
        b"<html><p>Tea",
        build.doc([("Tea\r", b"")]),
        mime,
        b"Tea\n",
    ):
        assert opened(name, data).text == "Tea\n"


def test_other_kinds_are_refused_by_name_whatever_their_suffix(build, opened):
    for data, kind in [
        (build.zip({"a.txt": "Tea"}), "an archive"),
        (build.compound({"Workbook": b""}), "a workbook"),
        (build.compound({"__properties_version1.0": b""}), "an Outlook file"),
    ]:
        with pytest.raises(CatsError, match=f"is {kind}.* not read"):
            opened("a.bin", data)
