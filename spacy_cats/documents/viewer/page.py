"""One self-contained HTML page that shows a Doc's structure."""

from collections.abc import Iterator
from html import escape
from importlib import resources
from itertools import pairwise
from string import Template

from spacy.tokens import Doc, Span

from ...core import groups
from ..outline.keywords import keywords, terms


class Page(str):
    """The page's HTML. A notebook shows it in a frame of its own."""

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="Text structure" sandbox="allow-scripts" srcdoc="{escape(self)}" '
            'style="width:100%;height:40rem;border:0"></iframe>'
        )


def render(doc: Doc, *, title: str = "Text structure") -> Page:
    """An HTML page of whichever segments, EDUs and connectives the Doc has."""
    if not {groups.EDUS, groups.CONNECTIVES} & set(doc.spans):
        groups.require_group(doc, groups.SEGMENTS, groups.SEGMENT)
    segments = list(doc.spans.get(groups.SEGMENTS, ())) or [doc[:]]
    scores: dict[int, float] = {}
    threshold = 0.5
    if groups.sentences_key(groups.SEGMENTS) in doc.spans:
        sentences = groups.scored_sentences(doc)
        scores = dict(zip((s.start for s in sentences), sentences.attrs["scores"], strict=True))
        threshold = sentences.attrs["settings"]["threshold"]
    starts = sorted({*scores, *(segment.start for segment in segments)})
    markup = list(_token_markup(doc))
    opens = {segment.start for segment in segments}
    parts: list[list[tuple[str, list[str]]]] = []
    for start, end in pairwise([*starts, len(doc)]):
        if start in opens or not parts:
            parts.append([])
        words = terms(doc[start:end])
        html = (
            f'<span class="sentence" data-score="{scores.get(start, 1.0)}" '
            f'data-terms="{escape(" ".join(words))}">{"".join(markup[start:end])}</span>'
        )
        parts[-1].append((html, words))
    titles = keywords([[term for _, words in part for term in words] for part in parts])
    sections = (
        f"<section><h2><b>{number}</b> <bdi>{escape(', '.join(words))}</bdi></h2>"
        f'<div class="text" dir="auto">{"".join(html for html, _ in part)}</div></section>'
        for number, (words, part) in enumerate(zip(titles, parts, strict=True), start=1)
    )
    files = resources.files(__package__)
    return Page(
        Template((files / "page.html").read_text("utf-8")).substitute(
            style=(files / "page.css").read_text("utf-8"),
            script=(files / "page.js").read_text("utf-8"),
            title=escape(title),
            lang=escape(doc.lang_ if doc.lang_ != "xx" else ""),
            threshold=threshold,
            plot_hidden="" if len(scores) > 1 else "hidden",
            edus_hidden="" if groups.EDUS in doc.spans else "hidden",
            connectives_hidden="" if groups.CONNECTIVES in doc.spans else "hidden",
            sections="\n".join(sections),
        )
    )


def _token_markup(doc: Doc) -> Iterator[str]:
    """Each token's HTML stands alone, so that any run of them can move to another section."""
    edus = {span.start for span in doc.spans.get(groups.EDUS, ())} - {0}
    tags: dict[int, str] = {}
    structure: list[Span] = list(doc.spans.get(groups.STRUCTURE, ()))
    for span in structure:
        tag = "strong" if span.label_ in groups.HEADINGS else "code"
        tags |= dict.fromkeys(range(span.start, span.end), tag)
    for span in doc.spans.get(groups.CONNECTIVES, ()):
        tags |= dict.fromkeys(range(span.start, span.end), "mark")
    for token in doc:
        html, space = escape(token.text), token.whitespace_
        if tag := tags.get(token.i, ""):
            inside, space = (space, "") if tags.get(token.i + 1) == tag else ("", space)
            html = f"<{tag}>{html}{inside}</{tag}>"
        yield ('<i class="edu"></i>' if token.i in edus else "") + html + space
