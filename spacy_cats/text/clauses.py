"""Numbered headings that run into their text, as in "6. Trademarks. This License does not"."""

import re
from collections.abc import Iterable, Iterator

from spacy.tokens import Span

_NUMBERED = re.compile(r"((?:\d{1,3}\.)*)(\d{1,3})\.?\s+(?=\S)")
_MAX_WORDS = 10


def run_in_headings(sentences: Iterable[Span], found: list[Span]) -> Iterator[Span]:
    """The sentences that read as titles, and carry on the numbering of one of `found`.

    A list under a heading starts again at 1, so its items are never taken.
    """
    known = {span.start for span in found}
    if not any(_NUMBERED.match(span.text.lstrip()) for span in found):
        return
    due: dict[str, int | None] = {}  # the next heading's number after each prefix, such as "2."
    for sentence in sentences:
        is_heading = sentence.start in known
        if not is_heading and not _opens_a_line(sentence):
            continue
        if match := _NUMBERED.match(text := sentence.text.strip()):
            prefix, number = match[1], int(match[2])
            if not is_heading and due.get(prefix) == number and _is_title(text[match.end() :]):
                is_heading = True
                yield sentence
            due[prefix] = number + 1 if is_heading else None


def _opens_a_line(sentence: Span) -> bool:
    return sentence.start > 0 and "\n" in sentence.doc[sentence.start - 1].text


def _is_title(text: str) -> bool:
    words = text.split()
    capitalised = all(word[0].isupper() for word in words if len(word) > 4)
    return len(words) <= _MAX_WORDS and text[0].isupper() and text.endswith(".") and capitalised
