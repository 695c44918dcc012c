"""What a word's spelling says about the ends of sentences and lines, as bit flags."""

import re

import numpy as np
from spacy.pipeline import Sentencizer

from .type_cache import TypeCache
from .words import Words

STOP, WIDE_STOP, CLOSER, COMMA, LOWER, UPPER = 1, 2, 4, 8, 16, 32
DOTTED, SHORTENED, BULLET, NUMBER, PAUSE, BRIEF = 64, 128, 256, 512, 1024, 2048
CAPITALS, DIGIT, FUNCTION, RULE, NUMBERING = 4096, 8192, 16384, 32768, 65536
COLON, OPENER = 131072, 262144

_STOPS = "".join(Sentencizer.default_punct_chars)
_CLOSERS = "\"')]}’”»“›」』）】》*_"
# Shortened words that spaCy's tokenizers part from their full stop.
_SHORTENED = frozenset(
    """al approx art bzw ca capt cf ch col dept dr ed eds eq est etc fig figs fr ft gen hon jr lb
    lbs lt maj min mr mrs ms no nos nr op oz pp prof ref rev sec sgt sr st tbsp tsp viz vol vols
    vs""".split()
)
_LEADS_ON = {"e.g.", "i.e.", "v.", "vs.", "Mr.", "Mrs.", "Ms.", "Dr.", "St."}
# No English sentence ends in one of these.
_FUNCTION_WORDS = frozenset(
    "a an and as at by for from in into its of or than that the their to which with".split()
)
# With a capital, and before a word without one, these nearly always open a sentence.
_OPENERS = frozenset(
    """After All Also An As At Before But By Due During Each For From He Her His If In It Its Many
    Most On She Since Some That The Their There These They This We When While With You""".split()
)
_LISTED = _SHORTENED | _FUNCTION_WORDS | {word.lower() for word in _OPENERS}
_ENDS_IN_CAPITAL = re.compile(r"[^.]{2,}[A-Z]\.")
_NUMBERING = re.compile(r"(\d{1,3}(\.\d{1,3})*|[IVXL]{1,6}|[A-Z])\.?")


def _kind(word: str) -> int:
    if word.isalpha() and not word.isupper() and word.lower() not in _LISTED:
        # Most new words, and no flag but these fits them.
        case = LOWER if word[0].islower() else UPPER if word[0].isupper() else 0
        return case if len(word) > 3 else case | BRIEF
    core = word.rstrip(_CLOSERS)
    kind = LOWER * word[0].islower() | UPPER * word[0].isupper()
    if not core:
        kind |= CLOSER
    elif core[-1] in _STOPS and not core[-1].isascii():
        kind |= STOP | WIDE_STOP
    elif (
        core[-1] in "!?"
        or not core.strip(".…")
        or (core[-1] == "." and core != word)
        or _ENDS_IN_CAPITAL.fullmatch(word)  # "GmbH.", which spaCy leaves whole
    ):
        kind |= STOP
    elif core[-1] == "." and word not in _LEADS_ON:
        kind |= DOTTED
    return (
        kind
        | COMMA * (word in ",;:，；：、،")
        | SHORTENED * (word.lower() in _SHORTENED)
        | BULLET * (word in "-*+•‣◦")
        | NUMBER * (len(word) < 3 and word.isdigit())
        | PAUSE * (word in ":)-–—")
        | BRIEF * (len(word) < 4)
        | CAPITALS * (len(word) > 1 and word.isupper())
        | DIGIT * word[0].isdigit()
        | FUNCTION * (word in _FUNCTION_WORDS)
        | COLON * (word == ":")
        | OPENER * (word in _OPENERS)
        | RULE * (not word.strip("=-~^*#_+\"'`─━═"))
        | NUMBERING * bool(_NUMBERING.fullmatch(word))
    )


def _kinds_of(words: list[str]) -> list[int]:
    return [_kind(word) for word in words]


_kinds = TypeCache(_kinds_of)


def word_kinds(words: Words) -> np.ndarray:
    return words.per_word(_kinds)
