"""One self-contained HTML page on which to read a Doc and correct its sections."""

import json
from collections.abc import Iterator
from hashlib import sha256
from html import escape
from importlib import resources
from itertools import pairwise
from string import Template

import numpy as np
from spacy.tokens import Doc

from .. import groups
from ..outlines.sections import Outliner
from ..readers.downloads import source_of
from ..text.corrections import corrections
from ..text.sentences import find_sentences
from ..text.words import Words
from ..titles.titles import Titler
from ..topics.cuts import CutSettings
from ..topics.segments import store_scores
from . import relations, text
from .views import Cut, Views

_STYLES = ("frame.css", "text.css")
_SCRIPTS = "state storage place sections plot relations downloads formats files controls".split()


class Page(str):
    """The page's HTML. A notebook shows it in a frame of its own."""

    def _repr_html_(self) -> str:
        return (
            '<iframe title="Text structure" sandbox="allow-scripts allow-downloads allow-modals" '
            f'srcdoc="{escape(self)}" style="width:100%;height:40rem;border:0"></iframe>'
        )


def render(doc: Doc, *, title: str | None = None, titler: Titler | None = None) -> Page:
    """An HTML page of whichever segments, EDUs, connectives and relations the Doc has.

    Without a `title`, the page takes the one that the Doc's file states. `titler` names the
    Doc's own sections, and not the others that the slider can make.
    """
    if not {groups.EDUS, groups.CONNECTIVES} & set(doc.spans):
        groups.require_group(doc, groups.SEGMENTS, groups.SEGMENT)
    scored = {groups.SEGMENTS, groups.sentences_key(groups.SEGMENTS)} <= set(doc.spans)
    if not scored:
        doc = _with_certain_scores(doc)
    outliner, source = Outliner(doc), source_of(doc)
    views = Views(doc, outliner)
    own = views.own(titler)
    positions = views.positions() if scored and len(groups.scored_sentences(doc)) > 1 else []
    # A title that a person gave hides no line, unless it was typed over that line.
    corrected = corrections(doc)
    typed = {c.token for c in corrected} - {c.token for c in corrected if c.heading}
    headings = [each for each in outliner.headings if each.span.start not in typed]
    starts = text.piece_starts(doc, headings, (token for token, _ in views.cuts))
    numbers = {token: i for i, token in enumerate(starts)}
    cuts = [(numbers[token], titles) for token, titles in views.cuts]
    data = {
        "id": _hash(source["text"]),
        "own": own,
        "corrected": _hash(repr(corrected)) if corrected else "",
        "positions": positions,
        "lists": views.lists,
        "cuts": cuts,
        "scores": _scores(doc, starts, main=bool(outliner.cutter.finder)),
        "offsets": [*(doc[token].idx for token in starts), len(source["text"])],
        "times": outliner.cues.times_at([*starts, len(doc)]) if outliner.cues.timed else None,
        "edus": relations.heads(doc),
        "source": source,
    }
    sentences = list(text.sentences(doc, starts, headings))
    shown = {"plot": positions, "chapters": outliner.cues.timed}
    shown |= {key: key in doc.spans for key in (groups.EDUS, groups.CONNECTIVES, groups.RELATIONS)}
    return Page(
        Template(_read("page.html")).substitute(
            {f"{name}_hidden": "" if has else "hidden" for name, has in shown.items()},
            style=_read(*_STYLES),
            script=_read(*(f"{name}.js" for name in _SCRIPTS)),
            data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
            title=escape(title or outliner.layout.title or "Text structure"),
            lang=escape(doc.lang_ if doc.lang_ != "xx" else ""),
            legend=relations.legend() if data["edus"] else "",
            sections="\n".join(_sections([cuts[i] for i in views.lists[own["list"]]], sentences)),
        )
    )


def _hash(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def _read(*names: str) -> str:
    files = resources.files(__package__) / "static"
    return "\n".join((files / name).read_text("utf-8") for name in names)


def _with_certain_scores(doc: Doc) -> Doc:
    """A copy that is cut as the Doc is, for a corpus's Doc or one with EDUs alone."""
    doc, words = doc.copy(), Words(doc)
    cuts = {0, *(span.start for span in doc.spans.get(groups.SEGMENTS, ()))}
    starts = sorted(cuts.union(words.start_tokens(find_sentences(words)))) if len(doc) else []
    scores = [float(start in cuts) for start in starts]
    store_scores(doc, starts, scores, settings=CutSettings(level=1), search=False)
    return doc


def _scores(doc: Doc, starts: list[int], *, main: bool) -> list[float]:
    """For each piece, the best score that the threshold is held against."""
    sentences, found = groups.scored_sentences(doc), np.zeros(len(starts))
    attrs = sentences.attrs
    main = main or attrs.get("settings", {}).get("level") == 1
    middles = np.add(starts[:-1], starts[1:]) / 2
    nearest = middles.searchsorted([sentence.start for sentence in sentences])
    np.maximum.at(found, nearest, (main and attrs.get("main_scores")) or attrs["scores"])
    return found.round(3).tolist()


def _sections(cuts: list[Cut], sentences: list[str]) -> Iterator[str]:
    """What a mail preview shows, which runs no script."""
    bounds = pairwise([*(start for start, _ in cuts), len(sentences)])
    for (start, end), (_, titles) in zip(bounds, cuts, strict=True):
        title = escape(titles[0][1])
        head = "" if f'data-title="{title}"' in sentences[start] else f"<h2>{title}</h2>"
        yield f'<section>{head}<div class="text">{"".join(sentences[start:end])}</div></section>'
