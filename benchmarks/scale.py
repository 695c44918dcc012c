"""Time and memory of both `en` pipes against a text's length, and over a long stream."""

import io
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import textwrap
import time
from pathlib import Path

import typer
from speed import in_new_process, peak_megabytes

SAMPLE = (Path(__file__).parent.parent / "assets/sample.txt").read_text("utf-8")
SHAPES = {
    "prose": SAMPLE + "\n",
    "one endless sentence": SAMPLE.lower().replace(".", "").replace("\n", " "),
    "hard-wrapped, no blank line": textwrap.fill(SAMPLE, 72) + "\n",
    "newlines": "\n",
    "n_segments, one in 300 characters": SAMPLE + "\n",
}
SIZES = (100_000, 1_000_000)  # characters
BOOKS = {5_000_000: 1500, 19_900_000: 4000}  # characters, and the megabytes that they may take


def measure(shape: str) -> str:
    import spacy

    seconds, pattern = [], SHAPES[shape]
    for size in SIZES:
        nlp, count = spacy.blank("en"), size // 300 if "n_segments" in shape else None
        nlp.add_pipe("text_segmenter", config={"n_segments": count})
        nlp.add_pipe("edu_segmenter")
        nlp(SAMPLE)
        start = time.perf_counter()
        nlp((pattern * (size // len(pattern) + 1))[:size])
        seconds.append(time.perf_counter() - start)
    short, long = seconds
    return f"{short:.2f} s, {long:.2f} s: {long / short:.1f} times. {peak_megabytes():,.0f} MB"


def book(size: int, cap: int, pattern: str) -> str:
    """Reads a file of this size and runs both pipes, or fails if that needs over `cap` MB."""
    resource.setrlimit(resource.RLIMIT_DATA, (cap * 10**6,) * 2)
    import spacy

    import spacy_cats

    nlp = spacy.blank("en")
    nlp.add_pipe("text_segmenter")
    nlp.add_pipe("edu_segmenter")
    start = time.perf_counter()
    nlp(
        spacy_cats.read(
            io.StringIO((pattern * (size // len(pattern) + 1))[:size]), nlp, format="text"
        )
    )
    return f"{time.perf_counter() - start:.0f} s, {peak_megabytes():,.0f} MB"


def stream(n_docs: int) -> float:
    """The command line's peak megabytes over short documents, each with unseen words."""
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "in.jsonl")
        with path.open("w") as file:
            for _ in range(n_docs):
                text = f"Order {rng.randbytes(6).hex()} came late. We sent {rng.random()} back."
                print(json.dumps({"text": text}), file=file)
        command = [sys.executable, "-m", "spacy_cats", "segment", path, "--edus", "--format=jsonl"]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("The command line failed.")
    return usage.ru_maxrss * 1.024e-3


def main(n_docs: int = 100_000, text: Path | None = None) -> None:
    """--text is a UTF-8 file, which is repeated or cut to the length of each book."""
    pattern = text.read_text("utf-8") if text else SHAPES["prose"]
    for shape in SHAPES:
        print(f"{shape:36}{in_new_process(measure, shape)}", flush=True)
    for size, cap in BOOKS.items():
        result = in_new_process(book, size, cap, pattern[:size])
        print(f"{size:,} characters under {cap} MB: {result}", flush=True)
    for count in (n_docs // 10, n_docs):
        print(f"A stream of {count:,} documents: {stream(count):,.0f} MB", flush=True)


if __name__ == "__main__":
    typer.run(main)
