"""The shipped model on text with levels, headings and lines."""

import io
import textwrap

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

import spacy_cats
from spacy_cats.errors import CatsError
from spacy_cats.text.plain_headings import found_headings
from spacy_cats.topics.cuts import CutSettings, choose_at_level

SECTIONS = {
    "Planting": "Dig a hole twice as wide as the root ball, and loosen the soil at its bottom. Set "
    "the tree in it so that the graft stays above the ground. Fill the hole and tread it firm.",
    "Pruning in winter": "Cut out dead and crossing branches while the tree is dormant. Keep the "
    "centre open, so that light reaches the fruit. Never take more than a quarter of the crown.",
    "Pests and diseases": "Aphids gather on young shoots in spring, and can be washed off with "
    "water. Scab shows as dark spots on the leaves. Rake up fallen leaves to keep it away.",
    "Storing the fruit": "Only unblemished apples will keep. Wrap each one in paper, and lay them "
    "in a cool, dark place. Look them over every few weeks, and take out any that have gone soft.",
}
STYLES = {
    "bare": lambda n, title: title,
    "numbered": lambda n, title: f"2.{n}. {title}",
    "capitals": lambda n, title: title.upper(),
    "chapter": lambda n, title: f"Chapter {n}: {title}",
    "underlined": lambda n, title: f"{title}\n{'=' * len(title)}",
}


def starts(spans):
    return [span.start_char for span in spans]


@pytest.mark.parametrize("gap", ["\n\n", "\n"])
@pytest.mark.parametrize("style", STYLES)
def test_a_heading_starts_its_segment_and_is_recorded(topics, style, gap):
    headings = [STYLES[style](n, title) for n, title in enumerate(SECTIONS, start=1)]
    texts = [textwrap.fill(text, 72) for text in SECTIONS.values()]
    parts = [heading + gap + text for heading, text in zip(headings, texts, strict=True)]
    doc = topics(gap.join(parts))
    assert [span.text.strip() for span in doc._.segments] == parts
    assert [span.text.strip() for span in found_headings(doc)] == headings
    assert len(spacy_cats.resegment(doc, n_segments=2)) == 2  # unlike stated headings


@pytest.mark.parametrize(
    "lines",
    [
        "- A sharp saw\n- Thick gloves\n- A ladder",
        "Gardeners who follow this guide protect their trees in two steps:",
        "* * * * * * *",
        "Figure 2: A young tree after pruning",
        "Variety Weeks Yield\nCox 12 40\nBramley 20 65",
    ],
)
def test_look_alikes_are_no_headings(topics, lines):
    parts = [f"{title}\n\n{text}\n\n{lines}\n\nTake care." for title, text in SECTIONS.items()]
    doc = topics("\n\n".join(parts))
    found = {span.text.strip() for span in found_headings(doc)}
    assert found <= set(SECTIONS) and len(found) >= 3


@pytest.mark.parametrize("rule", ["* * *", "----------", "~~~"])
def test_a_rule_between_sections_hides_no_heading(topics, rule):
    doc = topics(f"\n\n{rule}\n\n".join(f"{title}\n\n{text}" for title, text in SECTIONS.items()))
    assert [span.text.strip() for span in found_headings(doc)] == list(SECTIONS)


@pytest.mark.parametrize("rule", ["* * *", "*" * 72 + "\n\n" + "*" * 72, "-----"])
def test_rules_alone_make_no_segment(topics, rule):
    doc = topics(f"\n\n{rule}\n\n".join(["", *SECTIONS.values(), ""]))
    segments = spacy_cats.resegment(doc, threshold=0.0001)
    assert len(segments) >= 4 and all(any(t.is_alpha for t in span) for span in segments)


def test_stated_headings_give_the_main_sections(topics):
    pairs = zip(["##", "###", "##", "###"], SECTIONS.items(), strict=True)
    source = "# Apples\n\n" + "".join(f"{mark} {t}\n\n{text}\n\n" for mark, (t, text) in pairs)
    doc = topics(spacy_cats.read(io.StringIO(source), topics, format="markdown"))
    assert len(doc._.segments) == 4 and not found_headings(doc)
    assert starts(spacy_cats.resegment(doc, level=1)) == [0, source.index("## Pests")]


def test_the_pipe_takes_a_level_and_resegment_keeps_it(topics, sample):
    nlp = spacy.blank("en")
    nlp.add_pipe("text_segmenter", config={"level": 1, "threshold": 0.01})
    doc = nlp(sample * 3)
    everything = starts(spacy_cats.resegment(topics(sample * 3), threshold=0.01))
    assert starts(spacy_cats.resegment(doc)) == starts(doc._.segments)
    assert starts(spacy_cats.resegment(doc, level=2)) == everything
    assert set(starts(doc._.segments)) <= set(everything)
    with pytest.raises(CatsError, match="level is 3"):
        spacy_cats.resegment(doc, level=3)


@given(
    st.lists(st.tuples(st.floats(0, 1), st.floats(0.01, 1)), min_size=1, max_size=30),
    st.floats(0, 1),
    st.sampled_from([{}, {"min_sentences": 3}, {"max_sentences": 4}]),
)
def test_every_main_start_is_a_start(pairs, threshold, limits):
    scores, main = [p for p, _ in pairs], [p * share for p, share in pairs]
    top, every = (
        choose_at_level(scores, main, CutSettings(threshold=threshold, level=level, **limits))
        for level in (1, 2)
    )
    assert set(top) <= set(every)


def test_a_snippet_model_has_no_levels_or_headings(root):
    nlp = spacy.load(root / "tests/saved/blocks-1/from-en-v1")
    doc = nlp("\n\n".join(f"{title}\n\n{text}" for title, text in SECTIONS.items()))
    assert starts(spacy_cats.resegment(doc, level=1)) == starts(doc._.segments)
    assert not found_headings(doc)


def test_turns_one_to_a_line_score_as_given_turns_do(blank):
    turns = [
        "Hello. I need a train to Leeds.",
        "when do you leave",
        "Friday. Any hotels there?",
    ] * 4
    nlp = spacy.blank("en")
    nlp.add_pipe("text_segmenter", config={"sentences": "lines"})
    given = blank(" ".join(turns))
    firsts = {len(" ".join(turns[:i])) + bool(i) for i in range(len(turns))}
    for token in given:
        token.is_sent_start = token.idx in firsts
    by_line, by_turn = (doc._.boundary_scores for doc in (nlp("\n".join(turns)), nlp(given)))
    assert [span.text.strip() for span, _ in by_line] == turns
    assert [p for _, p in by_line] == pytest.approx([p for _, p in by_turn])
