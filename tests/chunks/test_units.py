"""Chunks keep turns, items, records and rows whole, and headings with their text."""

import io
import random
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_cats import chunk, read
from spacy_cats.text.sentences import find_sentences
from spacy_cats.text.words import Words
from spacy_cats.topics.cuts import CutSettings
from spacy_cats.topics.segments import store_scores

SAID = ["Yes.", "The van is late again.", "We pay on Friday.", "Who has the key?", "It rained."]
NAMES = ["Ana", "Bo Li", "SPEAKER_02"]
KINDS = {
    "turns": lambda i, said: f"{NAMES[i % 3]}: {said}\n",
    "spaced turns": lambda i, said: f"**{NAMES[i % 3]}:** {said}\r\n\r\n",
    "timed turns": lambda i, said: f"[00:{i:02}:00] {NAMES[i % 3]}: {said}\n",
    "bullets": lambda i, said: f"- {said.lower().replace('.', '')} and so on\n",
    "nested": lambda i, said: f"{'  ' * (i % 2)}* {said}\n",
    "wrapped items": lambda i, said: (
        textwrap.fill(
            f"{i + 1}. {said} and that is the end of what was said.", 60, subsequent_indent="    "
        )
        + "\n"
    ),
    "records": lambda i, said: f"id: {i}, note: {said} stock: {i * 3}\n",
    "even records": lambda i, said: f"id={i} part=valve state=shut load={i * 7} row=B{i}\n",
    "even columns": lambda i, said: f"{NAMES[i % 3].lower():12} north depot {i * 37:5} kg left\n",
    "lettered": lambda i, said: f"{'abcdefghijkl'[i]}. {said}\n",
    "dashed": lambda i, said: f"— {said}\n",
    "wide colons": lambda i, said: f"{'张李王'[i % 3]}三：{said}\n",
    "csv": lambda i, said: f"pear,{i},{said}\n",
    "logs": lambda i, said: f"2026-03-04 10:{i:02}:00 WARN {said}\n",
    "json": lambda i, said: f'{{"n": {i}, "said": "{said}"}}\n',
    "rows": lambda i, said: f"| {i} | {said} |\n" + "|---|---|\n" * (i == 0),
}


def scored_at_random(doc, rng):
    words = Words(doc)
    starts = words.start_tokens(find_sentences(words))
    scores = [1.0, *(0.7 * rng.random() for _ in starts[1:])]
    store_scores(doc, starts, scores, settings=CutSettings())
    return doc


def sentences(rng):
    return " ".join(rng.choices(SAID, k=rng.randint(1, 4)))


@pytest.mark.parametrize("kind", KINDS)
@given(st.integers(0, 999), st.integers(0, 150), st.sampled_from(["text", "markdown"]))
def test_what_fits_is_not_cut_whatever_the_scores(blank, kind, seed, spare, format):
    rng = random.Random(seed)
    units = [KINDS[kind](i, sentences(rng)) for i in range(12)]
    text, limit = "".join(units), max(map(len, units)) + spare
    doc = scored_at_random(read(io.StringIO(text), blank, format=format), rng)
    chunks = chunk(doc, limit)
    ends = {"".join(units[: i + 1]).rstrip() for i in range(12)}
    assert {text[: each.end_char].rstrip() for each in chunks} <= ends
    assert "".join(each.text for each in chunks) == text
    assert all(len(each.segments) == 1 and each.size <= limit for each in chunks)


@given(st.integers(0, 999), st.integers(190, 400))
def test_a_transcripts_chunks_have_whole_turns_times_and_speakers(blank, seed, limit):
    rng = random.Random(seed)
    cues = [
        {"text": sentences(rng), "start": 5 * i, "end": 5 * i + 4, "speaker": NAMES[i // 2 % 3]}
        for i in range(16)
    ]
    first = 0
    for each in chunk(scored_at_random(read(cues, blank), rng), limit):
        held = cues[first : (first := first + 2 * len(each.text.splitlines()))]
        assert each.text.split() == " ".join(cue["text"] for cue in held).split()
        assert (each.start, each.end, each.pages) == (held[0]["start"], held[-1]["end"], [])
        assert each.speakers == list(dict.fromkeys(cue["speaker"] for cue in held))


@given(st.integers(0, 999), st.integers(45, 200), st.sampled_from(["\n", "\n\n", " "]))
def test_no_chunk_ends_on_a_heading(blank, seed, limit, gap):
    rng = random.Random(seed)
    bodies = [gap.join(sentences(rng) for _ in range(3)) for _ in range(4)] + ["x" * 300]
    text = "".join(f"## Part\n\n{'### Sub' * (i % 2)}\n{b}\n\n" for i, b in enumerate(bodies))
    doc = scored_at_random(read(io.StringIO(text), blank, format="markdown"), rng)
    assert not any(each.text.rstrip().endswith(("Part", "Sub")) for each in chunk(doc, limit))


def test_wrapped_prose_is_cut_at_sentences(topics, sample):
    for width in (40, 72, 100):
        chunks = chunk(topics(textwrap.fill(sample, width)), 200)
        assert all(each.text.rstrip().endswith(".") for each in chunks)


@pytest.mark.parametrize(
    "block",
    [
        "| Tea | Cost |\n|---|---|\n" + "| green | 4 |\n" * 6,
        "```\n" + "brew(tea, 90)\n" * 6 + "```\n",
        "- " + "The van is late again. " * 4 + "We wait.\n",
        "Ana: " + "The van is late again. " * 4 + "We wait.\n",
    ],
    ids=["table", "code", "item", "turn"],
)
def test_what_fits_only_without_its_heading_is_cut_to_stay_with_it(blank, block):
    text = f"# Shop\n\nBo: Hello.\n\n## The price list\n\n{block}"
    doc = scored_at_random(read(io.StringIO(text), blank, format="markdown"), random.Random(0))
    _, opening, *rest = (each.text for each in chunk(doc, len(block)))
    assert opening.startswith(f"## The price list\n\n{block[:20]}") and rest
    assert all(each.endswith(("\n", ". ")) for each in (opening, *rest))
