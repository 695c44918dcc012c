import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_cats.text import markdown
from spacy_cats.text.layout import layout_of


@pytest.mark.parametrize(
    ("matter", "title"),
    [
        ("---\n# draft\ntitle: 'Tea: a guide'\ntags:\n- a\n---", "Tea: a guide"),
        ("---\ntitle: >\n  Tea for\n  two\nx: {{ y }}\n...", "Tea for two"),
        ("---\ntitle: Tea: a guide\n---", "Tea: a guide"),
        ('\n+++\n# draft\ntitle = "Tea"\n+++', "Tea"),
        ("---\n---", None),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_front_matter(opened, labels, matter, title, end):
    doc = opened("a.md", f"{matter}\n## Milk\n\n---\n".replace("\n", end))
    assert (labels(doc), layout_of(doc).title) == ("CODE H2", title)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("---\n\n# A\n\nNote: this.\n\n---\n# B", "H1 H1"),
        ("---\nNote: this.\n\n# A\n\nText.\n\n---", "H1"),
        ("---\n# A\nText.\n\n---\n# B", "H1 H1"),
        ("So:\n$$\nx\n=\ny\n$$\n# A", "CODE H1"),
        ("\\begin{align*}\nx\n-\n\\end{align*}\n\n$$x$$", "CODE CODE"),
        ("$$ is money.\n\n# A\n\nSo is $$", "H1"),
        ("import X from 'x'\n\nimport duties are high.\n\n{/*\n\n# no\n*/}", "CODE"),
        ("<Tab a={1}>\n## A\n```\nx\n\n# no\n```\n</Tab>", "H2 CODE"),
        ('<div>\n    <h1 align="center">A</h1>\n</div>\n\n<!--\n\n# no\n-->', "H1"),
        ("<table>\n\n<tr><td>a</td></tr>\n</table>\n<pre>\n\n# no\n</pre>", "TABLE CODE"),
        ("!!! note\n\n    Prose, not code.\n\n# A", "H1"),
        ("".join(f"{'  ' * i}- a\n" for i in range(120)) + "\n# A\n\n    code", "H1 CODE"),
    ],
    ids=range(12),
)
def test_blocks_of_sites(opened, labels, text, expected):
    assert labels(opened("a.md", text)) == expected


def test_mdx_has_no_indented_code(opened, labels):
    assert labels(opened("a.mdx", "<Steps>\n\n    Boil it.\n\n    ## A\n\n</Steps>")) == "H2"


@pytest.mark.parametrize(
    "line",
    ["## Tea {#tea}", "## Tea {/* t */}", "## *Tea* {: .big }", r"## Tea \{#t}", "Tea\n---"]
    + ['## <a id="t"></a>Tea [¶](#t)', '<h2 id="t">\n<b>Tea</b>\n</h2>'],
)
def test_headings_lose_their_markup(opened, headings, line):
    assert headings(opened("a.md", line)) == [(2, "Tea")]


def test_braces_and_maths_in_a_heading_stay(opened, headings):
    assert headings(opened("a.md", "# $a*b*c$ in {x}")) == [(1, "$a*b*c$ in {x}")]


@pytest.mark.parametrize(
    ("markup", "title"),
    [
        ("Q&A with <Name> and Vec<T>", "Q&A with <Name> and Vec<T>"),
        ("Merge <branch> into <your fork>", "Merge <branch> into <your fork>"),
        ("The `<br>` and <table> tags", "The <br> and <table> tags"),
        ("<center><B>Tea</B><br/>for <img src=a>two <Badge /><!-- x -->", "Tea for two"),
        ("10<sup>3</sup> cups", "10^3 cups"),
    ],
)
def test_only_real_tags_leave_a_heading(opened, headings, markup, title):
    assert headings(opened("a.md", f"# {markup}")) == [(1, title)]


def test_items_and_table_headers(opened):
    doc = opened("a.md", "- a\n  1. b\n- c\n\n| x | y |\n|---|---|\n| 1 | 2 |\n")
    assert [span.text for span in doc.spans["cats_items"]] == ["- a\n  1. b", "1. b", "- c"]
    assert [span.text for span in doc.spans["cats_table_headers"]] == ["| x | y |\n|---|---|"]


def test_a_doc_without_layout(blank):
    doc = blank("# Tea")
    assert layout_of(doc).title is None
    assert layout_of(doc).headings() == layout_of(doc).items == layout_of(doc).pages == []


PIECES = "--- +++ $$ <h1> </h1> <div> <table> </table> ``` !!! > - a|b -|- # a: title: {/* */}"


@given(st.lists(st.sampled_from([*PIECES.split(), " ", "    ", "\n", "\n", "\n\n"]), max_size=40))
def test_blocks_that_hold_text_never_overlap(pieces):
    text, end = "".join(pieces), 0
    for block in markdown.blocks(text):
        if block.label not in (markdown.ITEM, markdown.TABLE_HEADER):
            assert end <= block.start_char < block.end_char <= len(text)
            end = block.end_char
