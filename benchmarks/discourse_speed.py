"""What connectives and trees add to the time of EDUs, and how all three grow with a text."""

import multiprocessing
import resource
import sys
import time
from itertools import accumulate
from pathlib import Path

import spacy
import torch
import typer
from spacy.language import Language

from spacy_cats.cli.pipelines import add_missing
from spacy_cats.files.docbins import read_docs

TASKS = ("edus", "connectives", "relations")
N_RUNS = 3


def pipeline() -> Language:
    torch.set_num_threads(1)
    add_missing(nlp := spacy.blank("en"), "en", TASKS)
    nlp("A first text loads the models, so that the clock does not count them.")
    return nlp


def seconds(nlp: Language, texts: list[str]) -> list[float]:
    """The CPU time up to the end of each pipe, a document at a time. Tokenizing is left out."""
    totals = [0.0] * len(TASKS)
    for doc in map(nlp.make_doc, texts):
        for i, (_, pipe) in enumerate(nlp.pipeline):
            start = time.process_time()
            pipe(doc)
            totals[i] += time.process_time() - start
    return list(accumulate(totals))


def book(text: str) -> tuple[list[float], float]:
    """The times, and how many MB the process's peak memory rose."""
    nlp, unit = pipeline(), 1e6 if sys.platform == "darwin" else 1e3
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    times = seconds(nlp, [text])
    return times, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / unit


def ratios(times: list[float]) -> str:
    one, two, three = times
    return f"with connectives {two / one:.2f} times, with trees too {three / one:.2f}"


def main(corpus: Path) -> None:
    """CORPUS is a DocBin. Its texts are timed one by one, and then repeated to fill a book."""
    texts = [doc.text for doc in read_docs(corpus, spacy.blank("en").vocab)]
    whole = "\n\n".join(texts)
    for size in (100_000, 1_000_000):
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            times, memory = pool.apply(book, [(whole * (size // len(whole) + 1))[:size]])
        print(f"{size:,} characters: {times[2]:.1f} s, {memory:.0f} MB more; {ratios(times)}")
    nlp = pipeline()
    times = min((seconds(nlp, texts) for _ in range(N_RUNS)), key=sum)
    n_words = sum(not token.is_space for text in texts for token in nlp.make_doc(text))
    print(f"Documents: EDUs {n_words / times[0]:,.0f} words a second, {ratios(times)}")


if __name__ == "__main__":
    typer.run(main)
