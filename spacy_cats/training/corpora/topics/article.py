"""A segmented document as corpora give it, and as the Doc that training reads."""

from dataclasses import dataclass, field, replace

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from .... import groups
from ....text.sentences import find_sentences
from ....text.words import Words
from ...rebuild import set_sentences


@dataclass
class Section:
    level: int = 2  # as in Wiki-727K: 1 is the preface, 2 a top-level heading
    units: list[str] = field(default_factory=list)
    title: str = ""


@dataclass
class Article:
    """Units are sentences or, with `paragraphs`, texts whose sentences we find."""

    id: str
    sections: list[Section]
    paragraphs: bool = False
    levelled: bool = False  # whether the format tells main sections from subsections
    title: str = ""

    def to_doc(self, nlp: Language) -> Doc | None:
        sections = [
            replace(section, units=units)
            for section in self.sections
            if (units := [self._tidy(unit) for unit in section.units if unit.strip()])
        ]
        if not sections:
            return None
        units = [unit for section in sections for unit in section.units]
        # Breaks that stand only between sections would give the answer away.
        gap = "\n" if any("\n" in unit for unit in units) else " "
        gap = "\n\n" if self.paragraphs and len(units) > len(sections) else gap
        doc = nlp.tokenizer(gap.join(units))
        words = Words(doc)
        offsets = np.cumsum([0, *(len(unit) + len(gap) for unit in units[:-1])])
        firsts = np.searchsorted(words.start_chars, offsets)
        found = find_sentences(words, "own", lines=True) if self.paragraphs else firsts
        set_sentences(doc, words.start_tokens(np.union1d(firsts, found)))
        openers = firsts[np.cumsum([0, *(len(section.units) for section in sections[:-1])])]
        starts = words.start_tokens(openers)
        doc.spans[groups.SEGMENTS] = groups.partition(doc, starts, groups.SEGMENT)
        doc.spans[groups.SEGMENTS].attrs.update(
            levels=[section.level for section in sections],
            levelled=self.levelled,
            titles=[section.title for section in sections],
            title=self.title,
        )
        doc.user_data["id"] = self.id
        return doc

    def _tidy(self, unit: str) -> str:
        """Single spaces. A paragraph keeps its lines, which may be turns or items."""
        lines = unit.split("\n") if self.paragraphs else [unit]
        return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def add_heading(sections: list[Section], level: int, title: str = "") -> None:
    """Opens a section. A run of headings opens one, at the highest level among them."""
    if sections and not sections[-1].units and sections[-1].level > 1:
        sections[-1].level = min(sections[-1].level, level)
    else:
        sections.append(Section(level, title=title))
