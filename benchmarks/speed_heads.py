"""The speed of each large EDU model from raw text, beside that of its encoder alone."""

import time
from pathlib import Path

import typer
from speed_accuracy import read_gold
from speed_systems import Segmenter, bare_encoder, ours

HEADS = {"en_trf": "FacebookAI/roberta-base", "xx": "FacebookAI/xlm-roberta-base"}


def words_a_second(segment: Segmenter, texts: list[str]) -> float:
    segment("A first text. It loads the model. Then the clock starts.")
    start = time.perf_counter()
    for text in texts:
        segment(text)
    return sum(len(text.split()) for text in texts) / (time.perf_counter() - start)


def main(edus: Path, n_edus: int = 3) -> None:
    texts = read_gold("edus", edus, n_edus)[1]
    for name, encoder in HEADS.items():
        head = words_a_second(ours("edu_segmenter", name), texts)
        bare = words_a_second(bare_encoder(encoder), texts)
        print(f"{name}: {head:,.0f} words a second, {head / bare:.0%} of {bare:,.0f}")


if __name__ == "__main__":
    typer.run(main)
