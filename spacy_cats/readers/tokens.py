"""Tokenizes a text of any length and shape in linear time."""

import re
from collections.abc import Iterator

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

_PUNCTUATION = re.compile(r"((?:[^\w\s]|_){120,} ?)")
_MAX_RUN, _MAX_PIECE = 1000, 10_000
_RUN = re.compile(rf"(?<!\S)\S{{{_MAX_RUN + 1},}}")
# Each finds the last place to cut, and they are tried in order. A run in Chinese or Japanese is
# ordinary text, so it is left whole until it is as long as a piece.
_IN_CODE = [
    re.compile(rf"(?s).*{mark}(?<=[!-~]{{30}})(?=[!-~])") for mark in (r"[,;:&{}\[\]]", "[!-/:-@]")
]
_IN_PROSE = [
    re.compile(rf"(?s).*{place}(?=\S)") for place in (r"\n", "[。！？]", r"\s", r"[^\w\s]", "")
]
_KEPT: list[int | str] = ["ORTH", "NORM", "SPACY", "TAG", "POS", "LEMMA", "MORPH"]


def tokenize(text: str, nlp: Language) -> Doc:
    """Unlike `make_doc`, this takes a whole book.

    spaCy takes quadratic time for a long run without spaces, such as minified code, so that is
    cut up first. A long run of punctuation is one token.
    """
    cut = _cut_runs if isinstance(nlp.tokenizer, Tokenizer) else _cut_prose
    docs = []
    for i, part in enumerate(_PUNCTUATION.split(text)):
        if i % 2:
            docs.append(Doc(nlp.vocab, [part.rstrip()], [part.endswith(" ")]))
        elif part or not text:
            docs += map(nlp.tokenizer, cut(part))
    return docs[0] if len(docs) == 1 else Doc.from_docs(docs, ensure_whitespace=False, attrs=_KEPT)


def _cut_runs(text: str) -> Iterator[str]:
    start = 0
    for run in _RUN.finditer(text):
        place = run.start()
        while run.end() - place > _MAX_RUN:
            cut = _last_cut(text, place, place + _MAX_RUN, _IN_CODE)
            if cut is None and run.end() - max(start, run.start()) <= _MAX_PIECE:
                place += _MAX_RUN
                continue
            place = cut or _last_cut(text, place, place + _MAX_RUN, _IN_PROSE) or run.end()
            yield text[start:place]
            start = place
    yield text[start:]


def _cut_prose(text: str) -> Iterator[str]:
    """The tokenizers of Chinese and Japanese slow down on a long text, or refuse it."""
    start = 0
    while len(text) - start > _MAX_PIECE:
        end = _last_cut(text, start, start + _MAX_PIECE, _IN_PROSE) or start + _MAX_PIECE
        yield text[start:end]
        start = end
    yield text[start:]


def _last_cut(text: str, start: int, end: int, places: list[re.Pattern[str]]) -> int | None:
    middle = (start + end) // 2
    return next((at.end() for each in places if (at := each.match(text, middle, end))), None)
