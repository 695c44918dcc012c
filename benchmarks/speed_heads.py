"""The speed of each shipped head from raw text, beside that of its encoder alone."""

import time
from pathlib import Path

import typer
from speed_accuracy import read_gold
from speed_systems import MINILM, Segmenter, bare_encoder, ours

HEADS = {
    ("text_segmenter", "en_trf"): MINILM,
    ("text_segmenter", "xx"): "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    ("edu_segmenter", "en_trf"): "FacebookAI/roberta-base",
    ("edu_segmenter", "xx"): "FacebookAI/xlm-roberta-base",
}


def words_a_second(segment: Segmenter, texts: list[str]) -> float:
    segment("A first text. It loads the model. Then the clock starts.")
    start = time.perf_counter()
    for text in texts:
        segment(text)
    return sum(len(text.split()) for text in texts) / (time.perf_counter() - start)


def main(topics: Path, edus: Path, n_topics: int = 6, n_edus: int = 3) -> None:
    texts = {
        "text_segmenter": read_gold("segments", topics, n_topics)[1],
        "edu_segmenter": read_gold("edus", edus, n_edus)[1],
    }
    for (factory, name), encoder in HEADS.items():
        head = words_a_second(ours(factory, name), texts[factory])
        bare = words_a_second(bare_encoder(encoder), texts[factory])
        print(f"{factory} {name}: {head:,.0f} words a second, {head / bare:.0%} of {bare:,.0f}")


if __name__ == "__main__":
    typer.run(main)
