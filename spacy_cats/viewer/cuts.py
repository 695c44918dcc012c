"""Every way in which the page's controls can cut a Doc, worked out beforehand."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from spacy.tokens import Doc, Span

from .. import groups
from ..outlines.sections import Outliner, Section, walk
from ..topics.cuts import CutSettings
from ..topics.segments import resegment

_THRESHOLDS = [step / 100 for step in range(101)]

# A cut's sentence, and the level and title of each section that opens there.
Cut = tuple[int, tuple[tuple[int, str], ...]]


class Cutter:
    """Cuts are numbered, and so are lists of them, because most thresholds share most."""

    def __init__(self, doc: Doc, starts: list[int], outliner: Outliner) -> None:
        self._doc, self._starts, self._outliner = doc, starts, outliner
        self._offsets = [doc[token].idx for token in starts]
        self._settings = CutSettings(**groups.scored_sentences(doc).attrs.get("settings", {}))
        self._known: dict[tuple[tuple[int, ...], ...], int] = {}
        self.cuts: dict[Cut, int] = {}
        self.lists: list[list[int]] = []

    def positions(self) -> list[dict[str, Any]]:
        """What each position of the slider shows."""
        positions = []
        for threshold in _THRESHOLDS:
            every = _starts(resegment(self._doc, threshold=threshold))
            main = _starts(resegment(self._doc, threshold=threshold, level=1))
            positions.append(self._view(main, every, {"threshold": threshold}))
        return positions

    def own(self) -> dict[str, Any]:
        """The Doc's own segments, with the setting that gives them, if one does."""
        doc, settings = self._doc, self._settings
        every = _starts(doc.spans[groups.SEGMENTS])
        tries: list[dict[str, Any]] = [
            {"n_segments": settings.n_segments}
            if settings.n_segments
            else {"threshold": settings.threshold},
            {"threshold": settings.threshold, "level": 1},
            *({"threshold": threshold} for threshold in _THRESHOLDS),
            {"n_segments": len(every)},
        ]
        setting = next((each for each in tries if _starts(resegment(doc, **each)) == every), None)
        return self._view(tuple(self._outliner.cutter.own()[0]), every, setting)

    def _view(
        self, main: tuple[int, ...], every: tuple[int, ...], setting: dict[str, Any] | None
    ) -> dict[str, Any]:
        if (main, every) not in self._known:
            self._known[main, every] = len(self.lists)
            cuts = self._titled(sorted({*main} & {*every}), every) if self._starts else []
            self.lists.append([self.cuts.setdefault(cut, len(self.cuts)) for cut in cuts])
        return {
            "list": self._known[main, every],
            "threshold": (setting or {}).get("threshold"),
            "code": self._code(setting) if setting else "doc._.segments",
        }

    def _code(self, setting: dict[str, Any]) -> str:
        defaults = asdict(CutSettings())
        kept = {
            name: value
            for name, value in asdict(self._settings).items()
            if name not in ("threshold", "n_segments") and value != defaults[name]
        }
        arguments = ", ".join(f"{name}={value}" for name, value in (setting | kept).items())
        return f"spacy_cats.resegment(doc, {arguments})"

    def _titled(self, main: list[int], every: tuple[int, ...]) -> list[Cut]:
        """The outline at exactly these cuts, so also at those that it finds too small to list."""
        doc, opening = self._doc, self._outline(main, every)
        spans = groups.partition(doc, every, groups.SEGMENT)
        places = [self._sentence(span.start_char) for span in spans]
        minor = [span for span, place in zip(spans, places, strict=True) if place not in opening]
        titles = iter(self._outliner.titles.of(minor))
        cuts: list[Cut] = []
        level = 1
        for place in places:
            if sections := opening.get(place):
                level = sections[-1].level + sections[-1].stated
                cuts.append((place, tuple((each.level, each.title) for each in sections)))
            else:  # the outline starts after nothing but front matter
                title = next(titles)
                cuts.append((place, ((level, title if place else "Front matter"),)))
        return cuts

    def _outline(self, main: list[int], every: tuple[int, ...]) -> dict[int, list[Section]]:
        """The sections that open at each sentence. A run of headings opens at its first."""
        headings, cuts = iter(self._outliner.headings), set(every)
        opening = defaultdict(list)
        place, last_start, last_heading = 0, -1, -2
        for section in walk(self._outliner.sections(main, every)):
            if section.stated:
                here = self._sentence(next(headings).span.start_char)
                if here != last_heading + 1 or self._starts[here] in cuts:
                    place = here
                last_heading = here
            elif section.start_char != last_start:
                place = self._sentence(section.start_char)
            last_start = section.start_char
            opening[place].append(section)
        return opening

    def _sentence(self, offset: int) -> int:
        return bisect_right(self._offsets, offset) - 1


def _starts(spans: Iterable[Span]) -> tuple[int, ...]:
    return tuple(sorted({0, *(span.start for span in spans)}))
