"""The span groups that hold every result, and the structure a file states."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example

from .errors import CatsError

SEGMENTS, EDUS, CONNECTIVES = "segments", "edus", "connectives"
SEGMENT, EDU, CONN, SENTENCE = "SEGMENT", "EDU", "CONN", "SENTENCE"
# A discourse tree, laid out as trees/tree.py says. Its spans are labelled with their relations.
RELATIONS, RELATION = "relations", "RELATION"

# Written by `read`. Spans are in order, do not overlap and start on a word. Its attrs may hold the
# document's "title", the text of its "headings", and whether those are "complete".
STRUCTURE = "cats_structure"
HEADINGS = ("H1", "H2", "H3", "H4", "H5", "H6")
CODE, TABLE = "CODE", "TABLE"
ITEMS, TABLE_HEADERS = "cats_items", "cats_table_headers"
PAGES, PAGE = "cats_pages", "PAGE"  # its attrs have the "numbers"
# One span a cue. Its attrs are the lists "starts", "ends" and "speakers".
CUES, CUE = "cats_cues", "CUE"

_PIPE_TO_ADD = {
    SEGMENT: 'nlp.add_pipe("text_segmenter")',
    EDU: 'nlp.add_pipe("edu_segmenter")',
    CONN: 'nlp.add_pipe("edu_segmenter", name="connectives", config={"task": "connectives"})',
    RELATION: 'nlp.add_pipe("discourse_parser")',
}


class Part(NamedTuple):
    """A span as plain data, which keeps no Doc alive."""

    start: int
    end: int
    start_char: int
    end_char: int
    label: str

    @classmethod
    def of(cls, span: Span) -> "Part":
        return cls(span.start, span.end, span.start_char, span.end_char, span.label_)

    @property
    def level(self) -> int:
        """That of a stated heading, or 0."""
        return HEADINGS.index(self.label) + 1 if self.label in HEADINGS else 0

    def overlaps(self, other: "Part") -> bool:
        return self.start < other.end and other.start < self.end


def parts(doc: Doc, key: str) -> list[Part]:
    return list(map(Part.of, doc.spans.get(key, ())))


def attrs(doc: Doc, key: str) -> dict:
    return doc.spans[key].attrs if key in doc.spans else {}


def require_group(doc: Doc, key: str, label: str) -> SpanGroup:
    """Return a group, or name the pipe that would have written it."""
    if key not in doc.spans:
        raise CatsError(
            f"This Doc has no span group {key!r}. Add its pipe with "
            f"{_PIPE_TO_ADD[label]} and run the text through the pipeline. A pipe "
            "with its own spans_key writes to doc.spans[spans_key] instead."
        )
    return doc.spans[key]


def gold_group(example: Example, spans_key: str, task: str) -> SpanGroup | None:
    """The reference's spans, under the pipe's key or the one that `convert` writes."""
    spans = example.reference.spans
    return spans.get(spans_key, spans.get(task))


def sentences_key(spans_key: str) -> str:
    return f"{spans_key}_sentences"


def scored_sentences(doc: Doc, spans_key: str = SEGMENTS) -> SpanGroup:
    """The topic pipe's sentences.

    Their attrs hold "scores", one a sentence, "coherence", and "settings", with
    which the pipe cut. A score of exactly 1 or 0 is not the model's: the text's
    structure demands or forbids a cut there.

    "main_scores" are the scores for starting a main section, and "headings" the indices
    of the sentences found to be headings. Either may be missing or None: a model without
    levels makes every section a main one.
    """
    group = require_group(doc, sentences_key(spans_key), SEGMENT)
    if len(group.attrs.get("scores", ())) != len(group):
        raise CatsError(
            "This Doc has lost its boundary scores, which Doc.from_docs and JSON do "
            "not keep. Store Docs in a DocBin, or run text_segmenter on it again."
        )
    return group


def partition(doc: Doc, starts: Iterable[int], label: str) -> list[Span]:
    """Spans that run from each start token to the next, the last to the end."""
    bounds = [*map(int, starts), len(doc)]
    label_id = doc.vocab.strings.add(label)
    return [Span(doc, start, end, label_id) for start, end in pairwise(bounds)]


def starts_labelled(doc: Doc, label: str) -> set[int]:
    """Start tokens in the groups with this label, under whatever key."""
    return {
        span.start
        for group in doc.spans.values()
        if len(group) and group[0].label_ == label
        for span in group
    }


def coherence_key(pipe_name: str) -> str:
    return f"{pipe_name}_coherence"


def coherence_keys(pipe_name: str) -> list[str]:
    """Where a pipe sums its coherence loss, the pairs that the true snippet won, and all pairs."""
    return [coherence_key(pipe_name) + suffix for suffix in ("", "_wins", "_pairs")]
