"""Step 3: scores the shipped model on files of titled sections, and shows titles to read."""

import json
import random
import re
from collections import Counter
from itertools import accumulate
from pathlib import Path
from statistics import mean

import smart_open
import spacy
import typer
from spacy.language import Language

import spacy_cats


def unigram_f1(found: str, true: str) -> float:
    """ROUGE-1, whatever the case, and with no final s."""
    bags = [Counter(re.findall(r"([^\W_]+?)s?(?![^\W_])", t.lower())) for t in (found, true)]
    return 2 * (bags[0] & bags[1]).total() / (bags[0].total() + bags[1].total() or 1)


def titled(line: str, nlp: Language) -> list[tuple[str, str]]:
    """Our title and the author's for each section, which is made one cue and one chapter."""
    sections = json.loads(line)["sections"]
    times = [0, *accumulate(len(s["text"].split()) / 2.5 for s in sections)]
    cues = [
        {"text": s["text"], "start": times[i], "end": times[i + 1]} for i, s in enumerate(sections)
    ]
    found = spacy_cats.chapters(nlp(spacy_cats.read(cues, nlp)), n=len(cues))
    ours = {chapter.start: chapter.title for chapter in found}
    return [(ours.get(times[i], ""), s["title"]) for i, s in enumerate(sections) if s["title"]]


def main(files: list[Path], show: int = 0) -> None:
    nlp = spacy.blank("en")
    nlp.add_pipe("text_segmenter")
    for path in files:
        with smart_open.open(path, encoding="utf-8") as lines:
            pairs = [pair for line in lines for pair in titled(line, nlp)]
        if pairs:
            print(f"{path.name}: {mean(unigram_f1(*pair) for pair in pairs):.1%}", flush=True)
        for found, true in random.Random(0).sample(pairs, min(show, len(pairs))):
            print(f"  {found:50} {true}")


if __name__ == "__main__":
    typer.run(main)
