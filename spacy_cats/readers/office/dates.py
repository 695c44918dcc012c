"""Dates and times as a sheet's format shows them. anydoc writes them all as 2024-03-01."""

import re
from datetime import datetime, timedelta
from functools import lru_cache

_PIECE = re.compile(r'(?i)"[^"]*"|\\.|[_*].|\[[^\]]*\]|am/pm|y+|m+|d+|h+|s+|.')
_MONTHS = """January February March April May June July August September October November
    December""".split()
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()


@lru_cache(256)
def is_date_format(form: str) -> bool:
    """False also for lengths of time, parts of a second and eras, which are left to anydoc."""
    pieces = [piece.lower() for piece in _pieces(form)]
    others = any(re.match(r"[0#?@eg]|\[[hms]+\]", piece) for piece in pieces)
    return not others and any(piece[0] in "ymdhs" for piece in pieces)


def shown_date(serial: float, form: str, from_1904: bool = False) -> str | None:
    if not 0 <= serial < 2_900_000:
        return None
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30 + (serial < 60))
    time = start + timedelta(seconds=round(serial * 86_400))
    pieces = _pieces(form)
    fields = "".join(piece[0] if piece[0] in "ymdhs" else "." for piece in map(str.lower, pieces))
    hour = (time.hour - 1) % 12 + 1 if "am/pm" in form.lower() else time.hour
    numbers = {"y": time.year % 100, "m": time.month, "d": time.day, "h": hour, "s": time.second}
    shown = []
    for i, (piece, field) in enumerate(zip(pieces, fields, strict=True)):
        if field == ".":
            half = "AM" if time.hour < 12 else "PM"
            others = {'"': piece[1:-1], "\\": piece[1:], "_": " ", "*": " ", "[": ""}
            shown.append(half if piece.lower() == "am/pm" else others.get(piece[0], piece))
        elif len(piece) > 2 and field in "ymd":
            name = _DAYS[time.weekday()] if field == "d" else _MONTHS[time.month - 1]
            shown.append(str(time.year) if field == "y" else name if len(piece) > 3 else name[:3])
        else:
            by_time = fields[:i].rstrip(".").endswith("h") or fields[i + 1 :].lstrip(".")[:1] == "s"
            number = time.minute if field == "m" and by_time else numbers[field]
            shown.append(str(number).zfill(min(len(piece), 2)))
    return "".join(shown).strip()


@lru_cache(256)
def _pieces(form: str) -> list[str]:
    pieces = _PIECE.findall(form[:255])
    return pieces[: pieces.index(";")] if ";" in pieces else pieces
