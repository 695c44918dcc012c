"""Do our chunks retrieve better? Prints a table for one set; docs/retrieval.md has the method.

Needs the extras `benchmarks` and `langchain`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import semchunk
import spacy
import typer
from chonkie import RecursiveChunker
from langchain_text_splitters import RecursiveCharacterTextSplitter
from retrieval_search import MiniLM, bm25
from retrieval_sets import Collection, read_set
from spacy.tokens import Doc

import spacy_cats

SIZES, BUDGETS = (500, 1000), (1500, 4000)  # characters


class Piece(NamedTuple):
    document: int
    start: int
    end: int
    indexed: str


def our_chunker(context: bool) -> Callable:
    return lambda doc, size: [
        (c.start_char, c.text, c.context) for c in spacy_cats.chunk(doc, size, context=context)
    ]


def peer(split: Callable[[str, int], Iterable[str]]) -> Callable:
    def chunker(doc: Doc, size: int) -> Iterable[tuple[int, str, str]]:
        text, end = doc.text, 0
        for part in split(text, size):
            start = text.index(part, end)
            end = start + len(part)
            yield start, part, ""

    return chunker


PEERS = {
    "LangChain": peer(
        lambda text, size: RecursiveCharacterTextSplitter(
            chunk_size=size, chunk_overlap=0
        ).split_text(text)
    ),
    "semchunk": peer(lambda text, size: semchunk.chunk(text, size, len, memoize=False)),
    "chonkie": peer(lambda text, size: [c.text for c in RecursiveChunker(chunk_size=size)(text)]),
}
OURS = {"spacy_cats": our_chunker(False), "spacy_cats, context": our_chunker(True)}


def cut(chunker: Callable, docs: list[Doc], size: int) -> list[Piece]:
    """Whitespace around a chunk is dropped, as some peers do themselves."""
    return [
        Piece(i, start + len(text) - len(text.lstrip()), start + len(text.rstrip()), context + text)
        for i, doc in enumerate(docs)
        for start, text, context in chunker(doc, size)
        if text.strip()
    ]


def recalls(collection: Collection, pieces: list[Piece], retriever: Callable) -> np.ndarray:
    """(questions, budgets): the share of each answer's characters, spaces aside, that is found.

    The best pieces are taken until the budget is used, and the last is cut to fit.
    """
    scores = retriever([q.text for q in collection.questions], [p.indexed for p in pieces])
    documents, starts, ends = np.array([piece[:3] for piece in pieces]).T
    found = []
    for question, row in zip(collection.questions, scores, strict=True):
        text, order = collection.texts[question.document], np.argsort(-row, kind="stable")
        wanted = sorted({i for a, b in question.answers for i in range(a, b) if text[i].strip()})
        lengths = (ends - starts)[order]
        spent, own = np.cumsum(lengths) - lengths, documents[order] == question.document
        taken = (np.array(BUDGETS)[:, None] - spent[own]).clip(0, lengths[own])
        firsts = starts[order][own]
        hits = np.searchsorted(wanted, firsts + taken) - np.searchsorted(wanted, firsts)
        found.append(100 * hits.sum(1) / len(wanted))
    return np.array(found).reshape(-1, len(BUDGETS))


def report(results: dict[str, np.ndarray]) -> None:
    """Takes (questions, sizes and budgets) for each chunker."""
    best = max(PEERS, key=lambda name: results[name].mean())
    columns = " | ".join(f"{size} / {budget}" for size in SIZES for budget in BUDGETS)
    print(f"| {len(results[best])} questions | {columns} | Mean | Minus {best} |")
    for name, rows in results.items():
        gains = (rows - results[best]).mean(1)
        margin = 1.96 * gains.std(ddof=1) / len(gains) ** 0.5
        cells = " | ".join(f"{mean:.1f}" for mean in [*rows.mean(0), rows.mean()])
        print(f"| {name} | {cells} | {gains.mean():+.1f} ± {margin:.1f} |")


def main(
    folder: Path,
    minilm: bool = False,
    every: int = 1,
    cache: Path | None = None,
    bf16: bool = False,
) -> None:
    """FOLDER holds chunking_evaluation, COVID-QA or QMSum meetings. The default is BM25."""
    nlp, retriever = spacy.blank("en"), MiniLM(cache, bf16) if minilm else bm25
    nlp.add_pipe("text_segmenter")
    results = defaultdict(list)
    for collection in read_set(folder, every):
        docs = list(nlp.pipe(collection.texts))
        for name, chunker in (PEERS | OURS).items():
            by_size = [recalls(collection, cut(chunker, docs, n), retriever) for n in SIZES]
            results[name].append(np.hstack(by_size))
    report({name: np.vstack(rows) for name, rows in results.items()})


if __name__ == "__main__":
    typer.run(main)
