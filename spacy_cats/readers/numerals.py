"""The numbers of clauses and items, counted and written as word processors do."""

import re
from collections.abc import Mapping
from typing import NamedTuple

_ROMAN = dict(
    zip(
        "m cm d cd c xc l xl x ix v iv i".split(),
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        strict=True,
    )
)
# By the start of the format's name in Word. After the last letter they double: aa, bb.
_ALPHABETS = {
    "lowerLetter": "abcdefghijklmnopqrstuvwxyz",
    "upperLetter": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "russianLower": "абвгдежзиклмнопрстуфхцчшщыэюя",
    "russianUpper": "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
    "chicago": "*†‡§",
    "ganada": "가나다라마바사아자차카타파하",
    "hebrew2": "אבגדהוזחטיכלמנסעפצקרשת",
    "arabicAlpha": "أبتثجحخدذرزسشصضطظعغفقكلمنهوي",
}
# Past their ends, these go on in digits.
_SERIES = {
    "decimalEnclosedCircle": [chr(0x2460 + i) for i in range(20)],
    "ideographTraditional": list("甲乙丙丁戊己庚辛壬癸"),
    "aiueo": list("アイウエオカキクケコサシスセソタチツテト"),
    "iroha": list("イロハニホヘトチリヌルヲワカヨタレソツネ"),
    "hebrew1": list("אבגדהוזחטי"),
    "cardinalText": """One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen
        Fourteen Fifteen Sixteen Seventeen Eighteen Nineteen Twenty""".split(),
    "ordinalText": """First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh
        Twelfth Thirteenth Fourteenth Fifteenth Sixteenth Seventeenth Eighteenth Nineteenth
        Twentieth""".split(),
}


class Level(NamedTuple):
    text: str = ""  # such as "%1.%2", or a bullet
    form: str = "decimal"
    start: int = 1
    restart_after: int = 99  # the levels before this one, counted from 1, restart it
    legal: bool = False  # whether it writes all its numbers in digits


class Count:
    """Where one list stands."""

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}

    def next(self, levels: Mapping[int, Level], depth: int, start: int | None = None) -> str:
        """Counts an item, and gives its label."""
        level, numbers = levels.get(depth, Level()), self._numbers
        for above in range(depth):
            numbers.setdefault(above, levels.get(above, Level()).start)
        numbers[depth] = numbers.get(depth, level.start - 1) + 1 if start is None else start
        for deeper in [n for n in numbers if n > depth]:
            if depth < levels.get(deeper, Level()).restart_after:
                del numbers[deeper]

        def written(field: re.Match[str]) -> str:
            shown = levels.get(int(field[1]) - 1, Level())
            form = "decimal" if level.legal and shown.form != "decimalZero" else shown.form
            return numeral(numbers.get(int(field[1]) - 1, shown.start), form)

        return re.sub(r"%([1-9])", written, level.text[:100]).strip()


def numeral(number: int, form: str) -> str:
    """`form` is one of Word's names for a number's format."""
    if form in ("none", "bullet"):
        return ""
    if form == "decimalZero":
        return f"{number:02}"
    if form == "ordinal":
        last = 0 if 10 < number % 100 < 14 else number % 10
        return f"{number}{({1: 'st', 2: 'nd', 3: 'rd'}).get(last, 'th')}"
    if not 0 < number < 4000:
        return str(number)
    if form.endswith("Roman"):
        text = ""
        for letters, value in _ROMAN.items():
            times, number = divmod(number, value)
            text += letters * times
        return text.upper() if form == "upperRoman" else text
    if letters := _ALPHABETS.get(form, ""):
        return letters[(number - 1) % len(letters)] * ((number - 1) // len(letters) + 1)
    if re.match("(?:chinese|japanese|taiwanese)Counting", form) and number < 100:
        tens, ones = ("一二三四五六七八九"[n - 1] if n else "" for n in divmod(number, 10))
        return tens.removeprefix("一") + "十" * bool(tens) + ones
    series = next((each for name, each in _SERIES.items() if form.startswith(name)), [])
    return series[number - 1] if number <= len(series) else str(number)
