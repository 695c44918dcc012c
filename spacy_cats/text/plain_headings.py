"""Headings that are plain lines.

The model judges each line by itself. But a text sets its headings alike and numbers them in turn,
so what the model found tells which lines it missed, and which it took by mistake.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, takewhile

from spacy.tokens import Doc, Span

from .. import groups
from ..groups import Part
from .heading_styles import CAPITALS, DIVIDED, PLAIN, RULE, RULED, Style, title_and_style
from .marks import SECTION_NUMBER

Found = tuple[Part, str, Style]  # with its title

_MAX_WORDS = 10
# Bars are no sides, since tables and diagrams are drawn with those.
_BOX = re.compile(
    r"^[ \t]*+(?P<side>[*#=%@])(?P<edge>[^\w\s]{7,}+)[ \t\r]*+\n"
    r"(?P<lines>(?:[ \t]*+(?P=side)++[ \t].*(?P=side)[ \t\r]*+\n)++)[ \t]*+(?P=side)(?P=edge)",
    re.MULTILINE,
)


def found_headings(doc: Doc, spans_key: str = groups.SEGMENTS) -> list[Span]:
    """The sentences that the model took for headings. Stated headings are not among them."""
    sentences = groups.scored_sentences(doc, spans_key)
    return [sentences[i] for i in sentences.attrs.get("headings", ())]


def plain_headings(doc: Doc, spans_key: str) -> list[Found]:
    sentences = groups.scored_sentences(doc, spans_key)
    if not (found := set(sentences.attrs.get("headings", ()))):
        return []
    opens = [i == 0 or "\n" in doc[each.start - 1].text for i, each in enumerate(sentences)]
    opens.append(True)
    texts = {i: sentences[i].text.strip() for i in range(len(sentences)) if opens[i] or i in found}
    alone = {i: text for i, text in texts.items() if opens[i + 1] or i in found}
    found, missed = _by_number(texts, _by_style(alone, found))

    def first(i: int) -> int:
        """A rule right above a heading is a part of it."""
        above = i - 1 not in found and RULE.fullmatch(alone.get(i - 1, ""))
        return i - bool(above and doc[sentences[i].start - 1].text.count("\n") == 1)

    spans = (doc[sentences[first(i)].start : sentences[i].end] for i in found)
    whole = [(Part.of(span), *title_and_style(span.text)) for span in spans]
    return whole + [_opening(sentences[i]) for i in missed]


def boxed_headings(doc: Doc, text: str) -> Iterator[Found]:
    """A title that has a box of asterisks to itself, or opens one and has a number or a rule.

    The model sees only lines that start and end alike.
    """
    for box in _BOX.finditer(text):
        lines = box["lines"].split("\n")[:-1]
        inside = "".join(f"{line.strip().strip(box['side']).strip()}\n" for line in lines)
        if not (opening := re.match(rf"\n*(?:.+\n)+?(?:{RULE.pattern}\n+|\n+|\Z)", inside)):
            continue
        title, style = title_and_style(opening[0])
        is_all, is_bare = opening[0] == inside, style in (PLAIN, CAPITALS)
        is_short = 0 < len(re.findall(r"\S*\w\S*", title)) <= _MAX_WORDS
        if is_short and not _is_sentence(title) and (is_all or not is_bare):
            size = sum(len(line) + 1 for line in lines[: opening[0].count("\n")])
            end = box.end() if is_all else box.start("lines") + size - 1
            if span := doc.char_span(box.start("side"), end, alignment_mode="expand"):
                yield Part.of(span), title, Style((RULED, 0), "box") if is_bare else style


def _by_style(lines: dict[int, str], found: set[int]) -> set[int]:
    """Lines that are marked alike are all headings, or those that read as sentences are none."""
    alike: dict[Style, dict[int, str]] = defaultdict(dict)
    for i, line in lines.items():
        title, style = title_and_style(line)
        if re.search(r"\w", title):
            alike[style][i] = title
    kept = set(found)
    for style, titles in alike.items():
        taken = found & titles.keys()
        sentences = {i for i, title in titles.items() if _is_sentence(title)}
        marked = style.rank[0] in (DIVIDED, RULED) or RULE.match(style.mark * 3)
        if marked and 2 * len(sentences) > len(titles) and 3 * len(taken) < 2 * len(titles):
            kept -= taken
        elif marked and len(taken) > 1 and 2 * len(taken) >= len(titles):
            kept |= {i for i in titles.keys() - sentences if len(titles[i].split()) <= _MAX_WORDS}
    return kept


def _by_number(texts: dict[int, str], found: set[int]) -> tuple[set[int], set[int]]:
    """Adds the titles that carry on a heading's numbering, as in "6. Trademarks. This License".

    Drops a line of prose that is the only heading among the steps of its list. Also gives the
    odd clauses in a run of headings, which would else stand under the number before their own.
    """
    kept, missed = set(found), set()
    for series in _series(texts, found):
        taken = [i for i in series if i in found]
        if len(taken) == 1 < len(series) and _is_prose(texts[taken[0]]):
            kept.remove(taken[0])
        listed = {i for i, following in pairwise(series) if following == i + 1}  # as contents are
        for order in (series, series[::-1]):
            for before, i in pairwise(order):
                if before in kept and i not in listed and _is_title(texts[i]):
                    kept.add(i)
        if 2 * len(others := set(series) - kept) < len(series) > 2:
            missed |= others
    return kept, missed


def _opening(clause: Span) -> Found:
    """Its first line if that reads as a title, and else its number."""
    line = list(takewhile(lambda token: "\n" not in token.text, clause.doc[clause.start :]))
    text = "".join(token.text_with_ws for token in line)
    if len(text.split()) > _MAX_WORDS + 1 or _is_prose(text):
        line = [token for token in line if token.idx - line[0].idx < len(text.split()[0])]
    span = clause.doc[clause.start : line[-1].i + 1]
    return Part.of(span), " ".join(span.text.split()), title_and_style(text)[1]


def _series(texts: dict[int, str], found: set[int]) -> list[list[int]]:
    """Runs of numbers. A list under a heading starts again at 1, and so is a run of its own."""
    every: list[list[int]] = []
    waiting: dict[tuple[str, int], list[list[int]]] = defaultdict(list)  # by their next number
    for i, text in texts.items():
        if match := SECTION_NUMBER.match(text):
            runs = waiting[match[1], int(match[2])]
            like = [n for n in (-1, -2)[: len(runs)] if i in found and runs[n][-1] in found]
            if not runs:
                every.append(run := [])
            else:
                run = runs.pop(like[0] if like else -1)
            run.append(i)
            waiting[match[1], int(match[2]) + 1].append(run)
    return every


def _unnumbered(title: str) -> str:
    return title[number.end() :] if (number := SECTION_NUMBER.match(title)) else title


def _is_sentence(title: str) -> bool:
    words = _unnumbered(title).split()
    return len(words) > 2 and title.endswith((".", "!")) and not _in_title_case(words)


def _is_prose(numbered: str) -> bool:
    words = numbered.split()[1:]
    return len(words) > _MAX_WORDS // 2 and 2 * sum(map(str.islower, words)) > len(words)


def _is_title(numbered: str) -> bool:
    text = _unnumbered(numbered)
    short = len(words := text.split()) <= _MAX_WORDS
    return short and text[0].isupper() and text.endswith(".") and _in_title_case(words)


def _in_title_case(words: list[str]) -> bool:
    return not any(word[0].islower() for word in words if len(word) > 4)
