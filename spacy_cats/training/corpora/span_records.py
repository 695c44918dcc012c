"""JSONL that marks spans: Prodigy's `text` and `spans`, and what `spacy-cats segment` writes."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ... import groups
from ...edus.schemes import SCHEMES
from ...errors import CatsError
from ...text.words import Words
from ...trees.tree import Node, store_tree
from .corpus_file import CorpusFile
from .topics.json_formats import plain_article

Ranges = dict[str, list[tuple[int, int]]]  # for each task, its spans' first and end characters

_TASKS = {
    **dict.fromkeys(["segment", "section", "topic"], groups.SEGMENTS),
    "edu": groups.EDUS,
    **dict.fromkeys(["conn", "connective"], groups.CONNECTIVES),
}
_SHAPE = (
    '"text" and "spans" that have "start", "end" and the "label" SEGMENT, EDU or CONN, '
    "or a line that `spacy-cats segment` wrote"
)


def marks_spans(file: CorpusFile) -> bool:
    """Whether a JSONL file has more to give than the topic readers take from it."""

    def has(keys: str) -> bool:
        return bool(re.search(rf'"({keys})"\s*:', file.text))

    return has("edus|connectives") or (has("spans") and not has("segments|sections"))


def read_span_records(file: CorpusFile, nlp: Language) -> Iterator[Doc]:
    records = []
    for number, line in file.lines():
        if not line.strip():
            continue
        record = file.json(line, number)
        with file.expecting(_SHAPE, f"line {number}"):
            if record.get("answer", "accept") != "accept":
                file.skipped["rejected or ignored by the annotator"] += 1
                continue
            is_ours = any(task in record for task in _TASKS.values())
            text, ranges = _ours(record) if is_ours else _prodigy(record)
            if not isinstance(text, str):
                raise TypeError("the text is no string")
            if not all(0 <= a < b <= len(text) for spans in ranges.values() for a, b in spans):
                raise ValueError(f"a span is empty, or outside the {len(text)} characters")
            tree = _tree(record) if is_ours else None
        records.append((str(record.get("id", f"{file.path.name}:{number}")), text, tree, ranges))
    # Where some texts have connectives marked, one with no mark has none.
    defaults: Ranges = {t: [] for *_, ranges in records for t in ranges if t == groups.CONNECTIVES}
    for name, text, tree, ranges in records:
        if text.strip() and (defaults or ranges):
            doc = _to_doc(nlp, name, text, defaults | ranges)
            try:
                if tree is not None:
                    store_tree(doc, tree)
            except CatsError as cause:
                file.broken.append(f"{name} in {file.path} gives its EDUs but no tree: {cause}")
            yield doc
        else:
            file.skipped["no spans" if text.strip() else "empty"] += 1


def _tree(record: dict[str, Any]) -> list[Node] | None:
    if groups.RELATIONS not in record or groups.EDUS not in record:
        return None
    return [
        Node(int(r["start"]), int(r["split"]), int(r["end"]), str(r["nuclearity"]), str(r["label"]))
        for r in record[groups.RELATIONS]
    ]


def _prodigy(record: dict[str, Any]) -> tuple[str, Ranges]:
    ranges: Ranges = {}
    for span in record.get("spans") or ():
        if (task := _TASKS.get(span["label"].lower().removesuffix("s"))) is None:
            raise ValueError(f"the label is {span['label']!r}")
        ranges.setdefault(task, []).append((int(span["start"]), int(span["end"])))
    return record["text"], ranges


def _ours(record: dict[str, Any]) -> tuple[str, Ranges]:
    """Segments and EDUs are placed by their texts, so that a cut can be moved by editing those."""
    parts = {  # our objects hold the space after them, and a plain string needs one
        task: [f"{each} " if isinstance(each, str) else each["text"] for each in record[task]]
        for task in (groups.EDUS, groups.SEGMENTS)
        if task in record
    }
    text = "".join(next(iter(parts.values()))) if parts else record["text"]
    positions = [found.start() for found in re.finditer(r"\S", text)] + [len(text)]
    ranges: Ranges = {}
    for task, texts in parts.items():
        squeezed = ["".join(each.split()) for each in texts]
        if "".join(squeezed) != "".join(text.split()):
            raise ValueError("the segments and the EDUs do not spell the same text")
        bounds = [positions[i] for i in accumulate(map(len, filter(None, squeezed)), initial=0)]
        ranges[task] = list(pairwise(bounds))
    if groups.CONNECTIVES in record:
        spans = record[groups.CONNECTIVES]
        ranges[groups.CONNECTIVES] = [(span["start_char"], span["end_char"]) for span in spans]
        for span in spans:
            if text[span["start_char"] : span["end_char"]] != span["text"]:
                raise ValueError(f"{span['text']!r} does not stand at {span['start_char']}")
    return text, ranges


def _to_doc(nlp: Language, name: str, text: str, ranges: Ranges) -> Doc:
    """Topics are spaced as in any topic corpus, so other spans are placed by their letters."""
    if groups.SEGMENTS in ranges:
        bounds = sorted({0, *(start for start, _ in ranges[groups.SEGMENTS]), len(text)})
        segments = [text[start:end] for start, end in pairwise(bounds)]
        doc = plain_article(name, {"segments": segments}).to_doc(nlp)
        assert doc is not None
    else:
        doc = nlp.tokenizer(text)
        doc.user_data["id"] = name
    words, n_before = Words(doc), np.cumsum([0, *(not char.isspace() for char in text)])
    for task in [task for task in SCHEMES if task in ranges]:
        letters = n_before[np.array(ranges[task], dtype=int).reshape(-1, 2)]
        starts, ends = letters[letters[:, 0] < letters[:, 1]].T
        spans = zip(words.containing(starts), words.containing(ends - 1) + 1, strict=True)
        doc.spans[task] = SCHEMES[task].spans(words, SCHEMES[task].encode(len(words), spans))
    return doc
