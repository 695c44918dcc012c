"""EDUs, connectives and relations in the page."""

import pytest
from spacy import displacy
from spacy.tokens import Span

from spacy_cats import groups, render
from spacy_cats.errors import CatsError
from spacy_cats.trees.labels import DESCRIPTIONS
from spacy_cats.trees.tree import Node, store_tree


def test_edus_and_connectives_without_topics(show, blank):
    doc = blank("It rained, so we left. Then it stopped.")
    doc.spans[groups.EDUS] = groups.partition(doc, [0, 3, 7], groups.EDU)
    doc.spans[groups.CONNECTIVES] = [Span(doc, 3, 4, groups.CONN)]
    page = show(doc)
    assert page.texts() == [doc.text] and page.is_hidden("#plot")
    assert page.inner_text("main mark") == "so" and page.locator("main .edu:visible").count() == 2
    page.uncheck("#edus")
    assert not page.locator("main .edu:visible").count() and groups.SEGMENTS not in doc.spans
    with pytest.raises(CatsError, match="text_segmenter"):
        render(blank("No pipe ran."))


def test_displacy(full, sample):
    assert "CONN" in displacy.render(
        full(sample), style="span", options={"spans_key": "connectives"}
    )


@pytest.fixture
def parsed(blank):
    doc = blank("We left because it rained. Then it stopped.")
    doc.spans[groups.EDUS] = groups.partition(doc, [0, 2, 6], groups.EDU)
    doc.spans[groups.CONNECTIVES] = [Span(doc, 2, 3, groups.CONN)]
    store_tree(doc, [Node(0, 2, 3, "NN", "joint-sequence"), Node(0, 1, 2, "NS", "causal-cause")])
    return doc


def test_an_edu_shows_its_relation_and_head(show, parsed):
    page = show(parsed)
    assert page.texts() == [parsed.text]
    page.hover("main mark")
    assert page.inner_text("#relation") == (
        "causal-cause: this gives the cause of the nucleus.\nHead: “We left”"
    )
    assert page.inner_text("main .pointed").strip() == "because it rained."
    assert page.inner_text("main .head").strip() == "We left"
    page.focus("[data-edu='0']")
    assert "central unit" in page.inner_text("#relation") and not page.locator("main .head").count()
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    assert "one after another.\nHead (in another sentence" in page.inner_text("#relation")
    page.uncheck("#edus")
    page.hover("main mark")
    assert not page.inner_text("#relation")


def test_the_legend_explains_every_relation(show, parsed):
    page = show(parsed)
    page.click("text=Legend")
    legend = page.inner_text("#legend")
    assert all(words in legend for words in ["nucleus", "far less sure", *DESCRIPTIONS.values()])
