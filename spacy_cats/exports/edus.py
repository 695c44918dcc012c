"""EDUs as plain texts, which every format is written from."""

import re
from typing import NamedTuple

from spacy.tokens import Doc

from .. import groups
from ..text.lines import line_starts
from ..text.words import Words
from ..trees.tree import Node, read_tree, without_edus

# rstWeb keeps nothing of a unit but its text, without the whitespace around it.
PARAGRAPH_END = "¶"
_UNPRINTABLE = re.compile("[\0-\x08\x0e-\x1b\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Unit(NamedTuple):
    text: str  # after the speaker's name, if it opens a turn
    opens_paragraph: bool


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def edu_texts(doc: Doc, spans_key: str = groups.EDUS) -> list[str]:
    """Each EDU on one line, without markup. One that has nothing else is empty."""
    return [one_line(edu.text) for edu in groups.require_group(doc, spans_key, groups.EDU)]


def as_lines(doc: Doc, spans_key: str = groups.EDUS) -> str:
    return "".join(f"{text}\n" for text in edu_texts(doc, spans_key) if text)


def units_and_tree(
    doc: Doc, spans_key: str = groups.EDUS, tree_key: str | None = groups.RELATIONS
) -> tuple[list[Unit], list[Node]]:
    """The EDUs that have a text, and the tree over those. Without a key there are no nodes."""
    texts, words = edu_texts(doc, spans_key), Words(doc)
    opens, turns = line_starts(words), _turns(words)
    units, speaker = [], None
    for edu, text in zip(doc.spans[spans_key], texts, strict=True):
        first, end = words.index([edu.start, edu.end]).tolist()
        if text:
            before = speaker
            speaker = next((turns[i] for i in range(first, end) if i in turns), before)
            named = f"{one_line(speaker)}: {text}" if speaker and speaker != before else text
            units.append(Unit(named, not units or speaker != before or bool(opens[first])))
    nodes = read_tree(doc, tree_key, spans_key) if tree_key else []
    return units, without_edus(nodes, list(map(bool, texts)))


def _turns(words: Words) -> dict[int, str | None]:
    """The speaker of the cue that starts at each of these words."""
    if (cues := words.doc.spans.get(groups.CUES)) is None:
        return {}
    starts = words.index([cue.start for cue in cues]).tolist()
    return dict(zip(starts, cues.attrs.get("speakers", ()), strict=False))
