"""Numbers plain text as contracts and laws do. The sectioned corpora have lost most numbering."""

import random
import re
from itertools import count, cycle
from string import ascii_lowercase

import numpy as np

from spacy_cats.text.words import Words

_ONES = "one two three four five six seven eight nine ten eleven twelve".split()
NUMBERS = dict(zip(_ONES, range(1, 13), strict=True)) | {
    **{"fourteen": 14, "fifteen": 15, "eighteen": 18, "twenty": 20, "twenty-four": 24},
    **{"thirty": 30, "forty-five": 45, "fifty": 50, "sixty": 60, "ninety": 90, "one hundred": 100},
}
_SPELT = "|".join(NUMBERS)
_AMOUNT = re.compile(rf"\b(?:\d+|{_SPELT}) (?=[a-z]+s\b|\w+ days|day|month|year|per)")
_RESTATED = re.compile(rf"(?i)\b(?:{_SPELT})\s+(\(\d+\)\s+\S)")
_REFERENCE = re.compile(r"\b(?:[Ss]ection|subsection|paragraph|Part|Schedule) (?=\d)")
_SHORT = "Art. art. Arts. Sec. sec. § s. para. cl. No. Reg. Section Article Clause".split()
_OPENERS = "Art. {0}.|Art. {0}|Article {0}.|Sec. {0}.|Section {0}.{1}|§ {0}.|{0}.|{0}.{1}|{0}.{1}."
_OPENERS += "|({1})|({2})|{2})|{2}.|•|-"
_ITEM = re.compile(r"[:;] (?:and |or )?(?=[a-z])")
_MARKER = re.compile(r"(?:^|\n|[:;,.] | (?=and |or ))((?:and |or )?\((?:[a-z]|[ivx]+)\)\s+\S)")


def as_legalese(text: str, rng: random.Random) -> str:
    def amount(match: re.Match[str]) -> str:
        word, number = rng.choice(list(NUMBERS.items()))
        return f"{word} ({number}) " if rng.random() < 0.5 else match[0]

    text = _AMOUNT.sub(amount, text)
    text = _REFERENCE.sub(lambda m: rng.choice([m[0], rng.choice(_SHORT) + " "]), text)
    if rng.random() < 0.5:
        marks = cycle(rng.choice([ascii_lowercase, "i ii iii iv v vi".split()]))
        text = _ITEM.sub(lambda match: f"{match[0]}({next(marks)}) ", text)
    if rng.random() < 0.5:
        form, numbers = rng.choice(_OPENERS.split("|")), count(rng.randint(1, 20))

        def opener(_: re.Match[str]) -> str:
            n = next(numbers)
            return form.format(n, n % 9 + 1, ascii_lowercase[n % 8]) + " "

        text = re.sub(r"(?m)^(?=\w)", opener, text)
    return text


def correct_numbering(words: Words, starts: np.ndarray) -> None:
    """Mends each word's chance of starting a unit where the teacher, unused to laws, wavers.

    "thirty (30) days" is one phrase, and an item's mark goes with the item, as in GUM.
    """
    text = words.doc.text
    for match in _RESTATED.finditer(text):
        first, end = np.searchsorted(words.start_chars, match.span(1))
        starts[first:end] = 0
    for match in _MARKER.finditer(text):
        first, end = np.searchsorted(words.start_chars, match.span(1))
        if first < end:
            starts[first], starts[first + 1 : end] = starts[first:end].max(), 0
