"""One self-contained HTML page on which to read a Doc and correct its sections."""

import json
from collections.abc import Iterator
from html import escape
from importlib import resources
from itertools import pairwise
from string import Template

from spacy.tokens import Doc

from .. import groups
from ..outlines.sections import Outliner
from ..text import layout
from ..text.sentences import find_sentences
from ..text.words import Words
from ..titles.titles import Titler
from ..topics.cuts import CutSettings
from ..topics.segments import store_scores
from . import text
from .cuts import Cut, Cutter

_STYLES = ("frame.css", "text.css")
_SCRIPTS = ("state.js", "place.js", "sections.js", "plot.js", "controls.js")


class Page(str):
    """The page's HTML. A notebook shows it in a frame of its own."""

    def _repr_html_(self) -> str:
        return (
            '<iframe title="Text structure" sandbox="allow-scripts allow-downloads" '
            f'srcdoc="{escape(self)}" style="width:100%;height:40rem;border:0"></iframe>'
        )


def render(doc: Doc, *, title: str | None = None, titler: Titler | None = None) -> Page:
    """An HTML page of whichever segments, EDUs and connectives the Doc has.

    Without a `title`, the page takes the one that the Doc's file states.
    """
    if not {groups.EDUS, groups.CONNECTIVES} & set(doc.spans):
        groups.require_group(doc, groups.SEGMENTS, groups.SEGMENT)
    scored = {groups.SEGMENTS, groups.sentences_key(groups.SEGMENTS)} <= set(doc.spans)
    if not scored:
        doc = _with_certain_scores(doc)
    starts, outliner = text.sentence_starts(doc), Outliner(doc)
    cutter = Cutter(doc, starts, outliner)
    own = cutter.own()
    positions = cutter.positions() if scored and len(starts) > 1 else []
    cuts = list(cutter.cuts)
    data = {
        "own": own,
        "positions": positions,
        "lists": cutter.lists,
        "cuts": cuts,
        "scores": _scores(doc, starts),
    }
    sentences = list(text.sentences(doc, starts, outliner.headings))
    return Page(
        Template(_read("page.html")).substitute(
            style=_read(*_STYLES),
            script=_read(*_SCRIPTS),
            data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
            title=escape(title or layout.title(doc) or "Text structure"),
            lang=escape(doc.lang_ if doc.lang_ != "xx" else ""),
            plot_hidden="" if positions else "hidden",
            edus_hidden="" if groups.EDUS in doc.spans else "hidden",
            connectives_hidden="" if groups.CONNECTIVES in doc.spans else "hidden",
            sections="\n".join(_sections([cuts[i] for i in cutter.lists[own["list"]]], sentences)),
        )
    )


def _read(*names: str) -> str:
    files = resources.files(__package__) / "static"
    return "\n".join((files / name).read_text("utf-8") for name in names)


def _with_certain_scores(doc: Doc) -> Doc:
    """A copy that is cut as the Doc is, for a corpus's Doc or one with EDUs alone."""
    doc, words = doc.copy(), Words(doc)
    cuts = {0, *(span.start for span in doc.spans.get(groups.SEGMENTS, ()))}
    starts = sorted(cuts.union(words.start_tokens(find_sentences(words)))) if len(doc) else []
    store_scores(doc, starts, [float(start in cuts) for start in starts], settings=CutSettings())
    return doc


def _scores(doc: Doc, starts: list[int]) -> list[float]:
    """The scores that the threshold is held against."""
    sentences = groups.scored_sentences(doc)
    attrs = sentences.attrs
    main = attrs.get("main_scores") if attrs.get("settings", {}).get("level") == 1 else None
    scores = dict(zip((each.start for each in sentences), main or attrs["scores"], strict=True))
    return [round(scores.get(start, 0), 3) for start in starts]


def _sections(cuts: list[Cut], sentences: list[str]) -> Iterator[str]:
    """What a mail preview shows, which runs no script."""
    bounds = pairwise([*(start for start, _ in cuts), len(sentences)])
    for (start, end), (_, titles) in zip(bounds, cuts, strict=True):
        head = "" if "data-title" in sentences[start] else f"<h2>{escape(titles[0][1])}</h2>"
        yield f'<section>{head}<div class="text">{"".join(sentences[start:end])}</div></section>'
