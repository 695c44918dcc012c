import json

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_cats.readers.tokens import tokenize

CHINESE = "渡船每天早上七点离开港口，中午以前回来。票价是3.5元，儿童免费！"
JSON = json.dumps([{"id": n, "at": f"a/{n}"} for n in range(900)], separators=(",", ":"))


def texts(doc):
    return [token.text for token in doc]


@pytest.mark.parametrize("run", [JSON, "a=b:c&" * 4000, "键:" * 20_000], ids=range(3))
def test_spacy_gets_a_long_run_in_pieces(run):
    nlp, pieces = spacy.blank("xx"), []
    nlp.tokenizer.url_match = lambda piece: pieces.append(piece)
    assert tokenize(f"See {run} here.", nlp).text == f"See {run} here."
    assert max(map(len, pieces)) <= (11_000 if "键" in run else 1000)


def test_no_number_is_cut(blank):
    numbers = [f"{n}.25" for n in range(1000, 2000)]
    tokens = texts(tokenize(";".join(numbers), blank))
    assert [part for token in tokens for part in token.split(";") if part] == numbers


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Don't pay $3.50 at https://a.org/?b=" + "c,d:" * 200 + ", please.\n"),
        ("xx", CHINESE * 200),
        ("zh", CHINESE * 400),
        ("zh", f"{CHINESE} OK \n\n" * 400),
        ("en", ""),
    ],
    ids=range(5),
)
def test_ordinary_text_has_spacys_tokens(language, text):
    nlp = spacy.blank(language)
    assert texts(tokenize(text, nlp)) == texts(nlp.tokenizer(text))


def test_another_tokenizer_gets_pieces_that_end_with_a_sentence():
    nlp, pieces = spacy.blank("zh"), []
    tokenizer = nlp.tokenizer
    nlp.tokenizer = lambda piece: pieces.append(piece) or tokenizer(piece)
    assert tokenize(CHINESE * 700, nlp).text == CHINESE * 700
    assert all(len(piece) <= 10_000 and piece[-1] in "。！" for piece in pieces)


@given(st.lists(st.tuples(st.text("a1,: \n=。字", max_size=4), st.integers(1, 600)), max_size=4))
def test_the_text_is_unchanged(blank, runs):
    text = "".join(piece * times for piece, times in runs)
    assert tokenize(text, blank).text == text
