import io
import sys

import pytest

from spacy_cats import read
from spacy_cats.errors import CatsError
from spacy_cats.readers.html import read_page
from spacy_cats.text.layout import layout_of

PAGE = """<!DOCTYPE html><title>Tea  shop</title><style>p {}</style>
<header><a href="/">Shop</a></header><nav>Home</nav><div><a href="a">A</a> <a href="b">B</a></div>
<h1>Green_<i>tea</i>_ <a href="#t">¶</a></h1><script>go()</script>
<p># 1 is 10<sup>3</sup>
times <a href="x">better</a>.<br>Try &lt;it&gt;.<p hidden>Old.
<ol start="3"><li><p>Boil<ul><li>fast</ul><li>Pour</ol>
<table><tr><th>Kind<th>Cost<tr><td rowspan="2">a|b<td>1<tr><td>2</table>
<table><tr><td><h2>Milk</h2><td><pre>if x:
  <b>y</b></pre></table>
<div class="sidebar"><a href="c">More</a></div><div id="menu">Cake is served.</div>
<footer>Imprint</footer></body></html><p>Late."""
TEXT = """# Green_tea_

# 1 is 10^3 times better.
Try <it>.

3. Boil
   - fast
4. Pour

| Kind | Cost |
| --- | --- |
| a\\|b | 1 |
| a\\|b | 2 |

## Milk

```
if x:
  y
```

Cake is served.

Late.
"""


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_page(opened, headings, labels, end):
    doc = opened("a.html", PAGE.replace("\n", end))
    assert doc.text == TEXT
    assert (layout_of(doc).title, labels(doc)) == ("Tea shop", "H1 TABLE H2 CODE")
    assert headings(doc) == [(1, "Green_tea_"), (2, "Milk")]
    items = [span.text for span in doc.spans["cats_items"]]
    assert items == ["3. Boil\n   - fast", "- fast", "4. Pour"]
    assert [span.text for span in doc.spans["cats_table_headers"]] == [
        "| Kind | Cost |\n| --- | --- |"
    ]


def test_a_page_without_a_name(blank):
    assert read(io.BytesIO(PAGE.encode()), blank).text == TEXT


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<h1>Tea</h1><main>Pour.</main><aside><a href=a>Ads</a></aside>", "# Tea\n\nPour.\n"),
        ("<p>Pour<script>x</script>\x01 it.", "Pour it.\n"),
        ('<div class="toc"><a href="a">Only links</a></div>', "Only links\n"),
        ('<meta charset="koi8-r"><p>да'.encode("koi8-r"), "да\n"),
        ("<font>" * 300 + "Deep.", "Deep.\n"),
        ("", ""),
    ],
    ids=range(6),
)
def test_odd_pages(opened, page, text):
    assert opened("a.html", page).text == text


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("<div>" * 90_000 + "a", "too deeply"),
        ("".join(f"<p><font id={n}>a" for n in range(9000)), "too deeply"),
        ("<noscript>Turn scripts on.</noscript><script>draw()</script>", "browser"),
    ],
    ids=range(3),
)
def test_bad_pages(opened, page, message):
    with pytest.raises(CatsError, match=f"a.html.*{message}"):
        opened("a.html", page)


def test_the_missing_extra_is_named(opened, monkeypatch):
    monkeypatch.setitem(sys.modules, "selectolax.lexbor", None)
    for name in [name for name in sys.modules if name.startswith("spacy_cats.readers.html")]:
        monkeypatch.delitem(sys.modules, name)
    with pytest.raises(CatsError, match=r"a.html needs selectolax.*\[documents\]"):
        opened("a.html", PAGE)


PROSE = "The ferry leaves at seven and is back by noon. " * 6 + "Dogs go free."
SCRIPT = "<script>start()</script>"
LINKS = "".join(f'<li><a href="{n}.html">Link {n}</a>' for n in range(4))


def text_of(page, **options):
    return read_page(page, "a.html", **options).text.strip()


def in_an_article(part):
    return text_of(f"<h1>Ferries</h1><p>{PROSE}</p>{part}")


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("8<sub>2</sub> 10<sup>-2.5</sup> 5<sup>2</sup>7 1<sup>st</sup>", "8_2 10^-2.5 5^2 7 1st"),
        ("H<sub>2</sub>O CO<sub>2</sub>5 2<sup>3</sup>/<sub>4</sub>", "H2O CO2 5 2 3/4"),
        ('$50<a href="#n">1</a>, $60<sup><a href="#n">[2]</a></sup>', "$50[1], $60[2]"),
        ("<style>.c1{vertical-align:super}</style>$50<span class=c1>1</span>", "$50^1"),
        ('<s>90</s>70 <span style="text-decoration:line-through">5</span>6', "70 6"),
        ("<math><mfrac><mn>1</mn><msup><mn>2</mn><mn>3</mn></msup></mfrac></math>", "1/2^3"),
        ('<div style="display:flex"><b>1</b><b>2</b></div>', "1 2"),
        ("<a href=a>1</a><a href=b>2</a><img>3<button>4</button>, <b>5</b>6", "1 2 3 4, 56"),
        ("<input type=checkbox checked>Car<input type=radio>Bus<input value=3>", "☒ Car ☐ Bus 3"),
        ("<select><option>a<option selected>b</select><input type=hidden value=c>", "b"),
        ("<i class=sr-only>$1.50</i><i aria-hidden=true>$1<b>50</b></i>", "$1.50"),
        ("<ol reversed><li>a<li hidden>x<li>b</ol>", "2. a\n1. b"),
        ("<ol type=I start=4><li>a<li value=9>b<li type=a>c</ol>", "IV. a\nIX. b\nj. c"),
        ('<ol style="list-style: none"><li>(a) x</ol>', "- (a) x"),
        ("<h2>A</h4>b<h2>C<p>d", "## A\n\nb\n\n## C\n\nd"),
        ("<pre><div>a</div>\n<div> b</div><button>Copy</button></pre>", "```\na\n b\n```"),
        ("a<p hidden>x<div>b</div>", "a\n\nb"),
        ("<div>a<font>" * 600 + "<h2>B</h2>", "a\n\n" * 600 + "## B"),
        ("<a-b><template shadowrootmode=open>a <slot></slot> c</template>b</a-b>", "a b c"),
        ('<iframe srcdoc="<p>a">x</iframe>', "a"),
        ('<?xml version="1.0"?><title/><script src="a"/>a <![CDATA[< b &]]>', "a < b &"),
        (
            '<body><!--$?--><template id="B:1"></template><p>Wait</p><!--/$-->b'
            '<div hidden id="S:1">a',
            "ab",
        ),
        (f"Wait<div hidden>{PROSE}</div>{SCRIPT}", f"Wait\n\n{PROSE}"),
        (f'<div style="visibility:hidden">{PROSE}</div>{SCRIPT}', PROSE),
    ],
    ids=lambda value: value[:30],
)
def test_what_a_browser_shows(page, text):
    assert text_of(page) == text


@pytest.mark.parametrize(
    "part",
    [
        "<button aria-controls=a>When?</button><div id=a hidden>Kept</div>",
        '<h3>When?</h3><p style="display:none">Kept</p>' + SCRIPT,
        '<div class="tabs"><div hidden>Kept</div></div>',
        "<b id=x hidden>Kept</b><script>document.getElementById('x')</script>",
        "<p hidden=until-found>Kept",
        "<details><summary>More</summary>Kept</details>",
        "<button>Kept</button>",
        '<div aria-hidden="true">Kept</div>',
        '<p style="visibility:hidden"><b style="visibility:visible">Kept</b>',
        "<style>.a{display:none} .a.on{display:block}</style><p class='a on'>Kept",
        "<style>@media print{.a{display:none}}</style><p class=a>Kept",
        "<style>.m p{display:none} .m:hover p{display:block}</style><div class=m><p>Kept</div>",
        "<style>.m p{display:none} :checked~.m>*{display:block}</style><div class=m><p>Kept</div>",
        "<style>.m>p{display:none} .m>.active{display:block}</style><div class=m><p>Kept</div>",
        "<style>.m .a{display:none} .m.up .a{display:block}</style><p class=m><b class=a>Kept</b>",
        "<style>[data-p]{display:none} [data-p].open{display:block}</style><p data-p>Kept",
        "<style>[data-state=closed]{display:none}</style><p data-state=closed>Kept",
        "<style>.faq p{display:none}</style><div class=faq><p>Kept</div>",
        "<style>.m p{display:none} #a{display:block}</style><div class=m><p id=a>Kept</div>",
        "<style>.m>b, .m i, [=], .m>{display:none}</style><p class=m><u><b>Kept</b></u>",
        "<footer>Kept out of <a href=a>the annual report</a>.</footer>",
        f'<section id="related-posts"><h2>Related posts Kept</h2><ul>{LINKS}</ul></section>',
        '<section id="cookie-notice"><h2>Cookie notice</h2>Kept cookies</section>',
        '<div class="section-header"><h2><a href="#a">Kept</a></h2></div>',
        f'<aside class="footnote">Kept<ul>{LINKS}</ul></aside>',
        f"<h2>Kept</h2><ul>{LINKS}</ul>",
    ],
    ids=lambda value: value[:30],
)
def test_what_can_be_seen_or_opened_is_kept(part):
    assert in_an_article(part).count("Kept") == 1


@pytest.mark.parametrize(
    "part",
    [
        '<p style="DISPLAY : None !important">a',
        '<p style="visibility:hidden">a<b>b</b>',
        '<p style="font-size:0">a<p style="opacity:0">b<p style="position:fixed;left:-9999px">c',
        "<style>/* } */ p.a, #b { display: none }</style><p class=a>a<p id=b>b",
        "<style>.a div b{display:none}</style><div class=a><div><p><b>a</b><b>b</b></div></div>",
        "<style>.a>.b{display:none} .b{display:block}</style><div class=a><p class=b>a</div>",
        "<style>p[data-x='a.b c'],[id^=d]{display:none}</style><p data-x='a.b c'>a<p id=de>b",
        "<noembed>a</noembed><noframes>b</noframes><datalist>c</datalist><dialog>d</dialog>",
        f"<noscript>Turn scripts on</noscript><div hidden>{PROSE}</div>{SCRIPT}",
        '<div id="cookie-bar">We set cookies. <a>Fine</a></div>',
        '<div class="most-read"><h2>Popular</h2><ul><li>Knots</ul></div>',
        '<form id="newsletter">Join us <input></form>',
        f'<div class="sidebar"><ul>{LINKS}</ul></div><div class="footer">© Ferries</div>',
    ],
    ids=lambda value: value[:30],
)
def test_what_is_hidden_or_furniture_goes(part):
    assert in_an_article(part) == in_an_article("")


def test_prose_outside_the_main_part_is_kept():
    page = f"<header><h1>A</h1><p>b</header><main>{PROSE}</main><p>c<div><ul>{LINKS}</ul></div>"
    assert text_of(page) == f"# A\n\nb\n\n{PROSE}\n\nc"
    assert "Link 3" in text_of(page, whole=True)


def test_a_box_does_not_head_the_text_below_it():
    boxes = (
        "<aside><h2>Tip</h2>a</aside><figure><h3>a.jpg</h3></figure><h2 class=sr-only>Share</h2>"
    )
    draft = read_page(f"<title>Our ferries | Port</title><h1>Our ferries</h1>{boxes}{PROSE}", "a")
    assert (draft.title, draft.headings) == ("Our ferries", ["Our ferries"])
    assert "Tip\n\na\n\na.jpg\n\nShare" in draft.text


def test_two_header_rows_and_spans(opened):
    doc = opened(
        "a.html",
        "<table><tfoot><tr><td colspan=2>Sum<td>9</tfoot>"
        "<thead><tr><th rowspan=0>Boat<th colspan=2>May<tr><th>In<th>Out</thead>"
        "<tr><td>A<td style='visibility:hidden'>x<td><img alt=Yes></table>",
    )
    header = "| Boat | May | May |\n| Boat | In | Out |\n| --- | --- | --- |"
    assert doc.text == f"{header}\n| A |  | Yes |\n| Sum |  | 9 |\n"
    assert [span.text for span in doc.spans["cats_table_headers"]] == [header]


def test_a_cell_may_span_many_rows():
    page = "<table><tr><td rowspan=80>A<td>1" + "<tr><td>2" * 79 + "</table>"
    assert text_of(page).endswith("| A | 2 |")


@pytest.mark.parametrize(
    ("start", "text", "encoding"),
    [
        ("<meta charset=iso-8859-1>", "“It’s” €5", "cp1252"),
        ("<meta charset=iso-8859-1>", "Grüße", "utf-8"),
        ("<!-- <meta charset=koi8-r> --><meta charset=latin2>", "śą", "iso8859-2"),
        ('<meta content="text/html; charset=gb2312" http-equiv=content-type>', "镕", "gbk"),
        (f"<style>{' ' * 3000}</style><meta charset=x-sjis>", "①", "cp932"),
        ("<meta charset=iso-2022-jp>", "港", "iso2022_jp"),
        ('<?xml version="1.0" encoding="iso-8859-15"?>', "€", "iso8859-15"),
        ("<meta charset=utf-8>", "é", "utf-16"),
        ("<meta charset=unknown>", "Le café coûte très cher", "cp1252"),
    ],
    ids=range(9),
)
def test_declared_encodings(opened, start, text, encoding):
    assert opened("a.html", f"{start}<p>{text}".encode(encoding)).text == f"{text}\n"


def test_a_bad_byte_costs_only_itself(opened):
    assert opened("a.html", "<meta charset=utf-8>früh".encode() + b" \xa9").text == "früh \ufffd\n"
