import io
import sys

import pytest

from spacy_cats import read
from spacy_cats.errors import CatsError
from spacy_cats.text import layout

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
    assert (layout.title(doc), labels(doc)) == ("Tea shop", "H1 TABLE H2 CODE")
    assert headings(doc) == [(1, "Green_tea_"), (2, "Milk")]
    items = [span.text for span in layout.list_items(doc)]
    assert items == ["3. Boil\n   - fast", "- fast", "4. Pour"]
    assert [span.text for span in layout.table_headers(doc)] == ["| Kind | Cost |\n| --- | --- |"]


def test_a_page_without_a_name(blank):
    assert read(io.BytesIO(PAGE.encode()), blank).text == TEXT


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<h1>Tea</h1><main>Pour.</main><div><a href=a>Ads</a></div>", "# Tea\n\nPour.\n"),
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
