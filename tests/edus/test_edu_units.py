import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spacy_cats
from spacy_cats.edus.plain_words import PlainWords
from spacy_cats.edus.schemes import SCHEMES
from spacy_cats.edus.units import find_spans
from spacy_cats.exports.edus import edu_texts
from spacy_cats.text.words import Passages


def cut(doc, before=None):
    """The units of a model that cuts before these words, or before all."""
    words = PlainWords(doc)
    chances = np.array([before is None or word in before for word in words.texts()], dtype=float)
    passages = Passages.from_starts(words, np.arange(min(len(words), 1)))
    probabilities = np.stack([1 - chances, chances], axis=1)
    doc.spans["edus"] = find_spans(
        passages, probabilities, SCHEMES["edus"], threshold=0.5, lines=True
    )
    return edu_texts(doc)


@pytest.mark.parametrize(
    ("text", "before", "units"),
    [
        ("He sat. ‘Go on!’ she said.", ["‘", "Go", "’"], ["He sat.", "‘Go on!’", "she said."]),
        ('He said "no" (twice).', ["no", "twice", ")"], ["He said", '"no"', "(twice)."]),
        ("Er rief: »Halt!« und ging", ["Halt", "«"], ["Er rief:", "»Halt!«", "und ging"]),
        ("Sing:--\n\n‘La’\n\n* * *\n\nEnd", ["-", "La"], ["Sing:--", "‘La’", "End"]),
        ("Do\n\n1. (a) stay; and\n\n(b) go", None, ["Do", "1. (a) stay; and", "(b) go"]),
    ],
)
def test_marks_stay_with_their_words(blank, text, before, units):
    assert cut(blank(text), before) == units


PAGE = """---
title: Walks
---

# Walks {#top}

I go **because it is [free to all](https://example.org/a_(b))**. ![badge](b.svg)

> It helps
> us think.

| Day | Miles |
|---|---|
| Monday | `2 * 3` |

```sh
walk --far *now*
```

[home]: https://example.org
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("is_read", [True, False])
def test_markup_makes_no_unit(blank, ending, is_read):
    text = PAGE.replace("\n", ending)
    doc = spacy_cats.read(io.StringIO(text), blank, format="markdown") if is_read else blank(text)
    assert cut(doc, ["because", "to", "now", "3"]) == [
        *["Walks", "I go", "because it is free to all.", "It helps us think."],
        *["Day", "Miles", "Monday", "2 * 3", "walk --far *now*"],
    ]
    assert [edu.text[:3] for edu in doc._.edus[2:4]] == ["**b", "> I"]
    assert doc._.edus[-1].text.startswith("```sh")


@pytest.mark.parametrize(
    "text",
    [
        "It held at p\n> 0.05 in 2*3*4 runs",
        "Call __init__ or my_own_name on *.py and *.md",
        "Use a <div> when a[i][j] < b and f[0](x) > c",
        "Count the\n# of rows [1][2] in C:\\_old",
    ],
)
def test_what_only_looks_like_markup_is_kept(blank, text):
    assert " ".join(cut(blank(text), [])) == " ".join(text.split())


@pytest.mark.parametrize(
    ("text", "n_units"),
    [
        ("She told us\nnothing about it.", 1),
        ("We took the\nLondon train", 1),
        ("Our old\ngrey cat\nsleeps all day.", 1),
        ("Early life\nShe was born here.", 2),
        ("Buy these\nmilk\neggs", 3),
        ("are you there\nyes I am.", 2),
        ("You may\na) stay here.", 2),
    ],
)
def test_a_short_line_ends_no_unit_inside_a_sentence(blank, text, n_units):
    assert len(cut(blank(text), [])) == n_units


PIECES = [*' \n‘’"()[]*_`>#|.-', "\n\n", "word", "1. ", "](x)", "```\n", "---\n", "and", "<b>"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_units_cover_any_text_and_each_has_a_word(blank, text):
    units = cut(doc := blank(text))
    assert [token.i for edu in doc._.edus for token in edu] == list(range(len(doc)))
    assert len(units) < 2 or all(any(map(str.isalnum, unit)) for unit in units)
