import io
import zipfile

import pytest

from spacy_cats import read
from spacy_cats.errors import CatsError
from spacy_cats.readers.source import MAX_BYTES
from spacy_cats.text import layout

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
NAMES = {"T": "Title", "H": "heading 1", "B": "List Bullet", "C": "Source Code", "N": "toc 1"}
STYLES = "".join(
    f'<w:style w:type="paragraph" w:styleId="{key}"><w:name w:val="{name}"/></w:style>'
    for key, name in NAMES.items()
) + (
    '<w:style w:type="paragraph" w:styleId="2"><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>'
    '<w:style w:type="paragraph" w:styleId="Ours"><w:basedOn w:val="2"/></w:style>'
)


def p(text, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'


def docx(body):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        document = f"<w:document {W}><w:body>{body}</w:body></w:document>"
        archive.writestr("word/document.xml", document)
        archive.writestr("word/styles.xml", f"<w:styles {W}>{STYLES}</w:styles>")
        archive.writestr("docProps/core.xml", '<c xmlns="c"><title>Stored</title></c>')
    return data.getvalue()


def test_a_word_file(opened, headings, labels, blank):
    rows = "".join(f"<w:tr><w:tc>{p(a)}</w:tc><w:tc>{p(b)}</w:tc></w:tr>" for a, b in ("xy", "12"))
    body = p("Tea", "T") + p("Milk 1", "N") + p("Milk", "H") + p("Add &lt;b&gt;.") + p("Cold", "2")
    body += p("one", "B") + p("two", "B") + p("Hot", "Ours") + p("a", "C") + p("b", "C")
    data = docx(f"{body}<w:tbl>{rows}</w:tbl>")
    doc = opened("a.docx", data)
    assert doc.text == (
        "# Tea\n\n# Milk\n\nAdd <b>.\n\n## Cold\n\n- one\n- two\n\n## Hot\n\n```\na\nb\n```\n\n"
        "| x | y |\n| --- | --- |\n| 1 | 2 |\n"
    )
    assert (layout.title(doc), labels(doc)) == ("Tea", "H1 H1 H2 H2 CODE TABLE")
    assert len(layout.list_items(doc)) == 2
    assert read(io.BytesIO(data), blank).text == doc.text


def test_the_title_in_the_properties(opened):
    assert layout.title(opened("a.docx", docx(p("Milk", "H")))) == "Stored"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\xd0\xcf\x11\xe0" + bytes(99), "encrypted"),
        (docx(p("Tea"))[:-30], "damaged"),
        (docx("<w:p>"), "damaged"),
        (docx(" " * MAX_BYTES), "limit of 20 MB"),
    ],
    ids=range(4),
)
def test_bad_files(opened, data, message):
    with pytest.raises(CatsError, match=f"a.docx.*{message}"):
        opened("a.docx", data)
