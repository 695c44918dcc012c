"""Titles for any parts of a Doc."""

from collections.abc import Callable, Sequence

from spacy.tokens import Doc, Span

from ...core import groups
from ...core.errors import CatsError
from .headings import headings
from .keywords import keywords, terms

Titler = Callable[[str], str]


class Titles:
    """Reads a Doc once, and then titles any number of lists of its spans."""

    def __init__(self, doc: Doc, spans_key: str = groups.SEGMENTS) -> None:
        self._headings = {each.span.start: each.title for each in headings(doc, spans_key)}

    def of(
        self, spans: Sequence[Span], titler: Titler | None = None, *, keep_headings: bool = True
    ) -> list[str]:
        """A title for each of these spans, which are shown together. "" if it has no words.

        A span that starts with a heading keeps it.
        """
        found = []
        for span, words in zip(spans, keywords([terms(span) for span in spans], 3), strict=True):
            first = next((token.i for token in span if not token.is_space), span.start)
            own = self._headings.get(first) or self._headings.get(span.start)
            if own and keep_headings:
                found.append(own)
            else:
                found.append(_ask(titler, span) if titler else ", ".join(words).capitalize())
        return found


def _ask(titler: Titler, span: Span) -> str:
    text = span.text.strip()
    where = f"the section at characters {span.start_char} to {span.end_char} ({text[:40]!r}…)"
    try:
        title = titler(text)
    except Exception as error:
        raise CatsError(f"titler failed on {where}: {type(error).__name__}: {error}") from error
    if not isinstance(title, str):
        raise CatsError(f"titler returned {title!r:.60} for {where}. It must return a string.")
    return " ".join(title.split())
