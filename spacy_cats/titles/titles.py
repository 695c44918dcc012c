"""Titles for any parts of a Doc."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from spacy.tokens import Doc, Span

from .. import groups
from ..errors import CatsError
from ..text.corrections import corrections
from ..text.words import Words
from .forms import LINKS, stem
from .keywords import Keywords
from .model import english
from .wording import Phrases

Titler = Callable[[str], str | None]  # None keeps the offline title
Gist = frozenset[str]  # a title's stems


class Titles:
    """Reads a Doc once, and then titles any number of lists of its spans."""

    def __init__(self, doc: Doc, spans_key: str = groups.SEGMENTS) -> None:
        self.words = Words(doc)
        self.headings = self.words.layout.headings(spans_key)
        self._sentences = groups.scored_sentences(doc, spans_key)
        self._stated = {int(self.words.index(h.span.start)): h.title for h in self.headings}
        for each in reversed(corrections(doc)):
            if each.title:
                self._stated[int(self.words.index(each.token))] = each.title

    def of(
        self, spans: Sequence[Span], titler: Titler | None = None, *, keep_headings: bool = True
    ) -> list[str]:
        """A title for each of these spans, which are shown together. "" if it has no words.

        A span that starts with a heading keeps it. The others get different titles, if they can.
        Spans may come level by level, and then no title depends on a later level.
        """
        if titler is not None and not callable(titler):
            raise CatsError(
                f"titler is {titler!r:.60}, but must be a function of a section's text."
            )
        places = self.words.index([(span.start, span.end) for span in spans]).tolist()
        found = [self._stated.get(start, "") if keep_headings else "" for start, _ in places]
        todo = {
            i: (start, end) for i, (start, end) in enumerate(places) if start < end and not found[i]
        }
        for i in list(todo) if titler else ():
            if titler and (title := _ask(titler, spans[i])) is not None:
                found[i] = title
                del todo[i]
        if todo and self._phrases:
            self._phrases.prepare(list(todo.values()))
        taken = {_gist(title) for title in [*self._stated.values(), *found]}
        levels = [i for i in range(1, len(places)) if places[i][0] < places[i - 1][1]]
        for low, high in pairwise([0, *levels, len(places)]):
            level = {i - low: todo[i] for i in range(low, high) if i in todo}
            found[low:high] = self._filled(found[low:high], level, taken)
        return found

    def _filled(
        self, titles: list[str], todo: dict[int, tuple[int, int]], taken: set[Gist]
    ) -> list[str]:
        """The surest has first pick, and picks again if a neighbour found only its like."""
        order = list(todo)
        if order and (phrases := self._phrases):
            order.sort(key=lambda i: -phrases.confidence(*todo[i]))
        for i in order * 2:
            beside = titles[max(i - 1, 0) : i] + titles[i + 1 : i + 2]
            neighbours = [_gist(title) for title in beside if title]
            if not titles[i] or _is_near(_gist(titles[i]), neighbours):
                title = self._freshest(*todo[i], taken, neighbours)
                if not titles[i] or not (
                    _gist(title) in taken or _is_near(_gist(title), neighbours)
                ):
                    titles[i] = title
                    taken.add(_gist(title))
        return titles

    def _freshest(self, start: int, end: int, taken: set[Gist], neighbours: list[Gist]) -> str:
        """The best that is new and no near repeat of a neighbour, or else the best that is new."""
        first = new = ""
        for source in self._sources():
            for title in filter(None, source.titles(start, end)):
                first, gist = first or title, _gist(title)
                if gist not in taken:
                    if not _is_near(gist, neighbours):
                        return _capitalised(title)
                    new = new or title
            if new:
                return _capitalised(new)
        return first and _capitalised(first)

    def _sources(self) -> Iterator[Phrases | Keywords]:
        if self._phrases:
            yield self._phrases
        yield self._keywords

    @cached_property
    def _phrases(self) -> Phrases | None:
        if self.words.doc.lang_ != "en":
            return None
        sentences = self.words.ranges(self._sentences)[:, 0]
        return Phrases(english(), self.words, self.words.layout.text, sentences)

    @cached_property
    def _keywords(self) -> Keywords:
        return Keywords(self.words, self.words.layout.text)


@lru_cache(maxsize=4096)
def _gist(title: str) -> Gist:
    return frozenset(stem(word) for word in re.findall(r"\w+", title.lower()) if word not in LINKS)


def _is_near(gist: Gist, others: list[Gist]) -> bool:
    return any(gist <= each or 2 * len(gist & each) >= len(gist | each) for each in others)


def _capitalised(title: str) -> str:
    """Names such as iPhone and os.path keep their small letter."""
    first = title.split()[0].partition("-")[0].rstrip(",").replace("'", "").replace("’", "")
    return title[0].title() + title[1:] if first.isalpha() and first.islower() else title


def _ask(titler: Titler, span: Span) -> str | None:
    text = span.text.strip()
    where = f"the section at characters {span.start_char} to {span.end_char} ({text[:40]!r}…)"
    try:
        title = titler(text)
    except Exception as error:
        raise CatsError(f"titler failed on {where}: {type(error).__name__}: {error}") from error
    if title is None:
        return None
    if not isinstance(title, str):
        raise CatsError(f"titler returned {title!r:.60} for {where}. It must return a string.")
    return " ".join(title.split())
