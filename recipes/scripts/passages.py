"""Draws the unlabelled text on which the large English models teach the small ones."""

import json
import random
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import smart_open
import spacy
import typer
from legalese import as_legalese

from spacy_cats.files.docbins import write_docs

# Each source's share of the words, in hundredths or so.
SHARES = {
    **{"changelog": 12, "bitcointranscripts": 5, "ami": 3, "tiage": 2, "canada_law": 5},
    **{"gov_blogs": 14, "gov_guidance": 9, "peps": 2, "techdocs": 4, "science": 9},
    **{"openstax": 12, "medquad": 3, "books": 12, "wikipedia": 14},
}
LEGAL = ("canada_law", "gov_guidance")
N_DOCUMENTS = 700  # the first of each source
MIN_WORDS, MAX_WORDS = 80, 1200


def passage(sections: list[dict], rng: random.Random) -> str:
    """Whole paragraphs and headings from some section on, about as many as a GUM text has."""
    first, wanted = rng.randrange(len(sections)), rng.randint(250, 900)
    blocks = (b for s in sections[first:] for b in [s["title"] or "", *s["text"].split("\n\n")])
    kept, size = [], 0
    for block in filter(None, map(str.strip, blocks)):
        if size >= wanted or (size := size + len(block.split())) > MAX_WORDS:
            break
        kept.append(block)
    return "\n\n".join(kept)


def draw(path: Path, n_words: int, n_rounds: int, rng: random.Random) -> Iterator[str]:
    with smart_open.open(path, encoding="utf-8") as lines:
        documents = [json.loads(line)["sections"] for line in islice(lines, N_DOCUMENTS)]
    for sections in documents * n_rounds:
        if n_words <= 0:
            return
        if (size := len((text := passage(sections, rng)).split())) > MIN_WORDS:
            n_words -= size
            yield text


def roughen(source: str, text: str, rng: random.Random) -> str:
    if source in LEGAL and rng.random() < 0.4:
        text = as_legalese(text, rng)
    if (chance := rng.random()) < 0.05:
        text = text.lower()
    return re.sub(r"[.,;:!?\"]+(?=\s|$)", "", text) if chance < 0.02 else text


def main(sections: Path, output: Path, size: int = 1, limit: int = 0, rough: bool = False) -> None:
    """Draws --size times 900,000 words from SECTIONS, and keeps the first --limit passages.

    With --rough, some are numbered as a contract is, and some lose their case or punctuation.
    """
    rng, nlp, drawn = random.Random(0), spacy.blank("en"), []
    for name, share in SHARES.items():
        place = "train-wikipedia/en-0" if name == "wikipedia" else f"train/{name}"
        if not (paths := sorted(sections.glob(f"{place}.jsonl*"))):
            raise SystemExit(f"{sections} has no {place}.jsonl. Set vars.sections.")
        drawn += [(name, text) for text in draw(paths[0], 9000 * share * size, 4 * size, rng)]
    rng.shuffle(drawn := list(dict.fromkeys(drawn)))
    with write_docs(output) as add:
        for name, text in drawn[: limit or None]:
            add(nlp.make_doc(roughen(name, text, rng) if rough else text))


if __name__ == "__main__":
    typer.run(main)
