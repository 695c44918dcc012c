"""The `sections` layout, the Mixture reader and the Restyler."""

import json
import random
from collections import Counter
from itertools import islice

import pytest
from restyler import make_restyler

from spacy_cats.errors import CatsError
from spacy_cats.topics.gold import read_gold
from spacy_cats.training.corpora.inputs import read_corpus
from spacy_cats.training.corpora.mixture import make_mixture


def record(*sections, **fields):
    keys = "title", "level", "text"
    return json.dumps({"sections": [dict(zip(keys, s, strict=True)) for s in sections], **fields})


def test_titles_levels_and_lines_are_kept(write, blank):
    line = record(
        ("", 1, "A preface."),
        ("Tools", 1, ""),
        ("Saws", 2, "Ann: a saw\nBob: which one\n\nThis one."),
        ("Axes", 3, "An axe."),
        id="guide",
        title="Guide",
    )
    (doc,) = read_corpus(write("a.jsonl", line), blank)
    spans = doc.spans["segments"]
    assert spans.attrs["titles"] == ["", "Tools", "Axes"] and spans.attrs["title"] == "Guide"
    gold = read_gold(doc, spans)
    assert gold.boundaries.tolist() == [True, True, False, False, True]
    assert gold.main.tolist() == [True, True, False, False, False]


def test_only_the_text_is_needed(write, blank):
    path = write("a.jsonl", '{"sections": [{"text": "One."}, {"text": "Two."}]}')
    (doc,) = read_corpus(path, blank)
    gold = read_gold(doc, doc.spans["segments"])
    assert gold.boundaries.tolist() == [True, True] and gold.main is None


@pytest.mark.parametrize(
    "section", [("T", 0, "a"), ("T", "1", "a"), ("T", True, "a"), (5, 1, "a"), ("T", 1, None)]
)
def test_a_wrong_field_is_named_with_its_line(write, blank, section):
    path = write("a.jsonl", record(("T", 1, "a")) + "\n" + record(section))
    with pytest.raises(CatsError, match="a.jsonl, line 2"):
        list(read_corpus(path, blank))


@pytest.fixture
def folder(write):
    write("mix/short.jsonl", record(("", 1, "a a"), ("", 1, "a a")))
    write("mix/unused.jsonl", record(("", 1, "c"), ("", 1, "c")))
    return write("mix/long/0.jsonl", record(("", 1, "b " * 20), ("", 1, "b " * 20))).parents[1]


def test_corpora_share_the_tokens_by_weight(folder, blank):
    examples = islice(make_mixture(folder, weights={"short": 1, "long": 3})(blank), 400)
    counts = Counter(token.text for example in examples for token in example.reference)
    assert set(counts) == {"a", "b"}
    assert counts["b"] / counts["a"] == pytest.approx(3, rel=0.25)


def test_a_weight_needs_its_corpus(folder, blank):
    with pytest.raises(CatsError, match="no corpus named lnog.*long, short, unused"):
        next(make_mixture(folder, weights={"lnog": 1})(blank))
    with pytest.raises(CatsError, match="negative"):
        make_mixture(folder, weights={"long": -1})


def test_restyled_documents_keep_their_labels_right(write, blank):
    """Each section has a word of its own, so a wrong boundary would show."""
    names = ["alder", "birch", "cedar", "maple", "rowan"]
    sections = [
        (f"Title {name}", 1 + i % 2, "\n\n".join([f"The {name} grows. I see it now."] * 30))
        for i, name in enumerate(names)
    ]
    (doc,) = read_corpus(write("a.jsonl", record(*sections, title="Title of all")), blank)
    seen = Counter()
    restyler = make_restyler(plain=0, flat=0.2, headings=1.0, cueless=0.5)
    for made in restyler(iter([doc] * 120), random.Random(0)):
        spans = made.spans["segments"]
        gold = read_gold(made, spans)
        sentences = list(made.sents)
        assert len(sentences) == len(gold.sentences) and len(spans) == len(spans.attrs["levels"])
        for span, level in zip(spans, spans.attrs["levels"], strict=True):
            found = {name for name in names if f"The {name} grows." in span.text}
            if "\n" not in made.text and 3 not in spans.attrs["levels"]:  # main sections only
                found -= {"birch", "maple"}
            assert len(found) <= 1 and all(level == 2 + names.index(name) % 2 for name in found)
        for i in gold.headings.nonzero()[0]:
            assert gold.boundaries[i] or gold.headings[i - 1]
            assert "grows" not in sentences[i].text
        seen.update(headed=int(gold.headings.any()), flat=int("\n" not in made.text))
    assert seen["headed"] > 10 and seen["flat"] > 10


def test_cueless_talks_lose_each_opening_and_no_section(write, blank):
    names = ["alder", "birch", "cedar"]
    sections = [("", 1, f"Next up is {name}. " + f"I like {name} a lot. " * 60) for name in names]
    (doc,) = read_corpus(write("a.jsonl", record(*sections)), blank)
    restyler = make_restyler(plain=0, flat=1.0, condensed=0, cueless=1.0)
    for made in restyler(iter([doc] * 10), random.Random(0)):
        assert [span[:3].text for span in made.spans["segments"]] == [f"I like {n}" for n in names]
