"""What the title model reads of each word, and which words no title may hold."""

import re
import struct
from collections import Counter
from zlib import crc32

import numpy as np

from ..text.type_cache import TypeCache
from ..text.words import Words, within
from .networks import N_SUFFIXES

# A word's flags.
WORD, USABLE, CAPITAL, FULL_STOP, QUESTION, CONJUNCTION, SMALL, PLURAL = (2**i for i in range(8))

FILLERS = frozenset(
    """actually ah alright anyway basically blah bye cause er erm gonna gotta ha haha hello hey hi
    hm hmm huh kay kinda mhm mm mmm oh ok okay sorta stuff uh uhm um umm wanna wow yeah yep yes yup
    disfmarker vocalsound crosstalk inaudible unintelligible""".split()
)
_SMALL = frozenset("a about against an for from in of on the to with".split())
LINKS = _SMALL | {"and"}
_USABLE = re.compile(r"[^\W_][\w.+#&'’-]{0,29}|[-&]|['’]s?")
_NOT_SPEECH = re.compile(
    r"\[[^\[\]\n]{1,40}\](?![(\[])|\{\w{1,20}\}|<[^<>\n]{1,200}>|\]\([^()\s]*\)"
    r"|\((?i:\w+ )?(?i:music|applause|laugh|chuckl|sigh|cough|cheer|silence|noise)[\w ]{0,20}\)"
)


def key(word: str) -> int:
    return crc32(word.lower().replace("’", "'").encode(errors="replace")) >> 1


def stem(word: str) -> str:
    word = word.lower()
    return word[:-3] + "y" if word.endswith("ies") else word.removesuffix("s") or word


def _describe(word: str) -> bytes:
    lower = word.lower()
    shapes = [
        word.islower() and word.isalpha(),
        word.istitle() and word.isalpha(),
        word.isupper() and word.isalpha(),
        word.isalpha(),
        word.isdigit(),
        any(map(str.isdigit, word)),
        any(map(str.isalpha, word)),
        True,
    ]
    flags = (
        WORD * word[0].isalnum()
        | USABLE * bool(_USABLE.fullmatch(word) and lower not in FILLERS)
        | CAPITAL * (word != lower)
        | FULL_STOP * (word in (".", "!", "?", "..."))
        | QUESTION * (word == "?")
        | CONJUNCTION * (lower in ("and", "&", "vs", "vs.", "versus"))
        | SMALL * (lower in _SMALL)
        | PLURAL * (stem(word) != lower)
    )
    suffix = key(word[-3:]) % N_SUFFIXES
    return struct.pack("5i", key(word), suffix, shapes.index(True), key(stem(word)), flags)


def _describe_all(words: list[str]) -> list[bytes]:
    return list(map(_describe, words))


_described = TypeCache(_describe_all, object)


def read_forms(words: Words, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The tagger's input (n, 3), a hash of each word's stem, and its flags."""
    orths, types = words.types
    packed = bytearray().join(_described(orths, words.strings).tolist())
    table = np.frombuffer(packed, np.int32).reshape(-1, 5)
    rows = np.searchsorted(keys, table[:, 0]).clip(max=len(keys) - 1)
    table[:, 0] = np.where(keys[rows] == table[:, 0], rows, 0)
    table = table.take(types, axis=0)
    table[:, 2] += 8 * words.spaced
    return table[:, :3], table[:, 3], table[:, 4]


def off_limits(words: Words, text: str) -> np.ndarray:
    """Marks code, tables, headings, markup, tags such as [music], and speakers' labels."""
    layout = words.layout
    ranges = [(block.start_char, block.end_char) for block in layout.blocks]
    ranges += [match.span() for match in _NOT_SPEECH.finditer(text)]
    uses = Counter(label.name for label in layout.labels.values())
    if max(uses.values(), default=0) > 1:  # people take turns
        ranges += [(start, label.end_char) for start, label in layout.labels.items()]
    return within(len(words), np.searchsorted(words.start_chars, ranges))
