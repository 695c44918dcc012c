"""Speed, memory, start-up time and accuracy beside the peers, from raw text to result.

Each system runs in a process of its own, on the same documents, one at a time.
Needs the extra `benchmarks`, and Linux.
"""

import json
import multiprocessing
import re
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path
from typing import Any

import typer
from speed_systems import SYSTEMS, UNIT, remember_embeddings

N_TUNING_DOCS = 16


def peak_megabytes() -> float:
    """Unlike getrusage, this does not count the process that started this one."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def in_new_process(function: Any, *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def measure(task: str, name: str, settings: tuple, texts: list[str]) -> tuple[dict, list]:
    start = time.perf_counter()
    segment = SYSTEMS[task][name].make(*settings)
    segment("A first text. It loads the model. Then the clock starts. So it goes. " * 2)
    ready = time.perf_counter()
    cuts = list(map(segment, texts))
    rate = sum(len(text.split()) for text in texts) / (time.perf_counter() - ready)
    return {"words/s": rate, "peak MB": peak_megabytes(), "start-up s": ready - start}, cuts


def read_gold(task: str, corpus: Path, limit: int) -> tuple[list, list[str]]:
    import spacy

    from spacy_cats.corpora.evaluation import Protocol, references
    from spacy_cats.corpora.inputs import read_corpus

    docs = list(references(read_corpus(corpus, spacy.blank("en")), Protocol(), task, task))
    docs = list(islice(docs[:: max(1, len(docs) // limit)], limit))
    return docs, [doc.text for doc in docs]


def accuracy(task: str, golds: list, cuts: list[list[int]]) -> float:
    """Pk for topics and F1 for EDUs, as `evaluate` gives them."""
    import numpy as np
    from spacy.training import Example

    from spacy_cats.core.groups import partition
    from spacy_cats.edus.scorer import score_spans
    from spacy_cats.topics.scoring.scorer import score_segments

    examples = [Example(gold.copy(), gold) for gold in golds]
    for example, offsets in zip(examples, cuts, strict=True):
        starts = np.searchsorted(example.x.to_array("IDX"), [0, *offsets], "right") - 1
        example.x.spans[task] = partition(example.x, np.unique(starts), "FOUND")
    if task == "segments":
        return 100 * score_segments(examples, spans_key=task)["segments_pk"]
    return 100 * score_spans(examples, spans_key=task, task=task)["spans_edus_f"]


def tune(dev: Path, limit: int) -> dict[str, tuple]:
    remember_embeddings()
    golds, texts = read_gold("segments", dev, limit)
    return {
        name: min(grid, key=lambda s: accuracy("segments", golds, list(map(make(*s), texts))))
        for name, (make, grid, _) in SYSTEMS["segments"].items()
        if len(grid) > 1
    }


def plot(rows: list[dict], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.4), layout="constrained")
    titles = {"segments": "Topics: Pk, lower is better", "edus": "EDUs: F1"}
    for axes, (task, title) in zip(figure.subplots(1, 2), titles.items(), strict=True):
        axes.set(title=title, xscale="log", xlabel="words a second")
        axes.margins(0.25)
        axes.yaxis.set_inverted(task == "segments")
        for i, row in enumerate(r for r in rows if r["task"] == task and r["score"] is not None):
            point = row["words/s"], row["score"]
            axes.scatter(*point, color="#c2410c" if "spacy_cats" in row["system"] else "#475569")
            offset = (0, -14 if i % 2 else 7)
            axes.annotate(row["system"], point, offset, textcoords="offset points", ha="center")
    figure.savefig(path, dpi=100)


def main(
    topics_dev: Path, topics: Path, edus: Path, output: Path, n_topics: int = 25, n_edus: int = 15
) -> None:
    """The peers are tuned on TOPICS_DEV. OUTPUT is a folder for speed.json and speed.png."""
    chosen, rows, rates = in_new_process(tune, topics_dev, N_TUNING_DOCS), [], {}
    for task, corpus, limit in (("segments", topics, n_topics), ("edus", edus, n_edus)):
        golds, texts = read_gold(task, corpus, limit)
        print(f"\n{task}: {len(texts)} documents, {sum(len(t.split()) for t in texts):,} words")
        for name, system in SYSTEMS[task].items():
            row, cuts = in_new_process(measure, task, name, chosen.get(name, ()), texts)
            rates[name] = row["words/s"]
            row["units"] = rates[name] / rates[UNIT]
            row["score"] = accuracy(task, golds, cuts) if system.scored else None
            cells = (f"{key} {value:,.2f}" for key, value in row.items() if value is not None)
            print(f"{name:24}", *cells, chosen.get(name, ""), sep="  ", flush=True)
            rows.append({"task": task, "system": name, **row})
    output.mkdir(parents=True, exist_ok=True)
    (output / "speed.json").write_text(json.dumps(rows, indent=2))
    plot(rows, output / "speed.png")


if __name__ == "__main__":
    typer.run(main)
