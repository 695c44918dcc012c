"""Every way in which the page's controls can cut a Doc, worked out beforehand."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from spacy.tokens import Doc

from .. import groups
from ..outlines.sections import Outliner, Section, walk
from ..text.corrections import corrections
from ..titles.titles import Titler
from ..topics.cuts import CutSettings

_THRESHOLDS = [step / 100 for step in range(101)]

# A cut's token, and the level and title of each section that opens there.
Cut = tuple[int, tuple[tuple[int, str], ...]]


class Views:
    """Cuts are numbered, and so are lists of them, because most thresholds share most.

    A transcript shows its chapters, and any other text all its segments.
    """

    def __init__(self, doc: Doc, outliner: Outliner) -> None:
        self._doc, self._outliner, self._cutter = doc, outliner, outliner.cutter
        self._timed, self._corrected = outliner.cues.timed, corrections(doc)
        self._level = {"level": 1} if self._cutter.finder else {}
        self._tokens = {token.idx: token.i for token in doc}
        self._opener = {
            i: h.span.start for h in outliner.headings for i in range(h.span.start, h.span.end)
        }
        self._usual = self._snapped(
            self._cutter.starts(threshold=self._cutter.settings.threshold, level=2)
        )
        self._known: dict[tuple[tuple[int, ...], ...], int] = {}
        self.cuts: dict[Cut, int] = {}
        self.lists: list[list[int]] = []

    def positions(self) -> list[dict[str, Any]]:
        """What each position of the slider shows."""
        views = []
        for threshold in _THRESHOLDS:
            main = self._cutter.starts(threshold=threshold, level=1)
            every = main if self._timed else self._cutter.starts(threshold=threshold)
            views.append(
                self._view(self._list(main, every), {"threshold": threshold} | self._level)
            )
        return views

    def own(self, titler: Titler | None) -> dict[str, Any]:
        """The Doc's own sections, with the setting that gives them, if one does."""
        if self._corrected:
            return self._view(self._add(self._titled(self._outliner.own(titler), None)), None)
        settings, (main, every) = self._cutter.settings, self._cutter.own()
        if self._timed or not self._cutter.finder:
            every = main if self._timed else sorted({0, *(s.start for s in self._doc._.segments)})
        shown = main if self._level else every
        tries: list[dict[str, Any]] = [
            {"n_segments": settings.n_segments}
            if settings.n_segments
            else {"threshold": settings.threshold},
            {"threshold": settings.threshold, "level": 1},
            *({"threshold": threshold} for threshold in _THRESHOLDS),
            {"n_segments": len(shown)},
        ]
        found = (each | self._level for each in tries)
        setting = next((each for each in found if self._cutter.starts(**each) == shown), None)
        return self._view(self._list(main, every, titler), setting)

    def _view(self, number: int, setting: dict[str, Any] | None) -> dict[str, Any]:
        if setting is None:
            return {"list": number, "threshold": None, "code": "doc._.segments"}
        defaults = asdict(CutSettings())
        kept = {
            name: value
            for name, value in asdict(self._cutter.settings).items()
            if name not in ("threshold", "n_segments") and value != defaults[name]
        }
        arguments = ", ".join(f"{name}={value}" for name, value in (setting | kept).items())
        code = f"spacy_cats.resegment(doc, {arguments})"
        return {"list": number, "threshold": setting.get("threshold"), "code": code}

    def _list(self, main: list[int], every: list[int], titler: Titler | None = None) -> int:
        if (key := (tuple(main), tuple(every))) not in self._known:
            if self._cutter.finder:
                cuts = self._titled(self._outliner.sections(main, every, titler), None)
            else:
                sections = self._outliner.sections(sorted({*main} & {*every}), every, titler)
                cuts = self._titled(sections, self._snapped(every), titler)
            self._known[key] = self._add(cuts)
        return self._known[key]

    def _add(self, cuts: list[Cut]) -> int:
        self.lists.append([self.cuts.setdefault(cut, len(self.cuts)) for cut in cuts])
        return len(self.lists) - 1

    def _snapped(self, tokens: Iterable[int]) -> set[int]:
        return {self._opener.get(token, token) for token in tokens}

    def _titled(
        self, sections: list[Section], every: set[int] | None, titler: Titler | None = None
    ) -> list[Cut]:
        """The outline or, given `every` cut, also those that it finds too small to list."""
        opening = self._opening(sections, every)
        starts = sorted({0, *opening, *(every or ())}) if len(self._doc) else []
        spans = groups.partition(self._doc, starts, groups.SEGMENT)
        titles = iter(
            self._outliner.titles.of([s for s in spans if s.start not in opening], titler)
        )
        cuts: list[Cut] = []
        level = 1
        for start in starts:
            if here := opening.get(start):
                level = here[-1].level + here[-1].stated
                cuts.append((start, tuple((each.level, each.title) for each in here)))
            else:  # the outline starts after nothing but front matter
                title = next(titles)
                cuts.append((start, ((level, title if start else "Front matter"),)))
        return cuts

    def _opening(self, sections: list[Section], every: set[int] | None) -> dict[int, list[Section]]:
        """The sections at each token. A heading that is never a cut shows with the one before."""
        headings, opening = iter(self._outliner.headings), defaultdict(list)
        token, last_start, heading_shown = 0, -1, True
        for section in walk(sections):
            if section.stated:
                token = next(h.span for h in headings if h.span.end_char > section.start_char).start
                heading_shown = token in (every or ()) or (
                    heading_shown and token not in self._usual
                )
                if token == 1 and self._doc[0].is_space:
                    token = 0
            elif section.start_char != last_start:
                token = self._tokens[section.start_char]
            last_start = section.start_char
            if (
                every is None
                or token in every
                or token in opening
                or (section.stated and heading_shown)
            ):
                opening[token].append(section)
        return opening
