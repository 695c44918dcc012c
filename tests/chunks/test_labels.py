import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import SpanGroup

from spacy_cats import chunk, read
from spacy_cats.text.corrections import Corrected, store_corrections
from spacy_cats.titles.titles import Titles
from spacy_cats.topics.cuts import CutSettings
from spacy_cats.topics.segments import store_scores

HEADER = "| Fruit | Crates |"
TABLE = f"{HEADER}\n|---|---|\n" + "".join(f"| Pear {i} | {i * 7} |\n" for i in range(30))


def markdown(nlp, text):
    return nlp(read(io.StringIO(text), nlp, format="markdown"))


def by_paragraph(nlp, text, scores, headings=()):
    doc = nlp(text)
    starts = [0, *(token.i + 1 for token in doc[:-1] if token.text == "\n\n")]
    store_scores(doc, starts, scores, settings=CutSettings(), headings=headings)
    return doc


def test_found_headings_nest(blank):
    text = "1 Farm\n\n1.1 Pears\n\nThey ripen late.\n\n2 Shop\n\nIt opens at nine."
    doc = by_paragraph(blank, text, [1.0, 0.0, 0.0, 0.99, 0.0], headings=[0, 1, 3])
    assert [each.headings for each in chunk(doc, 99)] == [["1 Farm", "1.1 Pears"], ["2 Shop"]]
    assert chunk(doc, 99, context=True)[0].context == "1 Farm > 1.1 Pears\n"
    assert {each.context for each in chunk(doc, 99)} == {""}


@pytest.mark.parametrize("rules", [["*****"], ["* * *"], ["~~~~", "-----"]])
def test_a_rule_before_a_heading_stays_with_the_section_above(blank, rules):
    parts = ["1 Farm", "Pears ripen late.", *rules, "2 Shop", "It opens at nine."]
    text, scores = "\n\n".join(parts), [1.0, 0.0, *[0.99] * len(rules), 0.99, 0.0]
    doc = by_paragraph(blank, text, scores, headings=[0, len(parts) - 2])
    found = [(each.headings, each.start_char) for each in chunk(doc, 99)]
    assert found == [(["1 Farm"], 0), (["2 Shop"], text.index("2 Shop"))]


def test_the_title_in_front_matter_leads(topics):
    doc = markdown(topics, "---\ntitle: Orchard\n---\n\n## Pears {#pears}\n\nThey ripen late.\n")
    last = chunk(doc, 99, context=True)[-1]
    assert (last.headings, last.context) == (["Orchard", "Pears"], "Orchard > Pears\n")


def test_with_no_headings_the_first_line_and_the_topics_title(blank):
    text = "Notes from the farm\n\nPears ripen in the orchard.\n\nThe tractor needs new tyres."
    doc = by_paragraph(blank, text, [1.0, 0.1, 0.9])
    title = Titles(doc).of(doc._.segments)[1]
    assert chunk(doc, 300, context=True)[1].context == f"Notes from the farm > {title}\n"


@pytest.mark.parametrize("format", ["markdown", "text", "csv"])
def test_a_split_table_keeps_its_header(topics, format):
    text, header = TABLE, HEADER
    if format == "csv":
        text, header = "fruit,crates\n" + "pear,7\n" * 60, "fruit,crates"
    source = io.StringIO(f"{text}\nThat is all of the stock that we hold. " + "It is old. " * 20)
    doc = topics(read(source, topics, format=format.replace("csv", "text")))
    chunks = chunk(doc, 150, context=True)
    for each in chunks:
        assert each.context.endswith(f"{header}\n") == (0 < each.start_char < len(text))
    assert sum(header in each.context for each in chunks) > 1


def test_a_long_context_loses_its_middle_and_then_its_ends(topics):
    doc = markdown(topics, "# Staff book\n## Time away from work\n### Sick leave\n\nTell us.")
    contexts = [chunk(doc, limit, context=True)[-1].context for limit in (150, 90, 48)]
    assert contexts == [
        "Staff book > Time away from work > Sick leave\n",
        "Staff book > Sick leave\n",
        "Staff > Sick\n",
    ]


@given(st.integers(8, 300), st.sampled_from([0, 0.3]), st.booleans())
def test_context_and_text_fit_together(topics, tokenizer, sample, limit, overlap, by_tokens):
    doc = markdown(topics, f"# The year's stock\n\n{sample[:300]}\n\n## 梨と林檎\n\n{TABLE}")
    size, measure = (tokenizer, lambda t: len(tokenizer.encode(t))) if by_tokens else (len, len)
    for each in chunk(doc, limit, size=size, overlap=int(overlap * limit), context=True):
        assert each.size == measure(each.context + each.text) <= limit
        assert measure(each.context) <= limit / 3
        assert each.text == doc.text[each.start_char : each.end_char]


def test_pages(blank):
    doc = by_paragraph(blank, "One two.\n\nThree four.\n\nFive.", [1.0, 0.9, 0.9])
    spans = [doc[:5], doc[5:7], doc[8:]]
    doc.spans["cats_pages"] = SpanGroup(doc, spans=spans, attrs={"numbers": [1, 2, 4]})
    assert [each.pages for each in chunk(doc, 99)] == [[1], [1, 2], [4]]


def test_a_titler_names_the_topics_in_the_context(topics, sample):
    chunks = chunk(topics(sample), 500, context=True, titler=lambda text: text.split()[1])
    assert [each.context for each in chunks] == [f"{each.text.split()[1]}\n" for each in chunks]


def test_corrected_titles_are_the_chunks_headings(topics, sample):
    doc = topics(sample)
    sections = zip(doc._.segments, [1, 2, 1], ["Home", "Bread", "Sky"], strict=True)
    store_corrections(doc, [Corrected(s.start, *rest, False, True) for s, *rest in sections])
    assert [each.headings for each in chunk(doc, 500)] == [["Home"], ["Home", "Bread"], ["Sky"]]


@pytest.mark.parametrize(
    ("title", "path"),
    [
        ("Making tea | The Pot", "Making tea > Water"),
        ("The Pot - MAKING TEA", "Making tea > Water"),
        ("Hot drinks", "Hot drinks > Making tea > Water"),
    ],
)
def test_a_title_that_repeats_the_top_heading_stands_once(topics, title, path):
    page = f"<title>{title}</title><h1>Making tea</h1><p>Easy.<h2>Water</h2><p>Boil it."
    doc = topics(read(io.StringIO(page), topics, format="html"))
    assert chunk(doc, 500, context=True)[-1].context == f"{path}\n"


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_row_that_is_split_shares_no_chunk(topics, gap):
    names = ["ash", "elm", "oak", "yew"]
    rows = [
        f'{name},"{gap.join([f"the {name} grows"] * n)}"\n'
        for name, n in zip(names, [20, 23, 1, 17], strict=True)
    ]
    doc = topics(read(io.StringIO("tree,note\n" + "".join(rows)), topics, format="csv"))
    for each in chunk(doc, 120, context=True):
        assert sum(name in each.text for name in names) == 1


def test_a_header_too_wide_for_the_context_keeps_the_row_that_names_the_columns(topics):
    head = "<tr><th colspan=3>Everything that the three shops sold<tr><th>Shop<th>Tea<th>Jam"
    page = f"<table><thead>{head}</thead>{'<tr><td>North<td>12<td>7' * 20}</table>"
    chunks = chunk(topics(read(io.StringIO(page), topics, format="html")), 130, context=True)
    assert chunks[-1].context.endswith("| Shop | Tea | Jam |\n")
    assert not any(each.text.startswith("| ---") for each in chunks)
