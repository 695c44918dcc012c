"""Keeps footnotes and stamps out of the sentences that run past them."""

from .lines import Line
from .passages import STOP, Passage


def past_footnotes(found: list[Passage], body_size: float) -> list[Passage]:
    """Footnotes go before the paragraph that they would break in two."""
    kept: list[Passage] = []
    for passage in found:
        line, at = passage.lines[0], len(kept) - 1
        if passage.kind == "text" and line.size == body_size and line.text[0].islower():
            while at >= 0 and kept[at].lines[0].size < body_size - 0.5 and kept[at].kind != "code":
                at -= 1
            if 0 <= at < len(kept) - 1 and kept[at].kind in ("text", "item"):
                broken, note = kept[at].lines, kept[-1].lines[-1]
                turns = note.page < line.page or line.y < broken[-1].y  # a new page or column
                if broken[0].page == note.page and turns and not STOP.search(broken[-1].text):
                    broken += passage.lines
                    passage = kept.pop(at)
        kept.append(passage)
    return kept


def with_asides(found: list[Passage], asides: list[Line]) -> list[Passage]:
    """Stamps and the like go where their page ends, but never into a paragraph."""
    merged: list[Passage] = []
    waiting = [Passage("aside", [line]) for line in reversed(asides)]
    for passage in found:
        while waiting and waiting[-1].lines[0].page < passage.lines[0].page:
            merged.append(waiting.pop())
        merged.append(passage)
    return merged + waiting[::-1]
