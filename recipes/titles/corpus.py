"""The titled sections that the title model learns from."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

import smart_open

SPOKEN = ("bitcointranscripts", "changelog", "ethereum", "optech", "ami")
# The most words to take from each file. Those with templated titles give few.
WORDS = {
    "train/bitcointranscripts": 3_200_000,
    "train/ethereum": 700_000,
    "train/optech": 500_000,
    "train/changelog": 1_500_000,  # it has no titles, but shows how people talk
    "train/books": 700_000,
    "train/canada_law": 1_000_000,
    "train/gov_blogs": 800_000,
    "train/gov_guidance": 600_000,
    "train/openstax": 2_100_000,
    "train/peps": 700_000,
    "train/rust_rfcs": 400_000,
    "train/science": 1_200_000,
    "train/techdocs": 400_000,
    "train-wikipedia/en-0": 6_000_000,
}
_NUMBERING = re.compile(r"(?i)^(?:(?:step|part|chapter|question) \w+[.:]|[\divx.]+[.)]|\d[\d.]*) +")
_SAME = {
    **dict.fromkeys(["intro", "introductions", "opening", "welcome", "preamble"], "Introduction"),
    **dict.fromkeys(["conclusions", "concluding remarks", "wrap up", "wrapping up"], "Conclusion"),
    **dict.fromkeys(["q&a", "q & a", "audience questions"], "Questions"),
}


def documents(folder: Path, name: str, share: float = 1) -> Iterator[list[tuple[str, str]]]:
    """Each document as its sections' titles and texts, with single spaces."""
    left = WORDS[name] * share
    path = next(folder.glob(f"{name}.jsonl*"), folder / f"{name}.jsonl")
    with smart_open.open(path, encoding="utf-8") as lines:
        while left > 0 and (line := lines.readline()):
            sections = [
                (clean(section["title"]), " ".join(words))
                for section in json.loads(line)["sections"]
                if (words := section["text"].split())
            ]
            left -= sum(text.count(" ") for _, text in sections)
            yield sections


def clean(title: str) -> str:
    title = _NUMBERING.sub("", title).strip()
    return _SAME.get(title.lower(), title)


def is_spoken(name: str) -> bool:
    return name.endswith(SPOKEN)
