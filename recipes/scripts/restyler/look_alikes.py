"""Short lines that are no headings, made from a document's own words."""

import random
from collections.abc import Callable

_BULLETS = ["", "", "- ", "* ", "• ", "{n}. ", "{n}. ", "{n}) ", "({a}) ", "{a}. ", "o ", "[{n}] "]
_CAPTIONS = "Figure Figure Fig. Table Table Listing Exhibit FIGURE TABLE Photo Example".split()
_LABELS = "Source Note Date Author Version Email Status From To Subject Keywords Tel".split()
_FOOTERS = ["{n}", "{n}", "Page {n}", "Page {n} of 40", "- {n} -", "{t} [Page {n}]", "{n} {t}"]
_FOOTERS += ["{t} {n}", "{t}", "{t} | {n}", "© 2019 {t}", "{T} {n}", "{T}"]
_SIGNS = ["Signature", "Yours sincerely,", "Thanks", "or", "where", "Click here", "Read more"]


class LookAlikes:
    """Each method gives a few lines. `titles` make the hardest items: they read as headings."""

    def __init__(self, rng: random.Random, words: list[str], titles: list[str]) -> None:
        self.rng, self.words = rng, words or ["text"]
        self.titles = titles or [self.phrase()]
        self.running_title = rng.choice([self.phrase(2, 6).title(), *self.titles[-1:]])
        self.page_marks = rng.sample(_FOOTERS, rng.choice([1, 2]))
        self.n_pages = rng.randint(0, 30)

    def phrase(self, shortest: int = 1, longest: int = 6) -> str:
        first = self.rng.randrange(len(self.words))
        phrase = " ".join(self.words[first : first + self.rng.randint(shortest, longest)])
        return phrase[0].upper() + phrase[1:]

    def title(self) -> str:
        """Another document's title, or a few words of this one that start and end as one may."""
        phrases = (self.phrase(2, 6) for _ in range(5))
        phrase = next((p for p in phrases if len(p.split()[-1]) > 3 < len(p.split()[0])), None)
        return phrase if phrase and self.rng.random() < 0.6 else self.rng.choice(self.titles)

    def any_block(self) -> list[str]:
        kinds: list[Callable[[], list[str]]]
        kinds = [self.items, self.caption, self.table, self.code, self.fields, self.stray]
        return self.rng.choices(kinds, [8, 4, 3, 3, 1, 1])[0]()

    def items(self) -> list[str]:
        rng, bullet = self.rng, self.rng.choice(_BULLETS)
        longest, titled = rng.choice([3, 6, 12]), rng.random() < 0.4
        return [
            bullet.format(n=n, a="abcdefg"[n - 1])
            + (rng.choice(self.titles) if titled else self.phrase(1, longest))
            for n in range(1, rng.randint(2 if bullet else 3, 7) + 1)
        ]

    def caption(self) -> list[str]:
        rng = self.rng
        number = rng.choice([rng.randint(1, 9), f"{rng.randint(1, 9)}.{rng.randint(1, 9)}"])
        text = rng.choice([rng.choice(self.titles), self.phrase(3, 12)]) + rng.choice(["", "."])
        return [f"{rng.choice(_CAPTIONS)} {number}{rng.choice([':', '.', '', ' -'])} {text}"]

    def table(self) -> list[str]:
        rng = self.rng
        joint, width = rng.choice([" ", " ", " ", " | "]), rng.randint(2, 5)
        cells: list[Callable[[], object]] = [
            lambda: rng.randint(0, 2030),
            lambda: f"{rng.random() * 100:.1f}",
            lambda: f"{rng.randint(0, 100)}%",
            lambda: rng.choice(["Yes", "No", "-", "n/a"]),
            lambda: self.phrase(1, 2),
        ]
        columns = [rng.choice([cells[0], cells[-1], cells[-1]]), *rng.choices(cells, k=width - 1)]
        rows = [[self.phrase(1, 1) for _ in columns]]
        rows += [[str(cell()) for cell in columns] for _ in range(rng.randint(2, 6))]
        return [joint.join(row) for row in rows]

    def code(self) -> list[str]:
        forms = ["{} = {}({})", "$ {} --{} {}", "{}.{}({});", "}}", "import {}", ">>> {}({})"]
        forms += ["x = {} + y ({n})", "<{}>", "{}_{}: {n}", "/usr/{}/{}", "# {} {} {}", "END"]
        return [
            form.format(*(w.lower() for w in self.rng.choices(self.words, k=3)), n=n)
            for n, form in enumerate(self.rng.choices(forms, k=self.rng.randint(1, 4)), start=1)
        ]

    def fields(self) -> list[str]:
        labels = self.rng.sample(_LABELS, self.rng.randint(1, 4))
        return [f"{label}: {self.phrase(1, 4)}" for label in labels]

    def stray(self) -> list[str]:
        return [self.rng.choice([*_SIGNS, f"— {self.name()}", f"({self.phrase()})"])]

    def name(self) -> str:
        names = [word for word in self.words[:3000] if word.istitle() and len(word) > 3]
        return " ".join(self.rng.choices(names or ["Speaker"], k=self.rng.randint(1, 2)))

    def byline(self) -> list[str]:
        day = f"{self.rng.choice(['March', 'June', 'October'])} {self.rng.randint(1990, 2030)}"
        lines = [self.name(), f"By {self.name()}", f"University of {self.name()}", day]
        return self.rng.sample([*lines, *self.fields()], self.rng.randint(1, 4))

    def page_break(self) -> list[str]:
        self.n_pages += 1
        title = self.running_title
        return [mark.format(n=self.n_pages, t=title, T=title.upper()) for mark in self.page_marks]

    def contents(self, titles: list[str]) -> list[str]:
        form = self.rng.choice(
            ["{n}. {t}", "{t}", "{t} {p}", "{n} {t} . . . . . . {p}", "{t}....{p}"]
        )
        return [form.format(n=n, t=title, p=2 * n + 1) for n, title in enumerate(titles[:20], 1)]
