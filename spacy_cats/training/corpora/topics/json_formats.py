"""Topic corpora that are stored as JSON."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Any

from ....files.reading import LINE_END
from ..corpus_file import CorpusFile
from .article import Article, Section, add_heading


def _texts(values: Any) -> list[str]:
    if not isinstance(values, list) or not all(isinstance(v, str) for v in values):
        raise TypeError("not a list of texts")
    return values


def _cut(units: list[str], starts: list[int]) -> list[Section]:
    if not all(0 <= start <= len(units) for start in starts):
        raise ValueError(f"a segment lies outside the {len(units)} turns")
    bounds = sorted({0, *starts, len(units)})
    return [Section(units=units[start:end]) for start, end in pairwise(bounds)]


def _records(file: CorpusFile) -> Iterator[tuple[int, Any]]:
    records = file.json()
    if not isinstance(records, list):
        raise file.error(1, "expected a JSON list of documents.")
    return enumerate(records, start=1)


def read_wikisection(file: CorpusFile) -> Iterator[Article]:
    shape = '"text", and "annotations" that have "begin" and "length"'
    for number, record in _records(file):
        with file.expecting(shape, f"article {number}"):
            text, sections = record["text"], []
            for span in sorted(record["annotations"], key=lambda span: span["begin"]):
                if not 0 <= span["begin"] <= len(text):
                    raise ValueError("a section starts outside the text")
                section = text[span["begin"] : span["begin"] + span["length"]]
                sections.append(Section(units=section.split("\n")))
        yield Article(str(record.get("id", number)), sections, paragraphs=True)


def read_qmsum(file: CorpusFile) -> Iterator[Article]:
    record = file.json()
    with file.expecting('"meeting_transcripts" and "topic_list"'):
        turns = _texts([turn["content"] for turn in record["meeting_transcripts"]])
        spans = [span for t in record["topic_list"] for span in t["relevant_text_span"]]
        sections = _cut(turns, [int(span[0]) for span in spans])
    yield Article(file.path.name, sections)


def read_dialseg(file: CorpusFile) -> Iterator[Article]:
    for number, record in _records(file):
        with file.expecting('"utterances" and "segments"', f"dialogue {number}"):
            ends = list(accumulate(map(int, record["segments"])))
            sections = _cut(_texts(record["utterances"]), ends)
        yield Article(str(record.get("dial_id", number)), sections)


def _paragraphs(text: str) -> list[str]:
    return [part for part in re.split(r"\n\s*\n", LINE_END.sub("\n", text)) if part.strip()]


def plain_article(name: str, record: dict[str, Any]) -> Article:
    segments = record["segments"]
    if isinstance(segments, list):  # `spacy-cats segment` writes objects
        segments = [s["text"] if isinstance(s, dict) else s for s in segments]
    sections = [Section(units=_paragraphs(text)) for text in _texts(segments)]
    return Article(name, sections, paragraphs=True)


def _sectioned_article(name: str, record: dict[str, Any]) -> Article:
    """Here level 1 is a main section. An untitled opening before titled ones is a preface."""
    given = record["sections"]
    *titles, title = _texts([each.get("title") or "" for each in (*given, record)])
    levels = [each.get("level") for each in given]
    if not all(level is None or (type(level) is int and 0 < level < 100) for level in levels):
        raise ValueError("a level must be a whole number, and 1 is a main section")
    sections: list[Section] = []
    texts = _texts([each["text"] for each in given])
    for text, level, heading in zip(texts, levels, titles, strict=True):
        preface = not sections and not heading and any(titles)
        add_heading(sections, 1 if preface else (level or 1) + 1, " ".join(heading.split()))
        sections[-1].units += _paragraphs(text)
    return Article(name, sections, paragraphs=True, levelled=any(levels), title=title)


def read_jsonl(file: CorpusFile) -> Iterator[Article]:
    """A document a line: its segments' texts, or its `sections` with titles and levels."""
    shape = '["text", ...], {"segments": ["text", ...]} or {"sections": [{"text": "..."}, ...]}'
    for number, line in file.lines():
        if not line.strip():
            continue
        record = file.json(line, number)
        if not isinstance(record, dict):
            record = {"segments": record}
        read = plain_article if "segments" in record else _sectioned_article
        with file.expecting(shape, f"line {number}"):
            article = read(str(record.get("id", f"{file.path.name}:{number}")), record)
        yield article
