"""Decides which paragraphs are headings, and writes a document's parts out."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ..draft import Draft, Table, Writer
from .model import Code, Page, Paragraph, Part

_MAX_HEADING = 200  # characters
_MAX_TITLE = 60  # of one that ends as a sentence does, or that has no heading's style
_SENTENCE_END = re.compile(r"(?:[.:;,。：；]|[;,] (?:and|or))[\"”’)\]]?$")
_SUBCLAUSE = re.compile(r"\w\.\d")
_LEAD_IN = re.compile(rf"(.{{0,{_MAX_TITLE}}}?\w{{3}}[.:]) (?=\W?[A-Z])")


def write(parts: list[Part]) -> Draft:
    writer, pages, title, headed = Writer(), {}, None, False
    for part in _headed(parts):
        is_item = isinstance(part, Paragraph) and part.label and part.text and not part.level
        depth = part.depth if isinstance(part, Paragraph) and is_item else 0
        while writer.depths and writer.depths[-1] >= depth:
            writer.close_item()
        match part:
            case Paragraph() if is_item:
                writer.open_item(part.label, part.depth)
                writer.paragraph(part.text)
            case Paragraph(level=0):
                writer.paragraph(part.text or part.label)
            case Paragraph():
                line = part.line.removeprefix("- ")
                writer.heading(min(part.level, 6), line)
                title, headed = line if part.is_title and not headed else title, True
            case Table():
                writer.table(part)
            case Code():
                writer.code(part.text)
            case Page():
                pages[part.number] = writer.length
            case Draft():
                writer.insert(part)
    draft = writer.draft(title)
    draft.page_starts, draft.states_all_headings = pages, bool(pages)
    return draft


def _is_prose(text: str) -> bool:
    size = len(text) + 2 * len(re.findall("[\u3000-\u9fff]", text))  # these letters say more
    ends = _SENTENCE_END.search(text[-8:])
    return size > _MAX_HEADING or bool(ends and (size > _MAX_TITLE or _LEAD_IN.match(text)))


def _without_prose_headings(parts: list[Part]) -> Iterator[Part]:
    """Contracts number their clauses with headings' styles.

    Where most of a level is prose, its short clauses are text too: as headings they would seem
    to cover the clauses after them. Where little of it is, a clause gets a heading of its own.
    """
    prose = defaultdict(list)
    for part in parts:
        if isinstance(part, Paragraph) and part.level and part.label:
            prose[part.level].append(_is_prose(part.text))
    text_from = min((n for n, each in prose.items() if 2 * sum(each) >= len(each)), default=99)
    for part in parts:
        if not isinstance(part, Paragraph) or not part.level or part.is_title:
            yield part
        elif part.label and part.level >= text_from:
            yield part._replace(level=0, depth=part.level - 1)
        elif not _is_prose(part.text):
            yield part
        elif part.label:
            lead_in = _LEAD_IN.match(part.text)
            yield part._replace(text=lead_in[1] if lead_in else "")
            yield Paragraph(part.text[lead_in.end() :] if lead_in else part.text)
        else:
            yield part._replace(level=0)


def _with_clause_titles(parts: list[Part]) -> list[Part]:
    """A list of titles such as "3. Liability", above clauses such as 3.1, is headings."""
    lists: list[list[tuple[int, Paragraph, int]]] = [[]]  # with the level of the heading above
    level = 0
    for i, part in enumerate(parts):
        if isinstance(part, Paragraph) and part.level:
            level = part.level
            lists.append([])
        elif isinstance(part, Paragraph) and not part.depth and re.search(r"\w", part.label):
            lists[-1].append((i, part, level))
    for items in lists:
        titled = [(i, p, n) for i, p, n in items if len(p.text) <= _MAX_TITLE]
        above = sum(any(map(_is_subclause, parts[i + 1 : i + 2])) for i, _, _ in titled)
        if len(titled) == len(items) > 1 and 2 * above > len(items):
            for i, part, level in titled:
                parts[i] = part._replace(level=level + 1)
    return parts


def _is_subclause(part: Part) -> bool:
    return (
        isinstance(part, Paragraph) and bool(_SUBCLAUSE.search(part.label)) and _is_prose(part.text)
    )


def _with_slide_titles(parts: list[Part]) -> Iterator[Part]:
    """A slide with no title field is headed by its first line, if short, or else its number."""
    yield parts[0]
    for before, part in pairwise(parts):
        if isinstance(before, Page) and not isinstance(part, Page):
            if isinstance(part, Paragraph) and not part.label and len(part.text) <= _MAX_TITLE:
                part = part._replace(level=2)
            if not (isinstance(part, Paragraph) and part.level):
                yield Paragraph(f"Slide {before.number}", level=2)
        yield part


def _headed(parts: list[Part]) -> Iterable[Part]:
    if parts and isinstance(parts[0], Page):  # a slide's title may well be a sentence
        return _with_slide_titles(parts)
    return _with_clause_titles(list(_without_prose_headings(parts)))
