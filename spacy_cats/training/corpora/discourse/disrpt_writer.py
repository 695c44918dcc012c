"""Puts labels into a DISRPT file, and changes nothing else in it."""

import re
from collections.abc import Iterable, Mapping

from spacy.tokens import Span

from ....edus.schemes import OUTSIDE, SCHEMES
from .disrpt import LABELS, SPELLINGS, Document, Treebank


def line_labels(document: Document, spans: Iterable[Span], task: str) -> dict[int, int]:
    """The label for each of the document's lines, by line number."""
    labels = SCHEMES[task].encode(len(document.rows), ((span.start, span.end) for span in spans))
    return {row.line: label for row, label in zip(document.rows, labels.tolist(), strict=True)}


def spelling_year(treebank: Treebank) -> int | None:
    return max((year for _, year in treebank.spellings), default=None)


def relabel(text: str, labels: Mapping[int, int], task: str, year: int) -> str:
    parts = re.split(r"(\r\n|\r|\n)", text)  # lines, with their ends between them
    spellings = SPELLINGS[task][2025 if year >= 2025 else 2019]
    for number, label in labels.items():
        line = parts[2 * (number - 1)]
        row, _, last = line.rstrip().rpartition("\t")
        fields = [] if last == "_" else last.split("|")
        old = [i for i, name in enumerate(fields) if LABELS.get(name, [None])[0] == task]
        kept = [name for i, name in enumerate(fields) if i not in old]
        if label != OUTSIDE or spellings[OUTSIDE]:
            kept.insert(old[0] if old else len(kept), spellings[label])
        parts[2 * (number - 1)] = f"{row}\t{'|'.join(kept) or '_'}{line[len(line.rstrip()) :]}"
    return "".join(parts)
