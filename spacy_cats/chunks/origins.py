"""When a stretch of a Doc was said and by whom, or which pages it is on."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import Any

from spacy.tokens import Doc, Span

from .. import groups
from ..text import layout


class _Spans:
    """Spans that are in order and do not overlap."""

    def __init__(self, spans: Iterable[Span]) -> None:
        ranges = [(span.start_char, span.end_char) for span in spans]
        self._starts, self._ends = [start for start, _ in ranges], [end for _, end in ranges]

    def touching(self, start: int, end: int) -> slice:
        return slice(bisect_right(self._ends, start), bisect_left(self._starts, end))


class Origins:
    def __init__(self, doc: Doc) -> None:
        pages, cues = layout.pages(doc), doc.spans.get(groups.CUES)
        self._pages, self._numbers = _Spans(p.span for p in pages), [p.number for p in pages]
        self._cues, self._said = _Spans(cues or ()), cues.attrs if cues else {}

    def of(self, start: int, end: int) -> dict[str, Any]:
        """The fields of the chunk that has these characters."""
        cues = self._cues.touching(start, end)
        return {
            "start": min(self._said.get("starts", ())[cues], default=None),
            "end": max(self._said.get("ends", ())[cues], default=None),
            "speakers": list(dict.fromkeys(filter(None, self._said.get("speakers", ())[cues]))),
            "pages": self._numbers[self._pages.touching(start, end)],
        }
