"""Marks that carry through anydoc what its model has no place for.

Each stands before a text, and END after it. They are Unicode's noncharacters, which no text holds.
"""

import re
import warnings
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .. import scripts

END, RAISED, LOWERED = "\ufdd0\ufdd1\ufdd2"
LABEL = "\ufdd3"  # of an item: a digit for its depth or "?", and its number or bullet
NOTE = "\ufdd4"  # after a reference to a note: its number
PAGE = "\ufdd5"  # as a paragraph: the number of the slide that starts
TITLE = "\ufdd6"  # in the heading that is the document's title
EMBEDDED = "\ufdd7"  # as a paragraph: the index of the file that is shown here
TICKS = "☐☒"
ANY = re.compile("[\ufdd0-\ufdd7]")
_SCRIPT = re.compile(f"([{RAISED}{LOWERED}])[^\ufdd0-\ufdd7]*{END}(?:\\1[^\ufdd0-\ufdd7]*{END})*")


class Mended(NamedTuple):
    data: bytes
    embedded: Sequence[tuple[str, bytes]] = ()  # whole files inside it, with their names
    heading: str = ""  # to stand before its text


def marked(mark: str, text: object = "") -> str:
    return f"{mark}{text}{END}" if mark else str(text)


def take(mark: str, text: str) -> tuple[str, str | None, str]:
    """The text before the first such mark, in it and after it."""
    before, found, rest = text.partition(mark)
    inside, _, after = rest.partition(END)
    return (before, inside, after) if found else ("", None, text)


def resolved(text: str) -> str:
    """With no marks, and with raised and lowered text as all readers write it."""
    return ANY.sub("", _SCRIPT.sub(_script, text))


def warn_unread(name: str, what: str, kinds: Iterable[str], fix: str) -> None:
    if listed := ", ".join(map(repr, sorted(set(kinds))[:10])):
        warnings.warn(f"{name} has {what}, which are not read: {listed}. {fix}", stacklevel=2)


def _script(found: re.Match[str]) -> str:
    text, before = ANY.sub("", found[0]), found.string[found.start() - 1 : found.start()]
    return scripts.raised(text) if found[1] == RAISED else scripts.lowered(text, before)
