"""Labels for the phrase tagger, from a parser's trees.

A phrase is a noun with the words that describe it, or two of those joined by a preposition or by
"and", or an -ing verb with its object. It never starts with a determiner or inside a name.
"""

import numpy as np
from spacy.tokens import Doc, Token

from spacy_cats.titles.networks import END, LINK, NAME, START

NOUNS = ("NOUN", "PROPN")
JOINS = {"of", "in", "for", "on", "with", "to", "from", "about", "against", "vs", "vs.", "versus"}
VAGUE = set(
    """above additional bunch certain couple different entire few following former kind kinds latter
    least less little lot lots many more most much next other own particular previous same several
    similar sort sorts such various very whole""".split()
)


def describes(token: Token) -> bool:
    if token.lower_ in VAGUE or token.pos_ == "NUM" and token.is_alpha:
        return False
    is_hyphenated = token.i > 0 and "-" in (token.text, token.nbor(-1).text)
    return (
        token.pos_ in (*NOUNS, "ADJ", "VERB", "NUM", "CCONJ")
        or token.tag_ == "POS"
        or (token.pos_ == "ADV" and not token.is_stop)
        or (is_hyphenated and not token.nbor(-1).whitespace_)
    )


def labels(doc: Doc) -> np.ndarray:
    """Shape (tokens, 4), in the order of the tagger's outputs."""
    found = np.zeros((len(doc), 4), dtype=np.float32)
    for head in doc:
        if head.pos_ not in NOUNS or head.lower_ in VAGUE:
            continue
        found[head.i, NAME] = head.pos_ == "PROPN"
        if head.dep_ in ("compound", "nmod", "amod", "npadvmod") and head.head.i > head.i:
            ends_name = head.pos_ == "PROPN" and head.nbor().pos_ == "NOUN"
            found[head.i, END] = ends_name
            continue
        first, last = head.i, head.i
        while first > head.left_edge.i and describes(doc[first - 1]):
            first -= 1
        if any(t.i == last + 1 and t.dep_ == "nummod" and not t.is_alpha for t in head.rights):
            last += 1
        found[first:last, LINK] = found[last, END] = 1
        for i in {head.i, first, *(child.left_edge.i for child in head.lefts)}:
            is_inside = i > first and (
                doc[i - 1].text == "-"
                or doc[i - 1].pos_ == doc[i].pos_ == "PROPN"
                or doc[i - 1].pos_ == "CCONJ"
            )
            if i >= first and not is_inside and doc[i].pos_ in (*NOUNS, "ADJ", "VERB", "ADV"):
                found[i, START] = 1
        join(found, head, first)
    return found


def join(found: np.ndarray, head: Token, first: int) -> None:
    """Links the phrase that starts at `first` to what governs it, if that stands just before."""
    doc, parent = head.doc, head.head
    before = first - 1 - (first > 1 and doc[first - 1].lower_ in ("the", "a", "an"))
    if head.dep_ == "dobj" and parent.i == before and parent.tag_ == "VBG":
        if not parent.is_stop and not any(child.dep_ == "aux" for child in parent.children):
            found[before, START] = found[before:first, LINK] = 1
    elif head.dep_ == "pobj" and parent.i == before and parent.lower_ in JOINS:
        if parent.head.i == before - 1 and found[before - 1, END]:
            found[before - 1 : first, LINK] = 1
    elif head.dep_ == "conj" and parent.i == first - 2 and doc[first - 1].lower_ in ("and", "&"):
        found[parent.i : first, LINK] = found[parent.i, END]
