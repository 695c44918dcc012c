"""EDUs as plain texts, which every format is written from."""

import re
from itertools import compress
from typing import NamedTuple

from spacy.tokens import Doc

from .. import groups
from ..edus.breaks import layout_breaks
from ..edus.plain_words import PlainWords
from ..text.layout import layout_of
from ..trees.tree import Node, read_tree, without_edus

# rstWeb keeps nothing of a unit but its text, without the whitespace around it.
PARAGRAPH_END = "¶"
_UNPRINTABLE = re.compile("[\0-\x08\x0e-\x1b\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Unit(NamedTuple):
    text: str  # after the speaker's name, if it opens a turn
    opens_paragraph: bool


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def edu_texts(doc: Doc) -> list[str]:
    """Each EDU on one line, without markup. One that has nothing else is empty."""
    layout = layout_of(doc)
    text, shown = layout.text, (~layout.markup.hidden).tolist()
    extents = (
        slice(edu.start_char, edu.end_char)
        for edu in groups.require_group(doc, groups.EDUS, groups.EDU)
    )
    return [one_line("".join(compress(text[at], shown[at]))) for at in extents]


def as_lines(doc: Doc) -> str:
    return "".join(f"{text}\n" for text in edu_texts(doc) if text)


def units_and_tree(doc: Doc) -> tuple[list[Unit], list[Node]]:
    """The EDUs that have a text, and the tree over those if the Doc has one."""
    texts, words = edu_texts(doc), PlainWords(doc)
    opens = layout_breaks(words, lines=True, parts=True)
    speakers = {turn.start: turn.label for turn in words.layout.cues.turns}
    units, name = list[Unit](), ""
    for edu, text in zip(doc.spans[groups.EDUS], texts, strict=True):
        name = next((speakers[i] for i in range(edu.start, edu.end) if i in speakers), name)
        if text:
            named = f"{one_line(name)}: {text}" if name else text
            units.append(Unit(named, not units or bool(opens[words.index(edu.start)])))
            name = ""
    nodes = read_tree(doc) if groups.RELATIONS in doc.spans else []
    return units, without_edus(nodes, list(map(bool, texts)))
