"""Prints the tables of an English topic model's card, from its committed weights."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import typer
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

import spacy_cats
from spacy_cats.cli.pipelines import add_missing, load_pipeline
from spacy_cats.training.corpora.corpus_file import CorpusFile
from spacy_cats.training.corpora.inputs import read_corpus
from spacy_cats.training.corpora.topics import READERS
from spacy_cats.training.corpora.topics.article import Article
from spacy_cats.training.scoring import metrics
from spacy_cats.training.scoring.evaluation import Protocol, Trial
from spacy_cats.training.scoring.topics import segmentations

KEY = "segments"
# A folder, how its texts are laid out, the level, and whether each source gets a row.
RUNS = [
    ("dev-written", "paragraphs", 2, True),
    ("dev-spoken", "paragraphs", 2, True),
    ("unseen", "paragraphs", 2, True),
    ("unseen-lectures", "no line ends", 2, False),
    ("dev-written", "no line ends", 2, False),
    ("dev-written", "headings", 2, False),
    ("dev-wikipedia", "paragraphs", 2, False),
    ("dev-wikipedia", "paragraphs", 1, False),
]


def lay_out(article: Article, layout: str, level: int) -> Article:
    """With "headings", the titles are lines of the text, and every other one has numbers."""
    sections, numbered = [], len(article.sections) % 2
    for number, section in enumerate(article.sections, start=1):
        heading = [f"{number}. " * numbered + section.title] * bool(section.title)
        units = heading * (layout == "headings") + section.units
        if sections and section.level > level + 1 and level == 1:
            sections[-1].units += units
        else:
            sections.append(replace(section, units=units))
    return replace(article, sections=sections)


def text_of(reference: Doc, layout: str, wrapped: bool) -> str:
    paragraphs = reference.text.split("\n\n")
    if layout == "headings" and wrapped:  # as from a PDF, with no blank line
        return "\n".join(textwrap.fill(each, 80, break_on_hyphens=False) for each in paragraphs)
    return " ".join(reference.text.split()) if layout == "no line ends" else reference.text


def examples_of(nlp: Language, path: Path, layout: str, level: int) -> Iterator[Example]:
    for i, article in enumerate(READERS["sections"](CorpusFile(path))):
        if reference := lay_out(article, layout, level).to_doc(nlp):
            yield Example(nlp(text_of(reference, layout, wrapped=i % 3 == 0)), reference)


def scores_of(examples: list[Example], level: int) -> list[float]:
    """Pk, F1 and cuts by default, Pk with the number given, and the two baselines' Pk."""

    def cut(counts: Iterable[int | None]) -> tuple[list[np.ndarray], list[np.ndarray]]:
        for eg, n in zip(examples, counts, strict=True):
            eg.x.spans["cut"] = spacy_cats.resegment(eg.x, n_segments=n, level=level)
        return segmentations(examples, "cut")

    golds, found = cut([None] * len(examples))
    _, counted = cut(len(eg.y.spans[KEY]) for eg in examples)
    others = counted, map(metrics.no_boundaries, golds), map(metrics.evenly_spaced, golds)
    scores = metrics.score(golds, found)
    n_found, n_true = (sum(row[1:].sum() for row in rows) for rows in (found, golds))
    pks = [100 * (metrics.score(golds, list(rows)).pk or 0) for rows in others]
    return [100 * (scores.pk or 0), 100 * scores.f1, n_found / max(n_true, 1), *pks]


def shares(examples: list[Example]) -> np.ndarray:
    """(sentences, 2): each sentence's score, and whether a section truly starts there."""
    pairs = []
    for example in examples:
        true = {span.start_char for span in example.y.spans[KEY]}
        pairs += [(p, span.start_char in true) for span, p in example.x._.boundary_scores[1:]]
    return np.array(pairs).reshape(-1, 2)


def row(*cells: Any) -> None:
    print("|", " | ".join(f"{c:.1f}" if isinstance(c, float) else str(c) for c in cells), "|")


def header(*titles: str) -> None:
    print(flush=True)
    row(*titles)
    print("|---" * len(titles) + "|")


def print_sections(nlp: Language, sections: Path) -> None:
    header("Set", "Pk", "F1", "Cuts", "Pk, number given", "None", "Even")
    pooled = []
    for folder, layout, level, each in RUNS:
        table = {}
        for path in sorted((sections / folder).glob("*")):
            examples = list(examples_of(nlp, path, layout, level))
            table[path.name.partition(".")[0]] = scores_of(examples, level)
            pooled += [shares(examples)] * (each and not folder.startswith("unseen"))
        if table:
            name = f"**{folder}**, {layout}" + ", main sections" * (level == 1)
            row(name, *np.mean(list(table.values()), axis=0))
            for source, scores in table.items() if each else ():
                row(source, *scores)
    scores, true = np.concatenate(pooled).T
    bins = (scores * 10).astype(int).clip(max=9)
    used = np.unique(bins)
    header("Mean score", *(f"{scores[bins == i].mean():.2f}" for i in used))
    row("Share of true starts", *(f"{true[bins == i].mean():.2f}" for i in used))


def print_published(nlp: Language, corpus: Path) -> None:
    header("Set", "Documents", "k", "Pk", "F1", "None", "Even")
    runs = [(path, Protocol()) for path in sorted(corpus.glob("test/*.spacy"))]
    runs += [(p, Protocol(convention="koshorek", level=1)) for p, _ in runs if "727" in p.name]
    for path, protocol in runs:
        docs = read_corpus(path, nlp)
        ours, none, even = Trial(nlp, "text_segmenter", docs, protocol).report()
        name = path.stem + ", Koshorek's convention, `--level 1`" * (protocol.level == 1)
        figures = (100.0 * (x or 0) for x in (ours["pk"], ours["f1"], none["pk"], even["pk"]))
        row(name, ours["documents"], ours["k"] or "", *figures)


def main(model: str, sections: Path, corpus: Path) -> None:
    """SECTIONS has a folder for each split, and CORPUS is the folder that gather.py wrote."""
    nlp = load_pipeline(model)
    add_missing(nlp, model, [KEY])
    nlp.max_length = 10**7
    print_sections(nlp, sections)
    print_published(nlp, corpus)


if __name__ == "__main__":
    typer.run(main)
