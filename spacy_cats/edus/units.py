"""From each word's probabilities to spans that keep to the text's layout."""

import numpy as np
from spacy.tokens import Span

from .. import groups
from ..text.lines import line_starts
from ..text.words import Passages
from .schemes import Scheme


def find_spans(
    passages: Passages, probabilities: np.ndarray, scheme: Scheme, *, threshold: float, lines: bool
) -> list[Span]:
    """With `lines`, a line that is not merely wrapped ends a span."""
    words, ranges = passages
    blocks = words.doc.spans.get(groups.STRUCTURE, ())
    edges = {edge for block in blocks for edge in (block.start, block.end)}
    breaks = words.mask(edges | groups.starts_labelled(words.doc, groups.SEGMENT))
    breaks |= words.line_ends > 1
    if lines:
        breaks |= line_starts(words)
    breaks[[start for start, _ in ranges]] = True
    return scheme.spans(words, scheme.decode(probabilities, threshold, breaks))
