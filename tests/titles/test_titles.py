import io

import numpy as np
import pytest
import spacy
import torch
from hypothesis import given
from hypothesis import strategies as st

from spacy_cats import outline, read
from spacy_cats.errors import CatsError
from spacy_cats.text.words import Words
from spacy_cats.titles.model import TitleModel, english
from spacy_cats.titles.titles import Titles


@pytest.fixture(scope="module")
def titles(scored):
    def titles(*paragraphs, nlp=None):
        text = "\n\n".join(paragraphs)
        doc = scored(nlp(text) if nlp else text, main=range(len(paragraphs)), nlp=nlp)
        return Titles(doc).of(doc._.segments)

    return titles


def test_titles_say_what_each_section_is_about(titles):
    found = titles(*(" ".join(part.split()) for part in TOPICS))
    for title, subject in zip(found, ["sourdough", "solar panels", "hong kong"], strict=True):
        assert subject in title.lower() and len(title.split()) <= 6 and title[0].isupper()


TOPICS = [
    """Let's talk about sourdough. You feed the starter daily, and sourdough rises slowly. Most
    people bake sourdough far too early.""",
    """So, um, why are solar panels so cheap now? Yeah, solar panels come from huge factories, and
    a roof of solar panels pays for itself.""",
    "Then we moved to Hong Kong. Hong Kong was hot, but I loved living in Hong Kong.",
]


def test_the_texts_own_spelling_stays(titles):
    found = titles(
        "The iPhone is small. An iPhone is dear. We sold the iPhone.",
        "The TPU is fast. A TPU is hot. We bought a TPU.",
    )
    assert found == ["iPhone", "TPU"]


@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize(
    "noise", ["[Applause]", "(upbeat music)", "{vocalsound}", "Uhm, yeah.", "Zed Moss:", "<video>"]
)
def test_no_tag_filler_or_label_is_a_title(titles, noise, lang):
    lines = "\n".join(f"{noise} {line}" for line in ["Rivers flood.", "So it is.", "It is so."])
    title = titles(lines, "Bees make honey.", nlp=spacy.blank(lang))[0]
    assert title in ("Rivers", "Rivers flood", "Rivers, flood")


def test_neighbours_get_different_titles(titles):
    assert len(set(titles(*[TOPICS[1]] * 3))) == 3


def test_code_is_no_title_and_a_heading_is_kept(scored, blank):
    text = "```\nwidget widget widget\n```\n\nBees hum.\n\n## On *moss*\n\nRocks lie."
    doc = scored(read(io.StringIO(text), blank, format="markdown"), main=[2])
    assert Titles(doc).of(doc._.segments) == ["Bees", "On moss"]


def test_other_languages_get_keywords(titles):
    german = titles(
        "Die Vereinten Nationen tagen. Wer kennt die Vereinten Nationen nicht?",
        "Der Teig braucht Hefe. Ohne Hefe bleibt der Teig flach.",
        nlp=spacy.blank("de"),
    )
    assert german[0].startswith("Vereinten Nationen") and german[1].startswith("Teig, Hefe")
    chinese = titles("长城很长。我爱长城。", "熊猫吃竹子。我爱熊猫。", nlp=spacy.blank("zh"))
    assert [title[:2] for title in chinese] == ["长城", "熊猫"]


@given(st.lists(st.text("aé1 -'.?[]&中\t", min_size=1) | st.sampled_from(TOPICS), max_size=4))
def test_any_spans_get_titles_whatever_is_titled_with_them(scored, parts):
    doc = scored(" ".join(parts))
    spans = [doc[:], doc[:1], doc[len(doc) // 2 :], doc[0:0]]
    together = Titles(doc)
    together.of(spans)
    for span in spans:
        assert together.of([span]) == Titles(doc).of([span])


def test_a_failing_titler_names_the_section(scored):
    doc = scored("Fine.\n\nBroken here.", main=[1])
    with pytest.raises(CatsError, match="7 to 19.*Broken here.*KeyError") as caught:
        outline(doc, titler={"Fine.": "A"}.__getitem__)
    assert isinstance(caught.value.__cause__, KeyError)
    with pytest.raises(CatsError, match="must return a string"):
        outline(doc, titler=len)
    with pytest.raises(CatsError, match="must be a function"):
        outline(doc, titler="gpt")
    assert [s.title for s in outline(doc, titler=lambda text: " Two\nlines ")] == ["Two lines"] * 2


def test_the_model_is_saved_whole_and_loads_without_moving_the_seed(tmp_path):
    english().save(tmp_path)
    state = torch.get_rng_state()
    loaded = TitleModel.load(tmp_path)
    assert torch.equal(state, torch.get_rng_state()) and loaded.stock == english().stock
    for name, tensor in english().networks.state_dict().items():
        np.testing.assert_allclose(loaded.networks.state_dict()[name], tensor, atol=1e-5)


def test_a_section_gets_the_same_phrases_alone_as_among_others(topics, sample):
    doc = topics(sample * 4)
    words = Words(doc)
    sentences = words.ranges(doc.spans["segments_sentences"])
    text = english().read(words, doc.text, sentences[:, 0])
    sections = sentences.reshape(-1, 8)[:, [0, -1]]  # of four sentences each

    def phrases(ranges):
        return [{(a, b) for _, a, b in each[0]} for each in english().propose(text, ranges)]

    together = phrases(sections)
    assert len(together) > 6 and all(together)
    assert together == [phrases(section[None])[0] for section in sections]


def test_the_model_stays_on_the_cpu_when_spacy_takes_a_gpu(titles, monkeypatch):
    expected = titles(*TOPICS)
    monkeypatch.setattr(
        "thinc.shims.pytorch.get_torch_default_device", lambda: torch.device("meta")
    )
    english.cache_clear()
    assert {each.device.type for each in english().networks.state_dict().values()} == {"cpu"}
    monkeypatch.undo()
    assert titles(*TOPICS) == expected


FILLER = "And so it goes on, as you all know, and we will see how it turns out. " * 3


def test_a_fixed_expression_stays_whole(titles):
    text = """Last comes a call to action. A call to action says what to do. I like a short call to
    action. With no call to action, nobody replies."""
    assert titles(" ".join(text.split())) == ["Call to action"]


def test_a_bare_noun_gives_way_to_a_phrase_that_recurs(titles):
    text = "A block is cheap. The block size is fixed. Each block waits. We raise the block size."
    assert titles(text) == ["Block size"]


def test_a_passing_remark_is_no_title_of_a_long_section(titles):
    aside = "Let's talk about the Eiffel Tower. The Eiffel Tower is tall. I love the Eiffel Tower. "
    [title] = titles(aside + f"{FILLER}We knead the dough. " * 8)
    assert title == "The dough"


def test_only_phrases_that_are_said_together_are_joined(titles):
    [together] = titles(f"{FILLER}Bees feed on wild flowers. " * 5)
    [apart] = titles(f"{FILLER}Bees hum. {FILLER}Wild flowers grow. " * 5)
    assert set(together.lower().split(" and ")) == {"bees", "wild flowers"}
    assert apart in ("Bees", "Wild flowers")


def test_no_word_is_doubled(titles):
    [title] = titles("It is about theory and reality reality. Theory and reality reality differ.")
    assert title.lower().count("reality") <= 1


def test_no_title_is_nearly_its_neighbours(titles):
    first = "Solar panels are cheap. We like solar panels. Solar panels last."
    second = "Big solar panels are dear. We have big solar panels. Take out a loan. A loan helps."
    assert titles(second)[0].lower().count("solar panels") == 1
    assert titles(first, second) == ["Solar panels", "Loan"]
