"""Topic corpora that are stored as lines of text."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from .... import groups
from ....errors import CatsError
from ....text import markdown
from ..corpus_file import CorpusFile
from .article import Article, Section, add_heading

_FINITE_VERBS = {"is", "are", "was", "were", "has", "have", "had"}
_PLACEHOLDER = re.compile(r"\*\*\*(LIST\*\*\*\.?|formula\*\*\*|codice\*\*\*)")


def _is_heading(line: str) -> bool:
    """WikiExtractor marks a heading only by adding a full stop to it."""
    if line.startswith("Section::::"):
        return True
    if len(line) > 70 or not line.endswith(".") or line[0].islower():
        return False
    words = line.split()
    return len(words) <= 8 and _FINITE_VERBS.isdisjoint(words)


def read_wikiextractor(file: CorpusFile) -> Iterator[Article]:
    article, opened, titled, padding = None, 0, False, ""
    for number, line in file.lines():
        if not line.strip():
            continue
        if tag := re.match(r'\s*<doc id="([^"]*)"', line):
            if article:
                break
            article = Article(tag[1], [Section(1)], paragraphs=True)
            # Spaces after the tag were added to every line, and would hide the headings.
            opened, titled, padding = number, False, line[len(line.rstrip()) :]
        elif article is None:
            raise file.error(number, 'text outside <doc id="..."> and </doc>.')
        elif line.strip() == "</doc>":
            yield article
            article = None
        elif not titled:
            article.title, titled = html.unescape(line.strip()), True
        elif _is_heading(line.removesuffix(padding)):
            title = line.strip().removeprefix("Section::::").removesuffix(".")
            add_heading(article.sections, 2, html.unescape(title))
        else:
            article.sections[-1].units.append(html.unescape(line))
    if article:
        raise file.error(opened, "this <doc> has no </doc>. Is the file cut short?")


def read_wiki727k(file: CorpusFile) -> Iterator[Article]:
    sections = [Section(1)]
    for number, line in file.lines():
        if line.lstrip().startswith("========"):
            marker = re.match(r"\s*========,(\d{1,2}),", line)
            if not marker:
                raise file.error(number, "a section must open with ========,LEVEL,Title.")
            add_heading(sections, int(marker[1]))
        elif (sentence := _PLACEHOLDER.sub("", line)).strip():
            sections[-1].units.append(sentence)
    yield Article(file.path.name, sections, levelled=True)


def read_klexikon(file: CorpusFile) -> Iterator[Article]:
    sections = [Section(1)]
    for _, line in file.lines():
        if marker := re.match(r"(={2,}) ", line):
            add_heading(sections, len(marker[1]))
        elif line.strip():
            sections[-1].units.append(line)
    yield Article(file.path.name, sections, levelled=True)


def read_choi(file: CorpusFile) -> Iterator[Article]:
    sections = [Section()]
    for _, line in file.lines():
        if line.strip() == "=" * 10:
            sections.append(Section())
        else:
            sections[-1].units.append(line)
    yield Article(file.path.name, sections)


def chen_titles(file: CorpusFile) -> Path:
    head, _, tail = file.path.name.rpartition(".text")
    return file.path.with_name(f"{head}.segmenttitles{tail}")


def read_chen(file: CorpusFile) -> Iterator[Article]:
    titles = CorpusFile(chen_titles(file), file.encoding)
    if not titles.path.exists():
        raise CatsError(f"{file.path} needs its titles in {titles.path}, which is missing.")
    rows = [(number, line) for number, line in titles.lines() if line.strip()]
    texts = [line for _, line in file.lines()]
    if len(rows) != len(texts):  # an empty line is a paragraph only if it has a title
        filled = [line for line in texts if line.strip()]
        texts = texts[: len(rows)] if not "".join(texts[len(rows) :]).strip() else filled
    if len(rows) != len(texts):
        raise file.error(
            min(len(rows), len(texts)) + 1,
            f"{len(texts)} paragraphs, but {titles.path.name} has {len(rows)} titles.",
        )
    articles: dict[str, Article] = {}
    previous = None
    for (number, row), text in zip(rows, texts, strict=True):
        fields = re.fullmatch(r"\s*(\d+),\d+,(.*?)\s*", row)
        if not fields:
            raise titles.error(number, "expected DOCUMENT,PARAGRAPH,TITLE.")
        sections = articles.setdefault(fields[1], Article(fields[1], [])).sections
        if fields.groups() != previous:
            sections.append(Section())
        previous = fields.groups()
        sections[-1].units.append(text.rpartition("\x01")[2])
    yield from articles.values()


def read_markdown(file: CorpusFile) -> Iterator[Article]:
    """Headings are the boundaries. They, code and tables are left out of the text."""
    sections = [Section(1)]
    for block in markdown.blocks(file.text):
        if block.label in groups.HEADINGS:
            add_heading(sections, max(2, int(block.label[1])), markdown.plain_text(block.content))
        elif block.label == markdown.PARAGRAPH:
            sections[-1].units.append(markdown.plain_text(block.content))
    yield Article(file.path.name, sections, paragraphs=True, levelled=True)
