"""Notes blocks by the numbers of their lines."""

from collections.abc import Callable
from itertools import accumulate

from ... import groups
from ...text.markdown import Block
from ..draft import Draft


class Lines:
    def __init__(self, text: str) -> None:
        lines = text.split("\n")
        self.draft = Draft(text)
        self._starts = [0, *accumulate(len(line) + 1 for line in lines)]
        self._lines = [line.rstrip() for line in lines]

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, number: int) -> str:
        """The lines before the first and after the last are blank."""
        return self._lines[number] if 0 <= number < len(self._lines) else ""

    def find(self, start: int, is_it: Callable[[str], object]) -> int:
        """The number of the first such line from `start` on, or else of the end."""
        return next((i for i in range(start, len(self)) if is_it(self._lines[i])), len(self))

    def add(self, label: str, start: int, stop: int) -> int:
        """Returns `stop`, the line after the block."""
        end_char = min(self._starts[min(stop, len(self))], len(self.draft.text))
        self.draft.blocks.append(Block(label, self._starts[start], end_char))
        return stop

    def finish(self) -> Draft:
        """A first heading that is alone at the highest level is the document's title."""
        levels = [block.label for block in self.draft.blocks if block.label in groups.HEADINGS]
        if levels[:1] == ["H1"] and levels.count("H1") == 1:
            self.draft.title = self.draft.headings[0]
        return self.draft

    def add_heading(self, level: int, title: str, start: int, stop: int) -> int:
        self.draft.headings.append(title)
        return self.add(groups.HEADINGS[min(level, 6) - 1], start, stop)
