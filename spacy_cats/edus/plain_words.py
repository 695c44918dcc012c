"""A Doc's words as its reader sees them: without markup."""

from itertools import compress

import numpy as np
from spacy.tokens import Doc

from ..text.markup import Range, have_signs
from ..text.type_cache import TypeCache
from ..text.words import Words

_signs = TypeCache(have_signs)


class PlainWords(Words):
    """A token that is all markup is passed over like whitespace, and one with some loses that."""

    def __init__(self, doc: Doc) -> None:
        super().__init__(doc)
        self.wholes: list[Range] = []
        self.bars: list[int] = []
        self._marked_up: Words | None = None
        if self.layout.blocks or _signs(self.hashes, self.strings).any():
            hidden, self.wholes, self.bars = self.layout.markup
            if hidden.any():
                self._leave_out(self.layout.text, hidden)

    def _leave_out(self, text: str, hidden: np.ndarray) -> None:
        self._marked_up = whole = Words(self.doc)
        counts = np.append(0, np.cumsum(hidden))
        n_hidden = counts[self.end_chars] - counts[self.start_chars]
        kept = n_hidden < self.end_chars - self.start_chars
        hashes = whole.hashes.copy()
        for i in np.flatnonzero(kept & (n_hidden > 0)).tolist():
            start = self.start_chars[i]
            shown = ~hidden[start : self.end_chars[i]]
            word = "".join(compress(text[start : self.end_chars[i]], shown))
            hashes[i] = self.strings.add(word)
            self.start_chars[i] = start = start + shown.argmax()
            self.end_chars[i] = start + len(word)
        self.tokens, self.hashes = self.tokens[kept], hashes[kept]
        self.start_chars, self.end_chars = self.start_chars[kept], self.end_chars[kept]
        self.spaced = np.diff(np.cumsum(whole.spaced)[kept], prepend=0) > 0

    def start_tokens(self, starts: np.ndarray) -> list[int]:
        """A span starts with the markup that opens its first word, its line or its block."""
        if (whole := self._marked_up) is None:
            return super().start_tokens(starts)
        tokens = self.tokens.copy()
        blocks = [block.start for block in self.layout.blocks]
        lines, fences = whole.line_ends > 0, np.zeros(len(whole) + 1, dtype=bool)
        fences[whole.start_chars.searchsorted([start for start, _ in self.wholes])] = True
        openers = [whole.tokens[mask] for mask in (whole.spaced, lines, lines & fences[:-1])]
        for places in (*openers, np.array(blocks, dtype=np.int64)):  # the later kind outranks
            last = np.full(len(self) + 1, -1)
            np.maximum.at(last, self.index(places), places)
            tokens = np.where(last[:-1] < 0, tokens, last[:-1])
        return [0, *tokens[starts[starts > 0]].tolist()]
