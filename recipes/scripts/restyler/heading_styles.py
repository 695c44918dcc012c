"""The ways in which plain text sets its headings, for putting a corpus's titles back."""

import random
from collections.abc import Iterator, Sequence

_ROMAN = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX".split()
_SPELLED = "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve".split()
_DIVISIONS = "Chapter Chapter Chapter Part Section Section Article Appendix Step Lesson §".split()


class HeadingStyle:
    """One document's habits: how it numbers, capitalises and marks each level."""

    def __init__(self, rng: random.Random, *, titled: bool) -> None:
        self.rng = rng
        kinds = ["none", "decimal", "named", "lettered"]
        self.numbering = rng.choices(kinds, [48, 32, 14, 6])[0] if titled else "named"
        self.stop = rng.choice([".", ".", ""])
        self.division = rng.choice(_DIVISIONS)
        self.numerals = rng.choice([None, None, _ROMAN, _SPELLED])
        self.joint = rng.choice([": ", ". ", " ", " - ", " — ", "\n", "\n", None])
        self.capitals = rng.choices([0, 1, 9], [70, 18, 12])[0]  # down to this depth
        self.title_case = rng.random() < 0.25
        marks = ["", "underline", "hash", "bold", ":", "."]
        self.mark = rng.choices(marks, [66, 12, 13, 3, 3, 3])[0]
        self.rules = rng.choice(["=-~", "=-^", "*=-", "-~.", "#=-"])
        self.overline = rng.random() < 0.2
        self.counts = [rng.choice([0, 0, 0, rng.randint(1, 12)]), 0, 0]

    def lines(self, title: str, depth: int) -> Iterator[str]:
        """The next heading, in one line or two. A main section has depth 0."""
        depth = min(depth, len(self.counts) - 1)
        self.counts[depth:] = [self.counts[depth] + 1, 0, 0][: len(self.counts) - depth]
        if self.title_case:
            title = " ".join(w[0].upper() + w[1:] if len(w) > 3 else w for w in title.split())
        for line in self._numbered(title, depth).split("\n"):
            if line.strip():
                yield self._marked(line.strip().upper() if depth < self.capitals else line, depth)

    def _numbered(self, title: str, depth: int) -> str:
        count = self.counts[depth]
        if self.numbering == "decimal":
            number = ".".join(str(max(each, 1)) for each in self.counts[: depth + 1])
            return f"{number}{self.stop} {title}"
        if self.numbering == "lettered" and depth < 2:
            return f"{_nth([_ROMAN, 'ABCDEFGHIJKL'][depth], count)}. {title}"
        if self.numbering == "named" and depth == 0:
            numeral = _nth(self.numerals, count) if self.numerals else count
            name = f"{self.division} {numeral}"
            return f"{name}{self.joint}{title}" if self.joint and title else name + self.stop
        return title

    def _marked(self, line: str, depth: int) -> str:
        if self.mark == "underline":
            rule = self.rules[depth] * min(max(len(line), 3), 50)
            return f"{rule}\n{line}\n{rule}" if self.overline and not depth else f"{line}\n{rule}"
        if self.mark == "hash":
            return f"{'#' * (depth + 2)} {line}"
        return f"**{line}**" if self.mark == "bold" else line + self.mark * line[-1].isalnum()


def _nth(numerals: Sequence[str], count: int) -> str:
    return numerals[(count - 1) % len(numerals)]
