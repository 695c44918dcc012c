"""Novels in the `sections` layout, so that the topic models know chapters and dialogue."""

import re
from collections.abc import Iterator
from pathlib import Path

import srsly

BOOKS = re.compile("austen|melville|thursday")  # those whose chapters are marked alike
CHAPTER = re.compile(r"^(?:CHAPTER|Chapter) [\dIVXLC]+\s*$", re.MULTILINE)
N_CHAPTERS = 5  # in a document


def chapters(text: str) -> Iterator[dict[str, str]]:
    for chapter in CHAPTER.split(text.replace("_", ""))[1:]:
        paragraphs = [" ".join(each.split()) for each in re.split(r"\n\s*\n", chapter.strip())]
        title = paragraphs.pop(0).rstrip(".") if len(paragraphs[0].split()) < 9 else ""
        yield {"title": title, "text": "\n\n".join(paragraphs)}


def write_novels(gutenberg: Path, output: Path) -> Path:
    """`gutenberg` is the folder of NLTK's corpus of that name."""
    paths = (path for path in sorted(gutenberg.rglob("*.txt")) if BOOKS.search(path.name))
    books = [list(chapters(path.read_text("latin-1"))) for path in paths]
    runs = (book[i : i + N_CHAPTERS] for book in books for i in range(0, len(book), N_CHAPTERS))
    srsly.write_jsonl(output, ({"sections": run} for run in runs))
    return output
