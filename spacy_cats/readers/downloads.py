"""A download from the viewer, as a Doc that keeps its corrections.

Its `sections` have the prose, for training. Its `source` has the whole text and the layout
that `read` found. A download with no `source`, or whose prose was edited, is read from the prose.
"""

from collections.abc import Mapping
from itertools import accumulate, pairwise
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from .. import groups
from ..errors import CatsError
from ..text.corrections import CORRECTIONS, Corrected, store_corrections
from ..text.words import Words
from .docs import tokenize

_WORDS_PER_SECOND = 2.5


def is_download(record: Any) -> bool:
    sections = record.get("sections") if isinstance(record, Mapping) else None
    return (
        isinstance(sections, list)
        and "text" not in record
        and all(isinstance(each, Mapping) and "text" in each for each in sections)
    )


def source_of(doc: Doc) -> dict[str, Any]:
    """What the viewer puts into a download, for `read_download`."""
    layout = {
        key: {"ranges": [[s.start_char, s.end_char, s.label_] for s in group], "attrs": group.attrs}
        for key, group in doc.spans.items()
        if key.startswith("cats_") and key != CORRECTIONS
    }
    return {"text": doc.text, "lang": doc.lang_, "layout": layout}


def text_of(record: Mapping[str, Any]) -> str:
    """The prose, from which to tell the language if `record["source"]["lang"]` is missing."""
    return "\n\n".join(str(each["text"]) for each in record["sections"])


def read_download(record: Mapping[str, Any], nlp: Language, name: str = "The download") -> Doc:
    """Pass the result to `nlp`. Its segments, outline and chapters are then the corrected ones."""
    try:
        sections = record["sections"]
        whole = "source" in record and _agrees(record["source"]["text"], sections)
        if whole:
            source, starts = record["source"], [int(each["start_char"]) for each in sections]
        else:
            source, starts = _from_prose(sections)
        words = Words(tokenize(source["text"], nlp))
        for key, group in source["layout"].items():
            _restore(words, key, group)
        _store_sections(words, sections, starts, headings=whole)
    except (LookupError, TypeError, AttributeError, ValueError, OverflowError) as error:
        raise CatsError(
            f"{name} is not as the viewer wrote it ({type(error).__name__}: {error}). Each of "
            'its "sections" needs a "text", and may have a "title", a "level" and a "start".'
        ) from None
    return words.doc


def _agrees(text: str, sections: list[dict[str, Any]]) -> bool:
    """Whether each section's prose is still a part of the text, in its place."""
    bounds = [*(int(each.get("start_char", -1)) for each in sections), len(text)]
    for each, (start, end) in zip(sections, pairwise(bounds), strict=True):
        letters = iter(text[start:end])
        if not 0 <= start <= end or not all(c in letters for c in "".join(each["text"].split())):
            return False
    return True


def _from_prose(sections: list[dict[str, Any]]) -> tuple[dict[str, Any], list[int]]:
    """Each section of a transcript is one cue. The end of the last is estimated."""
    texts = [text + "\n\n" if (text := each["text"].strip()) else "" for each in sections]
    starts = list(accumulate(map(len, texts), initial=0))
    filled = [i for i, text in enumerate(texts) if text]
    layout = {}
    if filled and all("start" in sections[i] for i in filled):
        times = [float(sections[i]["start"]) for i in filled]
        end = times[-1] + len(texts[filled[-1]].split()) / _WORDS_PER_SECOND
        layout[groups.CUES] = {
            "ranges": [[starts[i], starts[i + 1], groups.CUE] for i in filled],
            "attrs": {"starts": times, "ends": [*times[1:], end], "speakers": [None] * len(times)},
        }
    return {"text": "".join(texts).rstrip(), "layout": layout}, starts[:-1]


def _restore(words: Words, key: str, group: dict[str, Any]) -> None:
    spans = []
    for start, end, label in group["ranges"]:
        first = words.end_chars.searchsorted(start, "right")
        last = words.start_chars.searchsorted(end) - 1
        spans.append(Span(words.doc, words.tokens[first], words.tokens[last] + 1, label))
    words.doc.spans[key] = SpanGroup(words.doc, name=key, spans=spans, attrs=dict(group["attrs"]))


def _store_sections(
    words: Words, sections: list[dict[str, Any]], starts: list[int], *, headings: bool
) -> None:
    found: list[Corrected] = []
    above: list[int] = []  # the levels that are open. A skipped one is closed up
    bare = False
    for each, first in zip(sections, words.start_chars.searchsorted(starts).tolist(), strict=True):
        if first == len(words):
            break
        token = int(words.tokens[first]) if first and found else 0
        level = int(each.get("level") or 1)
        if found and found[-1].token == token:  # of two titles in one place, the first is above
            level = max(level, above[-1] + 1)
        above = [*(other for other in above if other < level), level]
        title = " ".join((each.get("title") or "").split())
        is_heading = headings and bool(each.get("heading"))
        found.append(Corrected(token, len(above), title, is_heading, not bare))
        bare = bool(each.get("bare")) if headings else not each["text"].strip()
    store_corrections(words.doc, found)
