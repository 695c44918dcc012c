"""Every word that a page shows comes out once, whole and in order, and no hidden one does."""

import random
import re
from itertools import count

import pytest

TURNS = ["1 0 0 1 0 0", "0 .7 -.7 0 580 0", "-1 0 0 -1 600 800", "0 -.7 .7 0 0 800"]
HIDINGS = ["1 g", "3 Tr", "0 0 1 1 re W n", "1 0 0 1 2000 0 cm"]


class Document:
    def __init__(self, seed, at):
        self.random, self.at, self.serial = random.Random(seed), at, count(1000)
        self.shown, self.drawn, self.y = [], [], 0
        self.turn = self.random.choice(TURNS)

    def word(self, kinds="wwn"):
        number = str(next(self.serial))
        letters = "w" + number.translate(str.maketrans("0123456789", "abcdeghkmn"))
        self.shown.append(letters if self.random.choice(kinds) == "w" else number)
        return self.shown[-1]

    def prose(self, x=72, n_words=10):
        for _ in range(self.random.randint(2, 4)):
            line = f"({self.word('w')}) Tj "
            for _ in range(n_words):
                line += f"( {self.word()}) Tj "
                if self.random.random() < 0.05:
                    line += f"/R 7 Tf 4 Ts ({self.word('n')}) Tj /R 10 Tf 0 Ts "
                elif self.random.random() < 0.02:
                    line += f"{self.random.choice(['1 g', '3 Tr'])} ( hidden) Tj 0 g 0 Tr "
            self.drawn.append(f"BT /R 10 Tf {x} {800 - self.y} Td {line} ET ")
            self.y += 12

    def columns(self):
        top = self.y
        self.prose(n_words=4)
        bottom, self.y = self.y, top
        self.prose(x=340, n_words=4)
        self.y = max(self.y, bottom)

    def heading(self):
        self.drawn.append(self.at(self.y, f"{self.word('w')} {self.word()}", font="B", size=14))

    def items(self):
        for _ in range(self.random.randint(1, 3)):
            self.drawn.append(self.at(self.y, f"• {self.word('w')} {self.word()}"))
            self.y += 12

    def table(self):
        n_rows, n_columns = self.random.randint(2, 5), self.random.randint(2, 5)
        width, ruled = self.random.choice([48, 90]), self.random.random() < 0.5
        cells = [
            (column, self.at(self.y + 16 * row, self.word(), x=72 + width * column))
            for row in range(n_rows)
            for column in range(n_columns)
        ]
        if self.random.random() < 0.5:
            cells.sort(key=lambda cell: cell[0])
        self.drawn += [cell for _, cell in cells]
        for row, column in ((i, j) for i in range(n_rows * ruled) for j in range(n_columns)):
            self.drawn.append(f"{70 + width * column} {796 - self.y - 16 * row} {width} 16 re S ")
        self.y += 16 * n_rows

    def hidden(self):
        self.drawn.append(f"q {self.random.choice(HIDINGS)} {self.at(self.y, 'hidden 77')} Q ")

    def page(self, number):
        self.drawn, self.y = [self.at(780, f"Page {number}", x=280)], 100
        self.prose()
        for _ in range(self.random.randint(1, 4)):
            self.y += 40
            blocks = [self.prose, self.columns, self.heading, self.items, self.table, self.hidden]
            self.random.choice(blocks)()
        return f"{self.turn} cm {''.join(self.drawn)}"


@pytest.mark.parametrize("seed", range(40))
def test_conservation(text, at, seed):
    document = Document(seed, at)
    pages = [document.page(number) for number in range(1, 2 + seed % 3)]
    read = text(*pages, keys=f"/Rotate {90 * (seed % 4)}")
    assert re.findall(r"[^\W_]+", read) == document.shown
