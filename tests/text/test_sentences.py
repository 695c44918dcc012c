import textwrap

import pytest
import spacy

from spacy_cats.errors import CatsError
from spacy_cats.groups import partition
from spacy_cats.text.sentences import find_sentences
from spacy_cats.text.words import Words


def sentences(doc, source="auto"):
    words = Words(doc)
    starts = words.start_tokens(find_sentences(words, source))
    return [span.text_with_ws for span in partition(doc, starts, "S")]


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. Lee left the U.S. |The trip (see Fig. 3) was long.",
        '"Why?" he asked. |"Because." |It cost $3.50 in all.',
        "\n A title\n\n|A line that is wrapped at the\nMargin goes on and on and on.\n \n|Next",
        "Steps:\n|1. Mix the flour.\n|2. Bake it, e.g. Sunday.",
        "that was it. |then we left",
        "It is a GmbH. |Historians agree.",
        "He said no. |Nobody minded.",
        "The reason was given as follows: |He was never asked.",
        "We went out to see Star Wars: The Force Awakens.",
        "The two sides have agreed on this (a) The buyer pays.",
        "Ann Lee: The plan is fine.",
        "It was 1990. |12 people came... and left.",
    ],
)
def test_english(blank, marked):
    assert sentences(blank(marked.replace("|", ""))) == marked.split("|")


def test_chinese():
    marked = "今天下雨。|他说：“走吧！”|我们走了。"
    assert sentences(spacy.blank("zh")(marked.replace("|", ""))) == marked.split("|")


@pytest.mark.parametrize("width", [30, 47, 72, 100])
@pytest.mark.parametrize("bare", [False, True])
def test_wrapping_changes_nothing(blank, sample, width, bare):
    text = " ".join((sample.lower().replace(".", "") if bare else sample).split())
    wrapped = textwrap.fill(text, width).replace("\n", "\r\n")
    found = [s.split() for s in sentences(blank(wrapped))]
    assert len(found) > 3 and found == [s.split() for s in sentences(blank(text))]


def test_sources(blank):
    doc = blank("One two. Three\n\nfour five six")
    with pytest.raises(CatsError, match="no sentences"):
        sentences(doc, "doc")
    doc[6].is_sent_start = True
    assert sentences(doc, "doc") == ["One two. Three\n\nfour ", "five six"]
    assert sentences(doc, "auto") == ["One two. Three\n\n", "four ", "five six"]
    assert sentences(doc, "own") == ["One two. ", "Three\n\n", "four five six"]
