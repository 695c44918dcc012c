"""The shortcuts for plain words give what the full rules give."""

import spacy
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from spacy_cats.ml.encoders.pieces import Pieces
from spacy_cats.ml.parts import get_part
from spacy_cats.pipeline import storage
from spacy_cats.pipeline.shipped import shipped_folder
from spacy_cats.text import word_kinds as kind
from spacy_cats.text.words import Passages, Words

VOCAB = spacy.blank("en").vocab
PIECES = get_part(storage.load(shipped_folder("segments", "en", "en")).layers[0], Pieces)
TOKENIZER = Tokenizer.from_str(PIECES.to_json())


def words_of(texts):
    return Words(spacy.tokens.Doc(VOCAB, words=texts))


@given(st.lists(st.text("TheaUNK09é-[]\u200b", min_size=1, max_size=6), min_size=3, max_size=8))
def test_words_are_split_as_the_tokenizer_splits_them(texts):
    ids, counts = PIECES([Passages(words_of(texts), [(2, len(texts)), (0, 1)])] * 2)
    read = [*texts[2:], texts[0]] * 2
    expected = [TOKENIZER.encode(text, add_special_tokens=False).ids for text in read]
    assert counts.tolist() == list(map(len, expected))
    assert ids.tolist() == [piece for word in expected for piece in word]


def test_listed_words_and_capitals_keep_their_kinds():
    assert kind.word_kinds(words_of(["tuba", "Cat", "the", "While", "Fig", "XIV"])).tolist() == [
        kind.LOWER,
        kind.UPPER | kind.BRIEF,
        kind.LOWER | kind.BRIEF | kind.FUNCTION,
        kind.UPPER | kind.OPENER,
        kind.UPPER | kind.BRIEF | kind.SHORTENED,
        kind.UPPER | kind.BRIEF | kind.CAPITALS | kind.NUMBERING,
    ]
