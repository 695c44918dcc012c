"""Which line ends count, for the models that read lines. A bar marks each sentence start."""

import textwrap

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_cats.groups import partition
from spacy_cats.text.sentences import BLANK_LINE, LINE, SPACE, find_sentences, gaps_before
from spacy_cats.text.words import Words


def read(doc, source="auto"):
    words = Words(doc)
    found = find_sentences(words, source, lines=True)
    spans = partition(doc, words.start_tokens(found), "S")
    return [span.text_with_ws for span in spans], gaps_before(words, found).tolist()


PROSE = (
    "The pump must be drained before the first frost, or the water that is left in\n"
    "the housing will crack it. |Open the valve under the filter and wait until no\n"
    "more water runs out of it, which can take a quarter of an hour in the winter.\n"
)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "marked",
    [
        "hi how are you\n|fine thanks and you\n|ok\n|did you see the game last night at all\n|no",
        "great game tonight\n|the ref was awful though and everybody knew it\n|anyone going",
        "Ann: I think we should move the launch to\n|Bob: Sorry, you cut out\n|Ann: to Friday",
        "[00:01] we start with the budget for the\n|[00:05] next year and then the hiring",
        "Bring these:\n|- a tent\n|- two sleeping bags\n|- water",
        "Apples\n|Pears\n|Plums",
        "apples\n|pears\n|plums\n|dates",
        "2021-03-04 order 17 went to Leeds\n|2021-03-05 order 18 went to Derby\n|2021-03-06 none",
        "user=ann action=login result=fine\n|user=bob action=login result=fail\n|user=cy x=1",
        f"Draining\n|{PROSE}|Cleaning the filter\n|{PROSE}",
        f"3.2. Draining the pump\n|{PROSE}|IV. WHAT TO DO NEXT\n|{PROSE}",
        f"Chapter 3. The end. Or not\n\n|{PROSE}",
        f"Draining\n========\n|{PROSE}\n|-----\nNotes\n-----\n\n|{PROSE}",
        "It was founded by her father |The club has two teams: |Juniors play in The Old Park.",
        "Ann Lee: Prices are up, as we read in The times today.",
        "Roses are red,\nviolets are blue.",
        "THE SOFTWARE IS PROVIDED AS IT IS, WITHOUT ANY PROMISE THAT IT WILL WORK OR\n"
        "THAT IT SUITS A PURPOSE, AND ITS AUTHORS ARE NOT LIABLE FOR ANY DAMAGE THAT\nIT DOES.",
    ],
)
def test_a_line_that_is_not_wrapped_ends_a_sentence(blank, marked, end):
    marked = marked.replace("\n", end)
    assert read(blank(marked.replace("|", "")))[0] == marked.split("|")


def test_gaps(blank):
    text = f"Draining\n{PROSE}Short line.\n\nNext. Last.".replace("|", "")
    assert read(blank(text))[1] == [SPACE, LINE, SPACE, SPACE, BLANK_LINE, SPACE]


@given(st.integers(30, 140), st.booleans(), st.sampled_from(["", "    "]))
def test_wrapping_changes_neither_sentences_nor_gaps(blank, sample, width, bare, indent):
    text = " ".join((sample.lower().replace(".", "") if bare else sample).split())
    wrapped = textwrap.fill(text, width, subsequent_indent=indent, break_on_hyphens=False)
    (found, gaps), (wanted, _) = read(blank(wrapped)), read(blank(text))
    assert [s.split() for s in found] == [s.split() for s in wanted]
    assert set(gaps) == {SPACE}


def test_wrapped_chinese_is_one_sentence():
    text = "今天早上我们一起去了城里最大的公园看花" * 4 + "。"
    wrapped = "\n".join(text[i : i + 20] for i in range(0, len(text), 20))
    assert read(spacy.blank("zh")(wrapped))[0] == [wrapped]


def test_each_line_is_exactly_one_sentence(blank):
    lines = [
        "Yes. No. Maybe so.\n",
        "and " * 200 + "on\n\n",
        "a wrapped line that goes on in\n",
        "x",
    ]
    assert read(blank("".join(lines)), "lines")[0] == lines
