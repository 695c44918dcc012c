"""Sets a document's sections as a page would: with headings, lists, labels and page marks."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from spacy.attrs import ORTH, SPACY
from spacy.tokens import Doc

from spacy_cats.text.sentences import BLANK_LINE, LINE, SPACE
from spacy_cats.training.rebuild import Sentence

from .heading_styles import HeadingStyle
from .look_alikes import LookAlikes

_ORNAMENTS = ["* * *", "***", "---", "______"]


@dataclass
class Part:
    """A section on its way to a training Doc."""

    sentences: list[Sentence]
    depth: int = 0  # 0 for a main section
    title: str = ""
    headings: list[Sentence] = field(default_factory=list)


@dataclass
class Typesetter:
    """Its methods change the parts in place."""

    tokenizer: Callable[[str], Doc]
    rng: random.Random
    alikes: LookAlikes

    def line(self, text: str, gap: int) -> Sentence:
        orths, spaces = self.tokenizer(text).to_array([ORTH, SPACY]).T.tolist()
        return Sentence(orths, spaces[:-1], gap)

    def block(self, lines: list[str]) -> list[Sentence]:
        inner = self.rng.choice([LINE, LINE, BLANK_LINE])
        first = self.rng.choice([inner, BLANK_LINE])
        return [self.line(text, inner if i else first) for i, text in enumerate(lines)]

    def add_headings(self, parts: list[Part], title: str) -> None:
        """Some documents show only their main headings, and the rest is for the model to find."""
        rng, titles = self.rng, [part.title for part in parts if part.title]
        style = HeadingStyle(rng, titled=bool(titles))
        deepest, shown = rng.choices([(9, 1), (0, 1), (9, 0.6)], [78, 15, 7])[0]
        # A heading must be known by its look and place too, not only by what it says.
        made_up = rng.choice([0, 0, 0.15, 0.5]) * bool(titles)
        below = rng.choice([BLANK_LINE, BLANK_LINE, LINE])
        for part, following in zip(parts, [*parts[1:], parts[-1]], strict=True):
            if part.depth > deepest or rng.random() > shown or (titles and not part.title):
                continue
            name = self.alikes.title() if rng.random() < made_up else part.title
            lines = list(style.lines(name, part.depth))
            if following.depth > part.depth and part.depth < deepest and rng.random() < 0.35:
                lines += style.lines(rng.choice(titles or [""]), part.depth + 1)
            part.headings = [self.line(x, below if i else BLANK_LINE) for i, x in enumerate(lines)]
            if lines:
                part.sentences[0] = part.sentences[0]._replace(gap=below)
        if title and rng.random() < 0.5:
            self._add_front(parts, title, titles)

    def _add_front(self, parts: list[Part], title: str, titles: list[str]) -> None:
        rng, first = self.rng, parts[0]
        front = self.block(self.alikes.byline()) if rng.random() < 0.4 else []
        if len(titles) > 3 and rng.random() < 0.2:
            front += self.block(self.alikes.contents(titles))
        heading = self.line(rng.choice([title, title, title.upper(), f"# {title}"]), BLANK_LINE)
        if front and first.headings:
            parts.insert(0, Part(front, headings=[heading]))
        else:
            first.headings.insert(0, heading)
            first.sentences[:0] = front

    def add_blocks(self, parts: list[Part]) -> None:
        """Lists, captions, tables and code, after some of the paragraphs."""
        rng = self.rng
        rate, colon = rng.choice([0.04, 0.1, 0.2]), self.line(":", SPACE).orths
        stop = self.line(".", SPACE).orths
        for part in parts:
            sentences = []
            gaps = [*(sentence.gap for sentence in part.sentences[1:]), BLANK_LINE]
            for sentence, gap in zip(part.sentences, gaps, strict=True):
                block = self.block(self.alikes.any_block()) if gap and rng.random() < rate else []
                if len(block) > 1 and sentence.orths[-1:] == stop and rng.random() < 0.5:
                    sentence = sentence._replace(orths=sentence.orths[:-1] + colon)
                sentences += [sentence, *block]
            part.sentences = sentences

    def add_pages(self, parts: list[Part]) -> None:
        """Running headers and page numbers, which often fall inside a sentence."""
        page = room = self.rng.randint(300, 700)
        for part in parts:
            sentences = []
            for sentence in part.sentences:
                room -= len(sentence.orths)
                orths, spaces, gap = sentence
                if room > 0 or len(orths) < 4:
                    sentences.append(sentence)
                    continue
                room, cut = page, self.rng.randint(2, len(orths) - 2)
                marks = self.block(self.alikes.page_break())
                rest = Sentence(orths[cut:], spaces[cut:], marks[0].gap)
                sentences += [Sentence(orths[:cut], spaces[: cut - 1], gap), *marks, rest]
            part.sentences = sentences

    def add_ornaments(self, parts: list[Part]) -> None:
        ornament = self.line(self.rng.choice(_ORNAMENTS), BLANK_LINE)
        for part in parts[:-1]:
            part.sentences.append(ornament)

    def add_speakers(self, parts: list[Part]) -> None:
        """Each paragraph becomes a turn, under or after a name and perhaps a time."""
        rng = self.rng
        names = rng.choice(
            [[self.alikes.name() for _ in "abc"[: rng.randint(2, 3)]]] * 3 + [["Q", "A"]]
        )
        names = [name.upper() for name in names] if rng.random() < 0.25 else names
        form = rng.choice(["{n}:", "{n}:", "{n}:", "[{t}] {n}:", "{n} ({t}):", "{n}", "{n} {t}"])
        alone, turn = ":" not in form or rng.random() < 0.2, 0
        for part in parts:
            sentences = []
            for i, (orths, spaces, gap) in enumerate(part.sentences):
                if gap or not i:
                    turn += rng.choice([1, 1, 1, 2])
                    time = f"{turn // 4:02}:{turn * 15 % 60:02}"
                    label = self.line(form.format(n=names[turn % len(names)], t=time), gap)
                    if alone:
                        sentences.append(label)
                        gap = LINE
                    else:
                        orths, spaces = label.orths + orths, [*label.spaces, True, *spaces]
                sentences.append(Sentence(orths, spaces, gap))
            part.sentences = sentences

    def drop_blank_lines(self, parts: list[Part], lost: float) -> None:
        """As in a PDF's text, where a paragraph's end is `lost` if its last line is full."""
        for part in parts:
            part.headings = [heading._replace(gap=LINE) for heading in part.headings]
            sizes = [0, *(len(sentence.orths) for sentence in part.sentences)]
            for i, sentence in enumerate(part.sentences):
                if sentence.gap:
                    hidden = min(sizes[i : i + 2]) > 14 and self.rng.random() < lost
                    part.sentences[i] = sentence._replace(gap=SPACE if hidden else LINE)
