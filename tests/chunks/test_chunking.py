import base64
import io
import random
from itertools import pairwise

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from spacy_cats import chunk, read
from spacy_cats.errors import CatsError
from spacy_cats.groups import partition
from spacy_cats.topics.cuts import CutSettings
from spacy_cats.topics.segments import store_scores

FAMILY = "👩\u200d👩\u200d👧"
PARTS = [
    "The same sentence comes again. ",
    "Bread needs flour, water and salt, and it takes time. ",
    "no stops at all in this line of speech " * 4,
    "2026-01-02 10:00:01 ERROR db: timeout after 30s\r\n",
    "server:\n  port: 80\n  hosts:\n    - a.example\n",
    "-rw-r--r-- 1 root root 4096 notes.txt\n",
    "\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n",
    "\n\n```\nif x:\n    # y\n```\n\n",
    "\n\n## Heading\n\n",
    "今天下雨。我们待在家里，看书喝茶",
    FAMILY * 3 + "e\u0301🇳🇴🇫🇮",
    base64.b64encode(random.Random(0).randbytes(150)).decode(),
    " " * 40,
    "\n",
]


def odd_size(text):
    """Neither additive nor monotonic."""
    return len(text) + 3 * (len(text) % 4 == 2)


def scored(nlp, text, scores):
    """A Doc whose sentences end in full stops and have these scores."""
    doc = nlp(text)
    starts = [0, *(token.i + 1 for token in doc[:-1] if token.text == ".")]
    store_scores(doc, starts, scores, settings=CutSettings())
    return doc


def texts(chunks):
    return [each.text.strip() for each in chunks]


@given(
    st.lists(st.sampled_from(PARTS) | st.text(max_size=10), max_size=15),
    st.integers(8, 200),
    st.sampled_from([0, 0, 0.2, 0.9]),
    st.sampled_from([0, 0, 0.5, 1]),
    st.sampled_from(["len", "odd", "tokens"]),
)
def test_what_always_holds(full, tokenizer, parts, limit, overlap, least, unit):
    text = "".join(parts).replace("\0", "").lstrip("\ufeff")
    doc = full(read(io.StringIO(text), full, format="markdown"))
    size = {"len": len, "odd": odd_size, "tokens": tokenizer}[unit]
    measure = (lambda text: len(tokenizer.encode(text))) if unit == "tokens" else size
    overlap, least = int(overlap * limit), int(least * limit)
    chunks = chunk(doc, max_size=limit, size=size, overlap=overlap, min_size=least)
    for each in chunks:
        assert each.text and each.text == text[each.start_char : each.end_char]
        assert each.size == measure(each.text) <= limit
        assert least or len(each.segments) == 1
    assert bool(chunks) == bool(text)
    if chunks:
        assert (chunks[0].start_char, chunks[-1].end_char) == (0, len(text))
    clusters = [m.span() for m in regex.finditer(r"\X", text) if measure(m[0]) <= limit]
    for a, b in pairwise(chunks):
        assert a.start_char < b.start_char <= a.end_char < b.end_char
        if shared := text[b.start_char : a.end_char]:
            assert measure(shared) <= overlap
            assert not any(b.start_char < s.start_char <= a.end_char for s in doc._.segments)
        assert not any(start < a.end_char < end for start, end in clusters)


def test_the_best_boundary_wins_unless_it_leaves_a_crumb(blank):
    text = "Aaaa aaaa aaaa. Bbbb bbbb bbbb. Cccc cccc cccc. Dddd dddd dddd. Eeee eeee eeee. Ok."
    doc = scored(blank, text, [1.0, 0.01, 0.3, 0.1, 0.01, 0.49])
    assert [each[0] for each in texts(chunk(doc, 80))] == ["A", "C"]


def test_a_sentence_that_refers_back_stays_with_the_one_before(blank):
    text = "Aaaa aaaa aaaa. Bbbb bbbb bbbb. This cccc cccc. Dddd dddd dddd. Eeee eeee eeee."
    doc = scored(blank, text, [1.0, 0.01, 0.3, 0.1, 0.01])
    assert [each[0] for each in texts(chunk(doc, 60))] == ["A", "D"]


def test_edus_come_before_words(blank):
    doc = scored(blank, "We all left the house early because it was so very cold.", [1.0])
    doc.spans["edus"] = partition(doc, [0, 6], "EDU")
    assert texts(chunk(doc, 45)) == [edu.text for edu in doc.spans["edus"]]


def test_small_topics_join_only_to_reach_the_minimum(blank):
    doc = scored(blank, "Hi. A longer topic is here. Another long topic is here.", [1.0, 0.6, 0.6])
    assert [each.segments for each in chunk(doc, 999)] == [[0], [1], [2]]
    assert [each.segments for each in chunk(doc, 999, min_size=10)] == [[0, 1], [2]]


def test_overlap_is_whole_sentences(blank):
    doc = scored(blank, "One abc. Two abc. Six abc. Ten abc.", [1.0, 0.1, 0.4, 0.1])
    assert texts(chunk(doc, 30, overlap=10)) == ["One abc. Two abc.", "Two abc. Six abc. Ten abc."]


def test_markdown(topics):
    code = "    def f():\n        # not a heading\n        return 1"
    rows = [f"| row {i} | value |\n" for i in range(9)]
    text = f"# Guide\n## *Set* up\n\nInstall it first.\n\n{code}\n\n## Use\n\nSee here.\n\n"
    doc = topics(read(io.StringIO(text + "| a | b |\n|---|---|\n" + "".join(rows)), topics))
    chunks = chunk(doc, 70)
    assert chunks[0].text.startswith("# Guide\n## *Set* up\n\nInstall")
    assert (chunks[0].headings, chunks[-1].headings) == (["Guide", "Set up"], ["Guide", "Use"])
    assert all(any(block in each.text for each in chunks) for block in [code, *rows])
    assert not any(each.splitlines()[-1].startswith("#") for each in texts(chunks))


def test_a_blob_is_cut_evenly(topics):
    sizes = [c.size for c in chunk(topics(base64.b32encode(bytes(range(250)) * 30).decode()), 256)]
    assert sum(sizes) == 12_000 and len(sizes) <= 50 and min(sizes) > 128


def test_a_tokenizers_own_limits_are_ignored(topics, tokenizer, sample):
    limited = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
    limited.enable_truncation(8)
    limited.enable_padding(length=8)
    assert chunk(topics(sample), 64, size=limited) == chunk(topics(sample), 64, size=tokenizer)
    assert limited.truncation["max_length"] == 8


def test_the_text_measured_grows_linearly(blank):
    def measured(repeats):
        lengths = []
        doc = scored(blank, "some words with no stop " * repeats, [1.0])
        chunk(doc, 200, size=lambda text: lengths.append(len(text)) or len(text), overlap=20)
        return sum(lengths)

    assert measured(2000) < 12 * measured(200)


@pytest.mark.parametrize(
    ("limits", "message"),
    [
        ({"max_size": 2}, "single character"),
        ({"max_size": 9, "overlap": 9}, "overlap"),
        ({"max_size": 9, "min_size": 10}, "min_size"),
    ],
)
def test_impossible_limits(topics, tokenizer, limits, message):
    with pytest.raises(CatsError, match=message):
        chunk(topics("Hello there."), size=tokenizer, **limits)
