"""Speed, memory, start-up time and accuracy beside the peers, from raw text to result.

Each system runs in a process of its own, on the same documents, one at a time.
Needs the extra `benchmarks`, and Linux.
"""

import json
import multiprocessing
import re
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import mean
from typing import Any

import typer
from speed_accuracy import DOMAINS, accuracy, read_gold, tune_and_score
from speed_systems import SYSTEMS, UNIT


def peak_megabytes() -> float:
    """Unlike getrusage, this does not count the process that started this one."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1.024e-3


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


def median_run(n_runs: int, task: str, name: str, settings: tuple, texts: list[str]) -> tuple:
    """Half a second of work can be a third slower in one run than in the next."""
    runs = [in_new_process(measure, task, name, settings, texts)]
    if sum(len(text.split()) for text in texts) / runs[0][0]["words/s"] < 5:
        runs += [in_new_process(measure, task, name, settings, texts) for _ in range(n_runs - 1)]
    return sorted(runs, key=lambda run: run[0]["words/s"])[len(runs) // 2]


def plot(rows: list[dict], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.6), layout="constrained")
    titles = {"segments": "Topics: mean Pk of four sets, lower is better", "edus": "EDUs: F1"}
    for axes, (task, title) in zip(figure.subplots(1, 2), titles.items(), strict=True):
        axes.set(title=title, xscale="log", xlabel="words a second")
        axes.margins(0.25)
        axes.yaxis.set_inverted(task == "segments")
        for i, row in enumerate(r for r in rows if r["task"] == task and r["score"] is not None):
            point = row["words/s"], mean(row[key] for key in ("score", *DOMAINS) if key in row)
            axes.scatter(*point, color="#c2410c" if "spacy_cats" in row["system"] else "#475569")
            offset = (0, -14 if i % 2 else 7)
            axes.annotate(row["system"], point, offset, textcoords="offset points", ha="center")
    figure.savefig(path, dpi=100)


def main(
    topics_dev: Path,
    topics: Path,
    edus: Path,
    sections: Path,
    output: Path,
    n_topics: int = 25,
    n_edus: int = 15,
    n_sections: int = 1,
    n_runs: int = 5,
    bf16: bool = False,
) -> None:
    """The peers are tuned on TOPICS_DEV. TOPICS and EDUS are timed and scored.

    The first --n-sections documents of each source in SECTIONS are only scored. OUTPUT is a
    folder for speed.json and speed.png, and for accuracy.json, which a second run reuses.
    A system that takes under five seconds is run --n-runs times, and the median run counts.
    --bf16 speeds up the peers' encoder where nothing is timed.
    """
    output.mkdir(parents=True, exist_ok=True)
    if not (kept := output / "accuracy.json").exists():
        scores = in_new_process(tune_and_score, topics_dev, sections, n_sections, bf16)
        kept.write_text(json.dumps(scores, indent=2))
    tuned, rows, rates = {"segments": json.loads(kept.read_text()), "edus": {}}, [], {}
    for task, corpus, limit in (("segments", topics, n_topics), ("edus", edus, n_edus)):
        golds, texts = read_gold(task, corpus, limit)
        print(f"\n{task}: {len(texts)} documents, {sum(len(t.split()) for t in texts):,} words")
        for name, system in SYSTEMS[task].items():
            known = tuned[task].get(name, {})
            row, cuts = median_run(n_runs, task, name, known.get("settings", ()), texts)
            rates[name] = row["words/s"]
            row["units"] = rates[name] / rates[UNIT]
            row["score"] = accuracy(task, golds, cuts) if system.scored else None
            cells = (f"{key} {value:,.2f}" for key, value in row.items() if value is not None)
            print(f"{name:24}", *cells, sep="  ", flush=True)
            rows.append({"task": task, "system": name, **row, **known})
    (output / "speed.json").write_text(json.dumps(rows, indent=2))
    plot(rows, output / "speed.png")


if __name__ == "__main__":
    typer.run(main)
