"""Every number that a page shows comes out once, in order and unjoined, and no hidden one does."""

import re
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_cats.readers.html import read_page

# A V is a number that is shown, an H one that is hidden, and the * more of the page.
INLINE = [
    "V",
    "V<sup>V</sup>V",
    "V<sub>V</sub>V",
    'V<sup><a href="#n">V</a></sup>',
    'V<span style="vertical-align:super">V</span>',
    "<del>H</del><ins>V</ins>",
    "V<br>V<img>V",
    "<font color=red>V",
    "<button>V</button><input value=V>",
    "<select><option>H<option selected>V</select>V",
    'V<i style="visibility:hidden">H</i>V',
    "V<!-- H --><script>H</script><span hidden>H</span>",
    "<math><mfrac><mn>V</mn><mn>V</mn></mfrac></math>V",
]
BLOCKS = [
    "<p>*</p>",
    "<div>*</div>V",
    "<h2>*</h3>",
    "<ol reversed><li>*<li>V</ol>",
    "<dl><dt>V<dd>*</dl>",
    "<pre>V\nV</pre>",
    "<pre>*</pre>",
    "<table><caption>V</caption><tr><th>V<th>V<tr><td>*<td>V</table>",
    "<table><tr><td colspan=2>*<tr><td>V<td>V</table>",
    "<details><summary>V</summary>*</details>",
    "<section hidden=until-found>*</section>",
    "<blockquote>*<footer>V</footer></blockquote>",
    "<aside>*</aside>",
    '<div class="gone">H</div><template>H</template>',
]
PAGES = st.recursive(
    st.lists(st.sampled_from(INLINE), min_size=1, max_size=3).map(" ".join),
    lambda inner: st.lists(
        st.builds(lambda block, part: block.replace("*", part), st.sampled_from(BLOCKS), inner),
        min_size=1,
        max_size=3,
    ).map("".join),
    max_leaves=10,
)


@settings(max_examples=200)
@given(PAGES)
def test_conservation(body):
    numbers, shown = count(10_000), []

    def fill(place):
        number = str(next(numbers))
        shown.extend([number] if place[0] == "V" else [])
        return number

    page = "<!doctype html><style>.gone{display:none}</style>" + re.sub("[VH]", fill, body)
    assert re.findall(r"\d{3,}", read_page(page, "a.html", whole=True).text) == shown
