"""Unlabelled English that is not an encyclopaedia: fiction, speeches, mail, news, talk.

Writes each text as one line of JSONL, in runs of paragraphs, for `spacy-cats convert`.
"""

import re
from collections.abc import Iterator
from pathlib import Path

import srsly

# Old spelling, or meetings that QMSum also holds.
LEFT_OUT = re.compile(r"README|categories|shakespeare|bible|^Bed\d|^Bmr\d")
SPEECHES = ("inaugural", "state_union")
RUN_WORDS = 220
MAX_WORDS = 60_000  # of one book


def masc_paragraphs(text: str) -> Iterator[str]:
    """MASC has a sentence of word_TAG pairs to a block, and no paragraphs."""
    blocks = re.split(r"\n\s*\n", text)
    for first in range(0, len(blocks), 4):
        pairs = " ".join(blocks[first : first + 4]).split()
        joined = " ".join(pair.rpartition("_")[0] for pair in pairs)
        joined = re.sub(r" (?=([.,;:!?%)]|n't|'[a-z]{1,2})( |$))|(?<=\() ", "", joined)
        yield re.sub(r"(?<=\w) - (?=\w)", "-", joined)


def paragraphs(path: Path) -> Iterator[str]:
    text = path.read_text("utf-8", errors="ignore")
    if "masc_tagged" in path.parts:
        return masc_paragraphs(text)
    gap = r"\n\s*\n" if "gutenberg" in path.parts else r"\n"
    return iter(re.split(gap, text.replace("_", "")))


def runs(path: Path) -> Iterator[str]:
    run, size, total = [], 0, 0
    for paragraph in paragraphs(path):
        if words := paragraph.split():
            run.append(" ".join(words))
            size += len(words)
        if size >= RUN_WORDS:
            yield "\n\n".join(run)
            run, size, total = [], 0, total + size
            if total >= MAX_WORDS:
                return
    if run:
        yield "\n\n".join(run)


def write_varied_text(corpora: list[Path], output: Path) -> Path:
    """`corpora` are the folders of NLTK's gutenberg, inaugural, masc_tagged and state_union."""
    records = (
        # The speeches share their subjects, so they count as one text and never meet.
        {"id": "speech" if corpus.name in SPEECHES else path.stem, "segments": list(runs(path))}
        for corpus in corpora
        for path in sorted(corpus.rglob("*.txt"))
        if not LEFT_OUT.search(path.name)
    )
    srsly.write_jsonl(output, records)
    return output
