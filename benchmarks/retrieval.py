"""Do better cuts help retrieval? QMSum's specific queries, with MiniLM as the retriever.

Each query searches its own meeting and takes the best chunks until BUDGET tokens are
used, the last one cut to fit. Needs the extras `benchmarks` and `langchain`.
"""

import json
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import numpy as np
import spacy
import torch
import typer
from langchain_text_splitters import RecursiveCharacterTextSplitter
from sentence_transformers import SentenceTransformer

import spacy_cats
from spacy_cats.core.encoders.hub import load_tokenizer

RETRIEVER = "sentence-transformers/all-MiniLM-L6-v2"
MAX_TOKENS, BUDGET = 256, 1024
ROOM = MAX_TOKENS - 2  # without the special tokens


def make_chunkers(embed: Callable[[list[str]], np.ndarray]) -> dict[str, Callable]:
    """Each takes a text and its tokens' offsets, and gives its chunks' offsets."""
    nlp, tokenizer = spacy.blank("en"), load_tokenizer(RETRIEVER)
    nlp.add_pipe("text_segmenter")
    splitter = RecursiveCharacterTextSplitter(
        chunk_size=ROOM,
        chunk_overlap=0,
        length_function=lambda text: len(tokenizer.encode(text, add_special_tokens=False)),
    )

    def recursive(text: str, tokens: object = None) -> list[int]:
        starts, end = [], 0
        for part in splitter.split_text(text):
            starts.append(text.index(part, end))
            end = starts[-1] + len(part)
        return starts

    def semantic(text: str, tokens: object) -> list[int]:
        """Cuts at the 5% of sentences least like the one before, then recursively."""
        sentences = [sentence for sentence, _ in nlp(text)._.boundary_scores]
        vectors = np.pad(embed([sentence.text for sentence in sentences]), ((1, 1), (0, 0)))
        vectors = vectors[:-2] + vectors[1:-1] + vectors[2:]
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        likeness = (vectors[:-1] * vectors[1:]).sum(1)
        firsts = np.flatnonzero(likeness < np.percentile(likeness, 5)) + 1
        bounds = [0, *(sentences[i].start_char for i in firsts), len(text)]
        return [a + start for a, b in pairwise(bounds) for start in recursive(text[a:b])]

    return {
        "fixed size": lambda text, tokens: tokens[::ROOM].tolist(),
        "recursive": recursive,
        "semantic": semantic,
        "spacy_cats": lambda text, tokens: [
            c.start_char for c in spacy_cats.chunk(nlp(text), MAX_TOKENS, size=tokenizer)
        ],
    }


def main(meetings: Path, bf16: bool = False) -> None:
    model = SentenceTransformer(RETRIEVER).to(torch.bfloat16 if bf16 else torch.float32)

    def embed(texts: list[str]) -> np.ndarray:
        return model.encode(texts, normalize_embeddings=True)

    chunkers, results = make_chunkers(embed), defaultdict(list)
    for path in sorted(meetings.rglob("*.json")):
        meeting = json.loads(path.read_bytes())
        turns = [f"{t['speaker']}: {t['content']}\n" for t in meeting["meeting_transcripts"]]
        text, queries = "".join(turns), meeting["specific_query_list"]
        encoding = load_tokenizer(RETRIEVER).encode(text, add_special_tokens=False)
        tokens = np.array([start for start, _ in encoding.offsets])
        turn_of = np.searchsorted(np.cumsum(list(map(len, turns))), tokens, "right")
        questions = embed([query["query"] for query in queries])
        for name, chunker in chunkers.items():
            bounds = [*chunker(text, tokens), len(text)]
            chunks = [np.arange(a, b) for a, b in pairwise(np.searchsorted(tokens, bounds))]
            scores = questions @ embed([text[a:b] for a, b in pairwise(bounds)]).T
            for query, row in zip(queries, scores, strict=True):
                spans = (range(int(a), int(b) + 1) for a, b in query["relevant_text_span"])
                relevant = np.isin(turn_of, [turn for span in spans for turn in span])
                hits = relevant[np.concatenate([chunks[i] for i in np.argsort(-row)])[:BUDGET]]
                results[name].append((hits.sum() / max(relevant.sum(), 1), hits.mean(), hits.any()))
    ours = np.array(results["spacy_cats"], dtype=float)
    print(f"{len(ours)} queries. Recall, precision, any hit; our recall minus theirs")
    for name, rows in results.items():
        gain = 100 * (ours - np.array(rows, dtype=float))[:, 0]
        means = "  ".join(f"{100 * mean:.1f}" for mean in np.mean(rows, axis=0))
        print(f"{name:12}{means}  {gain.mean():+.1f} ± {1.96 * gain.std() / len(gain) ** 0.5:.1f}")


if __name__ == "__main__":
    typer.run(main)
