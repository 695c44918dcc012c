"""What a chunk that starts at some offset stands under: its headings and its context."""

from bisect import bisect_left, bisect_right
from functools import cached_property

import regex

from ..text.corrections import corrections
from ..text.headings import title_in_text
from ..text.marks import TABLE_RULE
from ..titles.titles import Titler, Titles
from .measures import Measure
from .source import Source

SEPARATOR = " > "
_HEADER_SHARE = 0.8
_NEXT_WORD = regex.compile(r"\s{0,200}")


class Labels:
    def __init__(
        self, source: Source, measure: Measure, room: float | None, titler: Titler | None = None
    ) -> None:
        """`room` is the size that a context may have, or None for no contexts."""
        self._source, self._measure, self._room = source, measure, room
        self._titler = titler
        self._header_ends = [end for (_, end), _ in source.units.headers]
        self._contexts: dict[tuple[tuple[str, ...], str], str] = {}
        self._title = source.layout.title
        self._path_starts, self._paths = _paths(source)
        # A site shows the title in a page's front matter as its top heading.
        has_top = any(each.span.level == 1 for each in source.headings)
        if self._title and not has_top and source.text.lstrip().startswith(("---", "+++")):
            self._paths = [tuple(dict.fromkeys([self._title, *path])) for path in self._paths]
        self._title = self._title or title_in_text(source.text, source.headings)

    def _first_word(self, offset: int) -> int:
        return _NEXT_WORD.match(self._source.text, offset).end()

    def headings(self, offset: int) -> tuple[str, ...]:
        return self._paths[bisect_right(self._path_starts, self._first_word(offset))]

    def context(self, offset: int) -> str:
        if self._room is None:
            return ""
        names = dict.fromkeys(filter(None, [self._title, *self.headings(offset)]))
        if self._title and len(names) > 1 and _repeats(*list(names)[:2]):
            del names[self._title]
        if len(names) <= bool(self._title):
            topic = self._source.segment_at(offset)
            names |= dict.fromkeys(filter(None, self._topic_titles[topic : topic + 1]))
        key = tuple(names), self._header_row(offset)
        if key not in self._contexts:
            self._contexts[key] = _shortened(*key, self._measure, self._room)
        return self._contexts[key]

    @cached_property
    def _topic_titles(self) -> list[str]:
        return Titles(self._source.doc, self._source.spans_key).of(
            self._source.segments, self._titler
        )

    def _header_row(self, offset: int) -> str:
        if table := bisect_right(self._header_ends, offset):
            (start, end), table_end = self._source.units.headers[table - 1]
            if offset < table_end:
                rows = self._source.text[start:end].strip().splitlines()
                named = (row.strip() for row in rows if row and not TABLE_RULE.fullmatch(row))
                return regex.sub(" +", " ", "\n".join(named))
        return ""


def _paths(source: Source) -> tuple[list[int], list[tuple[str, ...]]]:
    """Where the titles above the text change, and what they are before and after each change."""
    if corrected := corrections(source.doc):
        titles = [(source.doc[each.token].idx, each.level, each.title) for each in corrected]
    else:  # a run of headings holds from its first on
        runs = [start for start, _ in source.units.heading_runs]
        titles = [
            (runs[bisect_right(runs, span.start_char) - 1], depth, title)
            for span, title, depth in source.headings
        ]
    path: list[str] = []
    paths: dict[int, tuple[str, ...]] = {}
    for start, depth, title in titles:
        path[depth - 1 :] = [title]
        paths[start] = tuple(filter(None, path))
    return list(paths), [(), *paths.values()]


def _repeats(title: str, heading: str) -> bool:
    """Whether a title is its top heading, but for capitals or the name of a site."""
    parts = regex.split(r" [|–—·»-] |: ", title)
    runs = [parts[:i] for i in range(1, len(parts) + 1)] + [parts[i:] for i in range(len(parts))]
    return _letters(heading) in (_letters("".join(run)) for run in runs)


def _letters(text: str) -> str:
    return regex.sub(r"\W", "", text.casefold())


def _shortened(names: tuple[str, ...], header: str, measure: Measure, room: float) -> str:
    """Drops the headings in the middle, then the ends of the names, then of the header.

    A header that takes most of the room first loses its empty cells, and then its upper rows.
    """
    if measure(header) > room * _HEADER_SHARE:
        header = regex.sub(r"\|(?: \|)+", "|", header)
    while measure(header) > room * _HEADER_SHARE and "\n" in header:
        header = header.partition("\n")[2]

    def written(name_width: int, header_width: int) -> str:
        path = SEPARATOR.join(filter(None, (_clipped(name, name_width) for name in names)))
        return "".join(f"{line}\n" for line in (path, _clipped(header, header_width)) if line)

    widest = max(map(len, [*names, header]))
    while (too_long := measure(written(widest, widest)) > room) and len(names) > 2:
        names = (names[0], *names[2:])
    if not too_long:
        return written(widest, widest)
    steps = [(width, widest) for width in range(widest, 0, -1)]
    steps += [(0, width) for width in range(widest, -1, -1)]
    step = bisect_left(steps, True, key=lambda widths: measure(written(*widths)) <= room)
    return written(*steps[step]) if step < len(steps) else ""


def _clipped(text: str, width: int) -> str:
    if len(text) <= width:
        return text
    if text.startswith("|"):  # a table's header ends at a whole cell
        return text[: text.rfind("|", 1, width) + 1]
    ends = (edge.start() for edge in regex.finditer(r"(?w)\b", text[: width + 1]))
    return text[: max((end for end in ends if end <= width), default=0)].rstrip(" ,;:(-")
