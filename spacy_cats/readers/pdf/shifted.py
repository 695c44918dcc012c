"""Raised and lowered text: powers, indices, fractions and the marks of footnotes."""

import re
from itertools import groupby, pairwise

from .. import scripts
from .lines import Line, Word

# These stand around such text until the whole page is known.
_RAISED, _LOWERED, _END = "\x0e", "\x10", "\x0f"
_SHIFTED = re.compile(f"([{_RAISED}{_LOWERED}])(.*?){_END}(?=(.?))")
_FRACTION = re.compile(rf"{_RAISED}(\d+){_END}([/⁄]){_LOWERED}?(\d+){_END}?")
_NOTE = re.compile(rf"{_RAISED}\(?(\w+)\)?{_END}|\(?(\d{{1,3}}|[a-z])[.)]?$")
_HAS_POWERS = re.compile(r"(?:(?<![\d.,$€£])10|(?<![^\W\d])(?:[kcmµμ]?m|ft))$")
_SAYS_SOMETHING = re.compile(r"[\w*∗†‡§+−-]|^[,()]$")


def shifts(row: list[Word]) -> list[int]:
    """1 for each piece of a line that is raised, -1 for one that is lowered, or else 0."""
    found, base = [0], row[0]
    for i, (last, piece) in enumerate(pairwise(row)):
        near = piece.y != base.y and piece.left - last.right < 0.5 * max(base.size, piece.size)
        found.append(_shift(piece, base) if near else 0)
        opens = i == 0 or last.left - row[i - 1].right > last.size
        if near and opens and last.size < piece.size and _shift(last, piece) > 0:
            found[-2:] = 1, 0
        base = base if found[-1] else piece
    return found


def _shift(piece: Word, base: Word) -> int:
    rise, share = (base.y - piece.y) / base.size, piece.size / base.size
    if not 0.35 < share <= 1 or not _SAYS_SOMETHING.search(piece.text):
        return 0
    up, down = (0.15, 0.07) if share < 0.9 else (0.25, 0.25)
    return (rise > up) - (rise < -down)


def marked(pieces: list[Word], heights: list[int]) -> str:
    """A word's text, for `written` to finish."""
    text = ""
    for height, group in groupby(zip(pieces, heights, strict=True), key=lambda pair: pair[1]):
        part = [piece for piece, _ in group]
        gaps = (
            b.left - a.right > 0.2 * b.size or abs(a.y - b.y) > 0.2 * b.size
            for a, b in pairwise(part[:1] + part)
        )
        inner = "".join(" " * (height and gap) + a.text for a, gap in zip(part, gaps, strict=True))
        text += f"{_RAISED if height > 0 else _LOWERED}{inner}{_END}" if height else inner
    return _FRACTION.sub(lambda found: " " * bool(found.start()) + "".join(found.groups()), text)


def written(lines: list[Line]) -> list[Line]:
    notes = {a[1] or a[2]: line for line in lines if (a := _NOTE.match(line.words[0].text))}

    def write(found: re.Match[str], line: Line) -> str:
        kind, text, after = found.groups()
        before = found.string[max(found.start() - 20, 0) : found.start()]
        if kind == _LOWERED:
            spelled = scripts.lowered(text, before)
        elif _is_note_mark(text, before, line, notes):
            return scripts.note_mark(text.strip("()")) + " " * (not before and after.isalnum())
        else:
            spelled = scripts.raised(text.replace("∗", "*"))
        return spelled + " " * (after.isdigit() or (after.isalpha() and spelled != text))

    def rewritten(line: Line) -> Line:
        texts = (_SHIFTED.sub(lambda found: write(found, line), a.text) for a in line.words)
        return Line(line.page, [a._replace(text=b) for a, b in zip(line.words, texts, strict=True)])

    return [rewritten(line) if _END in line.text else line for line in lines]


def _is_note_mark(text: str, before: str, line: Line, notes: dict[str, Line]) -> bool:
    """It is if it follows a stop, or if a note further down the page starts with it."""
    if re.fullmatch(r"\d+\)", text) or (text[0].isdigit() and re.search(r"[.,:;?!”\"]$", before)):
        return True
    note = notes.get(text.strip("()").partition(",")[0])
    if note is None or _HAS_POWERS.search(before):
        return False
    if note is line:
        return not before and not re.match(
            rf"{_RAISED}\d+{_END}[A-Z][a-z]?\b(?<![AI])(?<!In|At|As|No)", line.text
        )
    return note.y > line.y and (note.size < line.size or note.text.startswith(_RAISED))
