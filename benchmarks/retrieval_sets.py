"""Texts, and questions whose answers are marked in them."""

import csv
import json
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple


class Question(NamedTuple):
    text: str
    document: int
    answers: list[tuple[int, int]]  # characters


class Collection(NamedTuple):
    """Each question searches all the texts of its collection."""

    texts: list[str]
    questions: list[Question]


def read_set(folder: Path, every: int = 1) -> list[Collection]:
    """Tells the set by its files. `every` thins COVID-QA's papers or QMSum's meetings."""
    if (folder / "questions_df.csv").exists():
        return [_chunking_evaluation(folder)]
    files = [json.loads(path.read_bytes()) for path in sorted(folder.rglob("*.json"))]
    if "data" in files[0]:
        return [_squad([p for paper in files[0]["data"][::every] for p in paper["paragraphs"]])]
    return list(map(_meeting, files[::every]))


def _chunking_evaluation(folder: Path) -> Collection:
    paths = sorted(folder.glob("corpora/*.md"))
    with (folder / "questions_df.csv").open(encoding="utf-8", newline="") as file:
        questions = [
            Question(
                row["question"],
                [path.stem for path in paths].index(row["corpus_id"]),
                [(at["start_index"], at["end_index"]) for at in json.loads(row["references"])],
            )
            for row in csv.DictReader(file)
        ]
    return Collection([path.read_text("utf-8") for path in paths], questions)


def _squad(papers: list[dict]) -> Collection:
    def places(text: str, answers: list[dict]) -> Iterator[tuple[int, int]]:
        for answer in answers:  # some are marked up to three characters off
            start = text.index(answer["text"], max(answer["answer_start"] - 3, 0))
            yield start, start + len(answer["text"])

    questions = [
        Question(qa["question"], i, list(places(paper["context"], qa["answers"])))
        for i, paper in enumerate(papers)
        for qa in paper["qas"]
    ]
    return Collection([paper["context"] for paper in papers], questions)


def _meeting(meeting: dict) -> Collection:
    turns = [f"{t['speaker']}: {t['content']}\n" for t in meeting["meeting_transcripts"]]
    starts = [0, *accumulate(map(len, turns))]
    questions = [
        Question(
            query["query"],
            0,
            [(starts[int(a)], starts[: int(b) + 2][-1]) for a, b in query["relevant_text_span"]],
        )
        for query in meeting["specific_query_list"]
    ]
    return Collection(["".join(turns)], questions)
