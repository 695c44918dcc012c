"""What the page says of a Doc's discourse units and their tree."""

from html import escape

import numpy as np
from spacy.tokens import Doc

from .. import groups
from ..trees.labels import DESCRIPTIONS
from ..trees.tree import dependencies, read_tree


def heads(doc: Doc) -> list[tuple[int, int, int | None, str, bool, bool]]:
    """For each EDU: its characters, its head and relation, whether that is multinuclear, and
    whether it reaches into another sentence."""
    if groups.RELATIONS not in doc.spans:
        return []
    edus = list(doc.spans[groups.EDUS])
    starts = [sentence.start for sentence in groups.scored_sentences(doc)]
    held = np.searchsorted(starts, [edu.start for edu in edus], "right").tolist()
    found = dependencies(read_tree(doc), len(edus)) if edus else []
    return [
        (edu.start_char, edu.end_char, head, label, multinuclear, held[head or 0] != here)
        for edu, here, (head, label, multinuclear) in zip(edus, held, found, strict=True)
    ]


def legend() -> str:
    return "".join(
        f"<dt>{escape(label)}</dt><dd>{escape(words)}</dd>" for label, words in DESCRIPTIONS.items()
    )
